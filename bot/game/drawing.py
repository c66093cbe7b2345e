"""A host's drawing of a custom layout: `#` for a card and `.` for a space."""

import unicodedata

from bot.game.refusal import Refused

MOST_ROWS = 12
MOST_COLUMNS = 20

# People draw spaces in many ways. Phones turn `--` into a dash, and `...` into `…`, which
# normalising turns back. Backticks come from copying a drawing out of a code block.
_SPACES_TO_DOTS = str.maketrans(dict.fromkeys(" \t_-–·•。・", ".") | {"—": "..", "`": ""})

# Marks with no width of their own, such as those that make `#` a keycap emoji.
_INVISIBLE_CATEGORIES = ("Mn", "Me", "Cf")


def read_drawing(text: str, cards: int) -> str:
    """The drawing without empty edges, one row on each line. It must have exactly `cards`."""
    text = unicodedata.normalize("NFKC", text).translate(_SPACES_TO_DOTS)
    text = "".join(char for char in text if unicodedata.category(char) not in _INVISIBLE_CATEGORIES)
    rows = text.splitlines()
    for number, row in enumerate(rows, 1):
        if wrong := next((char for char in row if char not in "#."), None):
            shown = wrong if wrong.isprintable() else f"U+{ord(wrong):04X}"
            raise Refused("drawing_character", line=number, character=shown)
    rows = _cropped(rows)
    if len(rows) > MOST_ROWS:
        raise Refused("drawing_tall", rows=len(rows), most=MOST_ROWS)
    if (columns := max(map(len, rows), default=0)) > MOST_COLUMNS:
        raise Refused("drawing_wide", columns=columns, most=MOST_COLUMNS)
    if extra := text.count("#") - cards:
        raise Refused(
            "drawing_over" if extra > 0 else "drawing_short", count=abs(extra), cards=cards
        )
    return "\n".join(rows)


def _cropped(rows: list[str]) -> list[str]:
    filled = [number for number, row in enumerate(rows) if "#" in row]
    if not filled:
        return []
    left = min(rows[number].index("#") for number in filled)
    return [row[left:].rstrip(".") for row in rows[filled[0] : filled[-1] + 1]]
