"""A host's drawing of a custom layout: `#` for a card and `.` for a space."""

import unicodedata

from bot.game.refusal import Refused

MOST_ROWS = 12
MOST_COLUMNS = 20

# People draw spaces in many ways. Phones turn `--` into a dash, and `...` into `…`, which
# normalising undoes. Backticks are the fence of a code block that the drawing was copied from.
_TIDY = str.maketrans(dict.fromkeys(" \t_-–·•。・", ".") | {"—": "..", "`": ""})

# Marks with no width of their own, such as those that make `#` a keycap emoji.
_UNSEEN = ("Mn", "Me", "Cf")


def read_drawing(text: str, cards: int) -> str:
    """The drawing cropped to its cards, a row a line. Refuses one that does not hold `cards`."""
    text = unicodedata.normalize("NFKC", text).translate(_TIDY)
    text = "".join(char for char in text if unicodedata.category(char) not in _UNSEEN)
    rows = text.splitlines()
    for number, row in enumerate(rows, 1):
        if stray := next((char for char in row if char not in "#."), None):
            shown = stray if stray.isprintable() else f"U+{ord(stray):04X}"
            raise Refused("drawing_character", line=number, character=shown)
    rows = _cropped(rows)
    if len(rows) > MOST_ROWS:
        raise Refused("drawing_tall", rows=len(rows), most=MOST_ROWS)
    if (columns := max(map(len, rows), default=0)) > MOST_COLUMNS:
        raise Refused("drawing_wide", columns=columns, most=MOST_COLUMNS)
    if spare := text.count("#") - cards:
        raise Refused(
            "drawing_over" if spare > 0 else "drawing_short", count=abs(spare), cards=cards
        )
    return "\n".join(rows)


def _cropped(rows: list[str]) -> list[str]:
    filled = [number for number, row in enumerate(rows) if "#" in row]
    if not filled:
        return []
    left = min(rows[number].index("#") for number in filled)
    return [row[left:].rstrip(".") for row in rows[filled[0] : filled[-1] + 1]]
