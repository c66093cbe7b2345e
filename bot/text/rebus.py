"""Says in words what can be seen of the rebus, for screen readers and text boards."""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import groupby
from textwrap import shorten

from bot.game.rebus import Box, Kind, Part, covered, place, share_shown
from bot.game.view import View
from bot.text.catalogue import Words

LONGEST = 350

# How much of a part must show before it is named. Most of a bee is plainly a bee, but an E
# without its foot is an F.
_ENOUGH_TO_NAME = {Kind.PICTURE: 0.6, Kind.LETTER: 0.9, Kind.SIGN: 0.9}
# Less than this may be only the blank corner of a part's box.
_ENOUGH_TO_NOTICE = 0.3


class _Mark(Enum):
    """What is said in place of a part. The values are keys in the catalogue."""

    HIDDEN = "rebus.hidden"
    NEXT_WORD = "rebus.next_word"
    PICTURE = "rebus.part_of_picture"
    LETTER = "rebus.part_of_letter"
    SIGN = "rebus.part_of_sign"


def describe_rebus(words: Words, view: View) -> str:
    """What is uncovered, in reading order, or nothing if the view has no puzzle."""
    if view.puzzle is None:
        return ""
    # If there is no room for everything, the fragments matter least.
    for fragments in (True, False):
        seen = list(_reading(view.puzzle.clue, view, fragments))
        if seen == [_Mark.HIDDEN]:
            return words("rebus.nothing_yet")
        text = words("rebus.so_far", parts=words("rebus.comma").join(_phrases(words, seen)))
        if len(text) <= LONGEST:
            return text
    return shorten(text, LONGEST, placeholder="…")


def _reading(clue: tuple[str, ...], view: View, fragments: bool) -> Iterator[Part | _Mark]:
    """The parts in sight. `HIDDEN` stands for cards, whether or not anything lies under them."""
    cover, room = covered(view), Box(0, 0, view.spread.width, view.spread.height)
    last: Part | None = None
    last_panel = None
    for panel in place(clue, view.spread):
        for part in panel.parts:
            share = share_shown(part.box, cover)
            named = share >= _ENOUGH_TO_NAME[part.kind]
            if not named and not (fragments and share >= _ENOUGH_TO_NOTICE):
                continue
            if _hidden_between(last, part, room, cover):
                yield _Mark.HIDDEN
            elif last and last_panel is not panel:
                yield _Mark.NEXT_WORD
            yield part if named else _Mark[part.kind.name]
            last, last_panel = part, panel
    if _hidden_between(last, None, room, cover):
        yield _Mark.HIDDEN


def _hidden_between(
    first: Part | None, second: Part | None, room: Box, cover: Sequence[Box]
) -> bool:
    """Whether cards lie on the eye's way from one part to the next. `None` is an end of `room`."""
    start = first.box if first else Box(room.left, room.top, room.right, room.top)
    end = second.box if second else Box(room.left, room.bottom, room.right, room.bottom)
    if start.bottom > end.top:
        way = [Box(start.right, max(start.top, end.top), end.left, min(start.bottom, end.bottom))]
    else:
        way = [
            start._replace(left=start.right, right=room.right),
            Box(room.left, start.bottom, room.right, end.top),
            end._replace(left=room.left, right=end.left),
        ]
    return any(piece.overlap(box) for box in way for piece in cover)


def _phrases(words: Words, seen: Sequence[Part | _Mark]) -> Iterator[str]:
    """Neighbouring letters make one phrase, and so do neighbouring fragments of one kind."""
    for key, run in groupby(seen, lambda item: item.kind if isinstance(item, Part) else item):
        texts = [item.text for item in run if isinstance(item, Part)]
        match key:
            case _Mark():
                yield words(key.value)
            case Kind.LETTER:
                yield " ".join(texts)
            case Kind.PICTURE:
                yield from (words("rebus.picture", name=name) for name in texts)
            case Kind.SIGN:
                yield from (words("rebus.plus" if s == "+" else "rebus.minus") for s in texts)
