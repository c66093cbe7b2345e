"""A tournament's texts at their longest, and the podium picture."""

from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.game.options import Options
from bot.game.powers import Power
from bot.game.seats import Person
from bot.standings.pictures.podium import Step, draw_podium
from bot.standings.rules.totals import WIN
from bot.store.paging import Paging
from bot.text.catalogue import LANGUAGES, Words
from bot.text.limits import MOST_CHARACTERS
from bot.tournaments.messages.compose import progress_post, rest_of_notice
from bot.tournaments.rules.scoring import Result
from bot.tournaments.rules.seating import seat_by_score
from bot.tournaments.rules.state import Entrant, Finish, Format, Progress, Tournament
from bot.tournaments.text.public import result_text, round_text, sign_up_text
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
    tournament = tournament.in_next_round(seat_by_score(tournament.active_players, 2, [], rng))
    for table in tournament.round_tables[:20]:
        tournament = tournament.with_table(replace(table, thread_id=ID, game_id=table.number))
    for table in tournament.round_tables[:scored]:
        results = {player: Result(score(rng)) for player in table.players}
        tournament = tournament.with_table(replace(table, game_id=ID, results=results))
    return tournament


def with_acts(tournament):
    """Five moderators remove two players each, and one of them uses every other power too."""
    moderators = [Person(ID + n, "_" * 32, f"{n}{'_' * 28}") for n in range(101, 106)]
    for player in range(1, 11):
        tournament = tournament.after_act(Power.REMOVE, moderators[player % 5], player)
    for table in tournament.tables_in_play[:5]:
        for power, target in (Power.KICK, table.players[0]), (Power.STOP_TABLE, None):
            tournament = tournament.after_act(power, moderators[1], target, table.game_id)
    return tournament


@pytest.mark.parametrize("words", [*map(Words, LANGUAGES)], ids=LANGUAGES)
def test_every_text_fits_a_message(words):
    def any_score(rng):
        return rng.choice((40, 80))

    playing = with_round(with_round(crowd(), any_score), any_score, scored=5)
    all_tied = with_round(crowd(), lambda _: WIN // 2)
    playing, all_tied, signing_up = map(with_acts, (playing, all_tied, crowd()))
    all_tied = all_tied.finished(Finish.NO_THREADS)
    texts = [
        sign_up_text(words, signing_up),
        progress_post(words, Progress(signing_up.begin(), 2e9)).text,
        rest_of_notice(words, crowd()).text,
        round_text(words, Progress(playing, thread_problem="thread_forbidden")),
        standings_text(words, playing, Paging.nearest(1, len(playing.standings)), ID + 100),
        result_text(words, all_tied),
    ]
    assert max(map(length, texts)) <= MOST_CHARACTERS
    assert len(all_tied.podium) == 90


@pytest.mark.parametrize("names", [["W" * 32], ["W" * 32] * 25])
def test_long_and_many_names_stay_above_their_own_step(names):
    def picture(winners):
        steps = [Step(1, winners, "3.00"), Step(2, ["Bo"], "2.00"), Step(3, ["Cy"], "1.00")]
        return Image.open(BytesIO(draw_podium(steps, "2031-04-05", seed=1))).convert("RGB")

    short = picture(["i"])
    changed = ImageChops.difference(short, picture(names)).convert("L")
    left, top, right, _ = changed.point(lambda by: by > 64).getbbox()  # palettes differ a little
    assert short.width / 3 < left < right < 2 * short.width / 3
    assert top > 0
