"""A review explains each lost turn, and only to the player who lost it."""

import re
from random import Random

import pytest

from bot.game.cards import Side
from bot.game.dealing import shuffled
from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.races.messages.own_result import ResultMessages
from bot.races.rules.equal_luck import par
from bot.races.rules.racing import race_options
from bot.races.rules.review import Transcript
from bot.races.store import transcripts
from bot.races.text.private import TURNS_ON_A_PAGE, review_text
from bot.store.paging import Paging
from bot.text.cards import short_name
from bot.text.catalogue import LANGUAGES, Words
from tests.club import labels_of, text_of, text_on
from tests.languages.proofreading import length
from tests.races.memory import Player
from tests.races.racer import Racer, daily, join, start_race
from tests.standings.history import press

DAY = 24 * 3600

pytestmark = pytest.mark.usefixtures("short_dailies")


def forgetful_game(seed):
    """The deal, each turn's two spots, and the card that each spot turned out to have."""
    rng = Random(seed)
    options = race_options(pairs=rng.randint(4, 12))
    deal, player = shuffled(options, rng), Player(rng, forgets=rng.random() / 2)
    lying, order, turns = [spot.label for spot in deal.spread.spots], iter(deal.cards), []

    def turn_over(label):
        player.see(label, player.known.get(label) or next(order))
        return label

    while lying:
        first = turn_over(player.choose(lying))
        rest = [label for label in lying if label != first]
        second = turn_over(player.choose(rest, (first, player.known[first])))
        turns.append((first, second))
        if player.known[first] == player.known[second]:
            lying = [label for label in rest if label != second]
    return deal.cards, turns, player.known


def test_each_line_agrees_with_the_moves_and_there_is_one_for_each_turn_over_par():
    kinds = set()
    for seed in range(150):
        order, turns, cards = forgetful_game(seed)
        played = Transcript(order, tuple(label for turn in turns for label in turn))
        assert transcripts._decoded(transcripts.encoded(played)) == played
        lost = played.mistakes()
        _, *lines = (
            review_text(Words(), lost, Paging(1, 1, size=1000)).replace("\n\n", "\n").splitlines()
        )
        assert len(lines) == len(turns) - par(order, race_options().matching)

        for line in lines:
            number, face = re.match(r"\*\*Turn (\d+)\*\* · You turned (\S+)", line).groups()
            (first, second), earlier = turns[int(number) - 1], turns[: int(number) - 1]
            last_seen = {label: at for at, turn in enumerate(earlier, 1) for label in turn}
            [partner] = [each for each in cards if cards[each] == cards[first] and each != first]
            assert face == short_name(cards[first]) and second != partner
            assert f"at {first}" in line and f"chose {second}" in line
            if partner in last_seen:
                kind, says = "partner", f"was at {partner}, seen in turn {last_seen[partner]}."
            elif first in last_seen:
                kind, says = "first", f"at {first}, seen in turn {last_seen[first]},"
            else:
                kind, says = "second", f"chose {second}, seen in turn {last_seen[second]},"
            assert says in line and ("had not been seen" in line) == (kind != "partner")
            kinds.add(kind)
    assert kinds == {"partner", "first", "second"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_page_of_the_longest_words_fits_and_they_stay_text(language):
    order = tuple(Side(pair, f"@everyone {'*' * 190}") for pair in (0, 1, 0, 1))
    spots = tuple(map(Label.parse, ["A1", "A2", *["A3", "A2"] * 20]))
    lost = Transcript(order, spots).mistakes()
    text = review_text(Words(language), lost, Paging.nearest(1, len(lost), TURNS_ON_A_PAGE))
    assert length(text) <= 2000 and "@everyone" not in text


async def test_it_is_a_second_private_message_with_pages_and_outlives_the_day(club):
    ada = await daily(club, club.ada, lose=7)
    result = ada.text
    await club.restart(downtime=3 * DAY)
    assert club.sql("SELECT * FROM actions") == []

    review = (await press(club.ada, ada.message, "Review")).response
    assert review.ephemeral and ada.text == result and result.count("🔴") == 7 + 1
    assert "7 lost turns" in text_on(review) and text_on(review).count("You turned") == 5
    await press(club.ada, review, "Next")
    assert text_on(review).count("You turned") == 2


async def test_a_perfect_game_has_praise_and_no_button(club):
    ada = await daily(club, club.ada)
    assert "a perfect game" in ada.text and "Review" not in ada.labels


async def test_the_button_on_a_races_result_gives_each_member_their_own(club):
    race = await start_race(club, minutes=1)
    await (await join(club, club.ada, race)).finish(lose=2)
    await (await join(club, club.bo, race)).finish()
    await club.wait(61)
    answers = [await press(each, race(), "Review") for each in (club.ada, club.bo, club.cy)]
    assert all(each.response.ephemeral for each in answers)
    lost, perfect, absent = map(text_of, answers)
    assert "2 lost turns" in lost and "single turn" in perfect and "no moves of yours" in absent


async def test_a_board_that_ran_out_of_time_has_one_too(club):
    race = await start_race(club, minutes=1, pairs=12)
    ada = await join(club, club.ada, race)
    while "❌" not in ada.text:
        await ada.move()
    await ada.tap(*ada.face_up)
    await club.wait(61)
    assert "Time ran out" in ada.text and "Last pair" not in ada.text
    assert "1 lost turn" in text_of(await press(club.ada, ada.message, "Review"))


async def test_there_is_none_while_a_card_can_still_be_turned(club):
    ada = await Racer(club, club.ada).run("practice", pairs=12)
    for _ in range(6):
        await ada.move()
    races = club.env.bot.services.races
    race = await races.practices.open_one(club.guild.id, club.ada.id)
    with pytest.raises(Refused, match="nothing_to_review"):
        await ResultMessages(races, race, club.ada.id, Words()).review(1)


async def test_the_result_names_the_last_pair_and_sharing_does_not(club):
    ada = await daily(club, club.ada, lose=1)
    face = re.search(r"Last pair: (\S+) [A-Z]\d · [A-Z]\d", ada.text)[1]
    await press(club.ada, ada.message, "Share")
    [shared] = club.said()
    assert face not in shared.content and not re.search(r"\b[A-F][1-4]\b", shared.content)
    assert labels_of(shared) == ["Play"]
