"""Messages that are put together from many entries still fit when everything is at its longest."""

from dataclasses import replace
from functools import cache

import pytest

from bot.game.lobby import Lobby
from bot.game.seats import MOST_SEATS, Person
from bot.store.puzzles import puzzles
from bot.text.cards import alt_text
from bot.text.catalogue import LANGUAGES, Words
from bot.text.command_links import set_command_ids
from bot.text.how_to_move import ways_to_flip
from bot.text.limits import MOST_ALT_CHARACTERS, MOST_CHARACTERS
from bot.text.rules import how_to_play, lobby_text
from bot.text.table_text import board_text
from tests.languages.proofreading import english, length
from tests.playing import dealt, match, miss

# Every character of these names has to be escaped.
CROWD = tuple(Person(10**18 + seat, "_" * 32) for seat in range(MOST_SEATS))
LARGEST = {"decks": 4, "jokers": True, "mode": "show", "matching": "zebra", "rounds": 20}
SOME_TIME = 2e9

pytestmark = pytest.mark.parametrize("words", [*map(Words, LANGUAGES)], ids=LANGUAGES)


@cache
def busiest_view():
    """Half played, so that the face-down cards make many short runs."""
    puzzle = max(puzzles(), key=lambda each: len(each.clue))
    game = dealt(MOST_SEATS, puzzle=puzzle, **LARGEST)
    for _ in range(45):
        game = match(game)
    view = miss(game).view()
    seats = (replace(seat, player=person) for seat, person in zip(view.seats, CROWD, strict=True))
    return replace(view, seats=tuple(seats))


def test_the_largest_text_board(words):
    footer = [words("board.text.uploads_limited"), words("board.text.key")]
    text = board_text(words, busiest_view(), deadline=SOME_TIME, as_text=True, footer=footer)
    assert length(text) <= MOST_CHARACTERS


def test_its_alt_text_is_not_cut_short(words):
    assert len(alt_text(words, busiest_view())) < MOST_ALT_CHARACTERS


def test_a_full_lobby(words):
    text = lobby_text(words, Lobby(busiest_view().options, CROWD), SOME_TIME)
    assert length(f"{text}\n-# {words('board.text.uploads_limited')}") <= MOST_CHARACTERS


def test_the_rules_with_every_note(words):
    names = (key.removeprefix("command.") for key in english() if key.startswith("command."))
    set_command_ids({f"pelman {name}": 10**19 for name in names})
    text = how_to_play(words, busiest_view().options, ways_to_flip(words, None, typing=False))
    assert length(f"{text}\n{words('help.more')}") <= MOST_CHARACTERS
