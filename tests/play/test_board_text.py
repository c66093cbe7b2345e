"""The four lines above a board."""

import re
from random import Random

import pytest

from bot.game.actions import Leave, TimeOut, VoteStop
from bot.game.dealing import shuffled
from bot.game.rules import apply
from bot.text.catalogue import LANGUAGES, Words
from bot.text.how_to_move import prompt
from bot.text.table_text import board_text
from tests.playing import dealt, flip_of


def views(seed, players, **options):
    """Every view of a game of random moves."""
    rng, game = Random(seed), dealt(players, seed=seed, **options)
    while not game.ending and game.step < 150:
        yield from (game.view(), game.view().settled())
        if game.mover is None:
            action = shuffled(game.options, rng)
        elif rng.random() < 0.04 and not game.seats[game.mover].votes_stop:
            action = rng.choice([Leave, TimeOut, VoteStop])(game.mover)
        else:
            action = flip_of(game, rng.choice([i for i in game.lying if i != game.open_card]))
        game = apply(game, action)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("players", [1, 2, 12])
def test_the_lines_are_short_and_their_number_never_changes(language, players):
    words = Words(language)
    for view in views(players, players, pack="mini", matching="zebra", rounds=2):
        how = prompt(words, view, typing=True)
        text = board_text(words, view, deadline=2e9, as_text=False, footer=[], prompt=how)
        lines = re.sub(r"[*`~]|<t:.*?>|-# ", "", text).split("\n")
        assert len(lines) == (6 if players == 12 else 4), text
        assert all(0 < len(line) <= 44 for line in lines), text


async def test_a_table_of_six_shows_every_score_whatever_the_names(club):
    names = ["Alexandria the Great", "Alexandria the Small", "さくらんぼ大好きな田中さん"]
    await club.deal(club.ada, *map(club.member, names), computers=2)
    scores = club.board().content.split("\n", 3)[3]
    shown = re.findall(r"(?:-# |· )([^·\n]+) \*\*\d\*\*", scores)
    assert len(set(shown)) == 6 and scores.count("\n") <= 3, scores


async def test_the_first_line_names_the_mover_once(club):
    await club.deal(club.ada)
    assert club.board().content.startswith("**Ada** to move\n")


@pytest.mark.club(min_reveal_seconds=3)
async def test_nobody_is_invited_to_move_in_a_computers_turn(club):
    await club.deal(club.ada, computers=1, level="easy")
    seen = set()
    for _ in range(12):
        if club.mover():
            await club.miss()
        elif "Computer** to move" in (text := club.board().content):
            seen.add(text)
        await club.wait(1)
    assert any("is choosing" in text for text in seen)
    assert not any(re.search("[Tt]ap|type|⏳", text) for text in seen)


async def test_in_slow_mode_the_board_points_to_the_keys(club):
    await club.env.bot.get_channel(club.channel.id).edit(slowmode_delay=10)
    await club.deal()
    assert "Slow mode is on, so tap the keys." in club.board().content
    assert "type" not in club.board().content


async def test_a_play_off_says_who_is_in_it(club):
    await club.deal(club.ada, club.bo, club.cy, pairs=4, pack="pictures", ties="playoff")
    for _ in range(2):
        await club.match()
    await club.miss()
    for _ in range(2):
        await club.match()
    await club.wait(6)
    [names] = re.findall(r"\*\*Play-off 1\*\*: (.*)", club.board().content)
    assert len(names.split(", ")) == 2
    assert club.mover().user.name in names
