"""Ready-made ways to play, for the lobby's menu."""

from bot.game.layouts import Layout
from bot.game.options import Board, Options, Value

PRESETS: dict[str, dict[str, Value]] = {
    "classic": {},
    "quick": {"pack": "mini", "layout": "compact", "turn_seconds": 30},
    "pictures": {"pack": "pictures", "pairs": 12, "layout": "compact"},
    "buttons": {"board": "buttons", "pack": "pictures", "pairs": 12},
    "zebra": {"matching": "zebra"},
    "expert": {"matching": "colour", "jokers": True, "one_flip": True},
    "spaghetti": {"layout": "spaghetti"},
    "show": {"mode": "show", "pack": "euchre", "layout": "compact"},
    "marathon": {"decks": 2, "rounds": 3, "ties": "playoff"},
}

# These say who plays and how they see the table, which no preset should undo.
_KEPT = ("computers", "level", "board", "thread")


def preset(name: str, current: Options) -> Options:
    kept = {option: getattr(current, option) for option in _KEPT}
    if current.board is Board.BUTTONS:
        del kept["board"]
    presets = {each: Options().changed(kept | values) for each, values in PRESETS.items()}
    # Someone who went for `compact` by hand is on a phone, whichever game they then pick.
    if current.layout is Layout.COMPACT and current not in presets.values():
        return Options().changed(kept | {"layout": Layout.COMPACT} | PRESETS[name])
    return presets[name]
