"""A tournament's texts at their longest, and the podium picture."""

from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.game.options import Options
from bot.game.seats import Person
from bot.standings.pictures.podium import Step, draw_podium, drawable_name
from bot.standings.rules.totals import WIN
from bot.store.paging import Paging
from bot.text.catalogue import LANGUAGES, Words
from bot.text.limits import MOST_ALT_CHARACTERS, MOST_CHARACTERS
from bot.tournaments.rules.scoring import Result
from bot.tournaments.rules.seating import seat_at_random
from bot.tournaments.rules.state import Entrant, Finish, Format, Progress, Tournament
from bot.tournaments.text.progress import round_text, sign_up_text
from bot.tournaments.text.result import podium_description, result_text
from bot.tournaments.text.standings import standings_text
from tests.languages.proofreading import length

ID = 10**18


def crowd():
    """A hundred people, whose names are alike and have to be escaped."""
    entrants = {n: Entrant(Person(ID + n, "_" * 32, f"{n}{'_' * 29}")) for n in range(1, 101)}
    format = Format(7, 2, 60, "spaghetti", Options())
    return Tournament(1, ID, ID, ID, format, 0, 6, entrants=entrants)


def with_round(tournament, score, scored=25):
    rng = Random(tournament.round)
    tournament = tournament.in_next_round(seat_at_random(tournament.active_players, 2, rng))
    for table in tournament.round_tables[:20]:
        tournament = tournament.with_table(replace(table, thread_id=ID, game_id=1))
    for table in tournament.round_tables[:scored]:
        results = {player: Result(score(rng)) for player in table.players}
        tournament = tournament.with_table(replace(table, game_id=1, results=results))
    return tournament


@pytest.mark.parametrize("words", [*map(Words, LANGUAGES)], ids=LANGUAGES)
def test_every_text_fits_a_message(words):
    def any_score(rng):
        return rng.choice((40, 80))

    playing = with_round(with_round(crowd(), any_score), any_score, scored=5)
    all_tied = with_round(crowd(), lambda _: WIN // 2)
    for player in range(1, 11):
        playing, all_tied = playing.without(player), all_tied.without(player)
    all_tied = all_tied.finished(Finish.NO_THREADS)
    texts = [
        sign_up_text(words, crowd()),
        round_text(words, Progress(playing, thread_problem="thread_forbidden")),
        standings_text(words, playing, Paging.nearest(1, len(playing.standings)), ID + 100),
        result_text(words, all_tied),
    ]
    assert max(map(length, texts)) <= MOST_CHARACTERS
    assert len(all_tied.podium) == 90
    assert length(podium_description(words, all_tied)) <= MOST_ALT_CHARACTERS


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("José Łukasz", "José Łukasz"),
        ("🌸 Ada ✨", "Ada"),
        ("𝓐𝓭𝓪", "Ada"),
        ("山田 Taro", "username"),
        ("Аня", "username"),
        ("🌸!", "username"),
    ],
)
def test_the_picture_names_a_player_in_letters_that_its_font_has(name, drawn):
    assert drawable_name(name, "username") == drawn


@pytest.mark.parametrize("names", [["W" * 32], ["W" * 32] * 25])
def test_long_and_many_names_stay_above_their_own_step(names):
    def picture(winners):
        steps = [Step(1, winners, "3.00"), Step(2, ["Bo"], "2.00"), Step(3, ["Cy"], "1.00")]
        return Image.open(BytesIO(draw_podium(steps, "2031-04-05", seed=1)))

    short = picture(["i"])
    left, top, right, _ = ImageChops.difference(short, picture(names)).getbbox()
    assert short.width / 3 < left < right < 2 * short.width / 3
    assert top > 0
