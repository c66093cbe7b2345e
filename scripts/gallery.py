"""Draws the pictures in docs/gallery. Run as `python -m scripts.gallery`."""

from itertools import combinations
from pathlib import Path
from random import Random

from bot.game.cards import Suit
from bot.game.drawing import read_drawing
from bot.game.presets import PRESETS
from bot.game.rules import apply
from bot.render.table_picture import draw_board
from bot.render.themes import Theme
from bot.store.puzzles import puzzles
from tests.playing import dealt, flip_of

GALLERY = Path(__file__).parent.parent / "docs" / "gallery"
SEED = 11

CROWN = """
#...#...#
##.###.##
.#######.
.#######.
"""

TABLES = {
    "grid": {},
    "compact": {"layout": "compact"},
    "spaghetti": {"layout": "spaghetti"},
    "circle": {"layout": "circle"},
    "heart": {"layout": "heart"},
    "diamond": {"layout": "diamond"},
    "heart-mini": {"layout": "heart", "pack": "mini"},
    "custom": {"layout": "custom", "pack": "euchre", "drawing": read_drawing(CROWN, 24)},
    "pictures": {"layout": "compact", "pack": "pictures", "pairs": 10},
}


def turn(game, rng, wanted):
    """The game after a random one of the turns whose two cards are `wanted`."""
    cards = game.deal.cards
    turns = [(a, b) for a, b in combinations(game.lying, 2) if wanted(cards[a], cards[b])]
    return apply(game, flip_of(game, *rng.choice(turns)))


def mid_game(options, showing=lambda first, second: True):
    """A table with a miss face up, and so few pairs gone that it keeps its shape."""
    game, rng = dealt(seed=SEED, **options), Random(SEED)
    matches = game.options.matching.matches
    for _ in range(game.options.cards // 20):
        game = turn(game, rng, matches)
    return turn(game, rng, lambda *cards: showing(*cards) and not matches(*cards)).view()


def half_solved():
    game = dealt(seed=SEED, puzzle=puzzles()[0], **PRESETS["show"])
    rng = Random(SEED)
    for _ in range(7):
        game = turn(game, rng, game.options.matching.matches)
    return game.view().settled()


def pictures():
    yield "show", draw_board(half_solved())
    for name, options in TABLES.items():
        yield name, draw_board(mid_game(options))
    # These two suits are the ones that the four-colour theme changes.
    view = mid_game(
        {"layout": "compact", "pack": "euchre"},
        showing=lambda first, second: {first.suit, second.suit} == {Suit.CLUBS, Suit.DIAMONDS},
    )
    for theme in Theme:
        yield f"theme-{theme}".replace("_", "-"), draw_board(view, theme)


def main():
    GALLERY.mkdir(parents=True, exist_ok=True)
    for name, png in pictures():
        (GALLERY / f"{name}.png").write_bytes(png)
        print(f"{name}.png  {len(png) / 1024:.0f} KiB")


if __name__ == "__main__":
    main()
