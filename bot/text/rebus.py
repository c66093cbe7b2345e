"""Says in words what can be seen of the rebus, for screen readers and text boards."""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import groupby
from textwrap import shorten

from bot.game.rebus import Box, Part, PartKind, covered, lay_out_clue, share_shown
from bot.game.view import View
from bot.text.catalogue import Words

LONGEST = 350

# How much of a part must be visible before it is named. A picture is recognised from most of it,
# and a sign from its colour, but an E with its lowest stroke hidden looks like an F.
_SHARE_TO_NAME = {PartKind.PICTURE: 0.6, PartKind.SIGN: 0.4, PartKind.LETTER: 0.9}


class _Mark(Enum):
    """What is said between parts. The values are keys in the catalogue."""

    HIDDEN = "rebus.hidden"
    NEXT_WORD = "rebus.next_word"


def describe_rebus(words: Words, view: View) -> str:
    """What is uncovered, in reading order, or nothing if the view has no puzzle."""
    if view.puzzle is None:
        return ""
    seen = list(_visible_parts(view.puzzle.clue, view))
    if seen == [_Mark.HIDDEN]:
        return words("rebus.nothing_yet")
    text = words("rebus.so_far", parts=words("rebus.comma").join(_phrases(words, seen)))
    return shorten(text, LONGEST, placeholder="…")


def _visible_parts(clue: tuple[str, ...], view: View) -> Iterator[Part | _Mark]:
    """The visible parts. `HIDDEN` means cards, whether or not anything lies under them."""
    cover, table = covered(view), Box(0, 0, view.spread.width, view.spread.height)
    last, last_panel = table._replace(bottom=0), None
    for panel in lay_out_clue(clue, view.spread):
        for part in panel.parts:
            if share_shown(part.box, cover) < _SHARE_TO_NAME[part.kind]:
                continue
            here = panel.box._replace(left=part.box.left, right=part.box.right)
            if _cards_between(last, here, table, cover):
                yield _Mark.HIDDEN
            elif last_panel and last_panel is not panel:
                yield _Mark.NEXT_WORD
            yield part
            last, last_panel = here, panel
    if _cards_between(last, table._replace(top=table.bottom), table, cover):
        yield _Mark.HIDDEN


def _cards_between(start: Box, end: Box, table: Box, cover: Sequence[Box]) -> bool:
    """Whether cards that could hide a part lie between `start` and `end`, in reading order."""
    if start.bottom <= end.top:
        way = [
            start._replace(left=start.right, right=table.right),
            table._replace(top=start.bottom, bottom=end.top),
            end._replace(left=table.left, right=end.left),
        ]
    elif end.left - start.right < min(start.width, end.width) / 3:  # too narrow for any part
        return False
    else:
        way = [start._replace(left=start.right, right=end.left)]
    return any(piece.overlap(box) for box in way for piece in cover)


def _phrases(words: Words, seen: Sequence[Part | _Mark]) -> Iterator[str]:
    """Neighbouring letters make one phrase, spaced so that a screen reader spells them."""
    for key, run in groupby(seen, lambda item: item.kind if isinstance(item, Part) else item):
        texts = [item.text for item in run if isinstance(item, Part)]
        match key:
            case _Mark():
                yield words(key.value)
            case PartKind.LETTER:
                yield " ".join(texts)
            case PartKind.PICTURE:
                yield from (words("rebus.picture", name=name) for name in texts)
            case PartKind.SIGN:
                yield from (words("rebus.plus" if s == "+" else "rebus.minus") for s in texts)
