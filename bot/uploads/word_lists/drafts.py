"""A list that waits to be saved, and what saving it would do to the list of the same name."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, Self

from bot.game.cards import Emoji
from bot.game.word_pairs import Pairs, pair_key
from bot.uploads.word_lists.cells import with_emoji
from bot.uploads.word_lists.reading import (
    MOST_PAIRS,
    Choices,
    folded,
    read_file,
    read_text,
    require_playable,
)
from bot.uploads.word_lists.results import RefusedList, WordList

Pair = tuple[str, str]


class Part(NamedTuple):
    """The pairs from `start` up to `end` of one `version` of a list, which a form showed."""

    start: int
    end: int
    version: int


@dataclass(frozen=True, slots=True)
class Change:
    """The whole list after each of the two ways to save. It is empty for a way that is not open."""

    replaced: Pairs
    extended: Pairs
    added: Pairs  # those of the draft's pairs that are new
    dropped: Pairs = ()  # the old pairs that `replaced` lacks, and does not correct
    corrected: Mapping[Pair, Pair] = field(default_factory=dict)  # each old pair's new text
    is_edit: bool = True  # then `replaced` is what the admin most likely wants

    @property
    def needs_copy(self) -> bool:
        return bool(self.dropped or self.corrected)

    def former_keys(self) -> dict[int, int | None]:
        """The `pair_key` of each pair that goes, with that of its correction if it has one."""
        moved = {pair_key(old): pair_key(new) for old, new in self.corrected.items()}
        return dict.fromkeys(map(pair_key, self.dropped)) | moved


@dataclass(frozen=True, slots=True)
class Draft:
    """What was `typed` in the form, or else the `file`. `pairs` are those of its preview."""

    name: str
    typed: str | None = None
    file: bytes | None = None
    filename: str = ""
    choices: Choices = field(default_factory=Choices)
    part: Part | None = None
    pairs: Pairs = ()

    @classmethod
    def of(
        cls,
        name: str,
        typed: str | None,
        file: bytes | None,
        settings: Mapping[str, Any],
        pairs: Pairs,
    ) -> Self:
        choices = dict(settings)
        part = choices.pop("part", None)
        filename = choices.pop("filename", "")
        return cls(name, typed, file, filename, Choices(**choices), part and Part(*part), pairs)

    @property
    def settings(self) -> dict[str, Any]:
        """`choices`, `filename` and `part`, as JSON can hold them."""
        return asdict(self.choices) | {"filename": self.filename, "part": self.part}

    def choosing(self, **choices: Any) -> Self:
        return replace(self, choices=replace(self.choices, **choices))

    def read(self, emoji: Sequence[Emoji], old: Pairs, version: int) -> tuple[WordList, Change]:
        """Its pairs, and what they would do to the `old` ones. Raises `Refused`."""
        choices = self.choices
        if self.file is not None:
            read = read_file(self.file, self.filename, choices, whole=not old)
        else:
            typed = self.typed or ""
            if choices.header is None and tuple(typed.partition("\n")[0].split(" = ")) in old:
                choices = replace(choices, header=False)
            read = read_text(typed, choices, whole=not old)
        read = replace(read, pairs=with_emoji(read.pairs, emoji))
        with read.explaining():
            return read, replace(self, pairs=read.pairs).change(old, version)

    def change(self, old: Pairs, version: int) -> Change:
        """Raises `RefusedList` if neither way to save would give a list that can be played."""
        part = self.part if self.part and self.part.version == version else None
        merged = (*old[: part.start], *self.pairs, *old[part.end :]) if part else self.pairs
        replaced = tuple({folded(pair): pair for pair in merged}.values())
        gone, added = _lacking(old, replaced), _lacking(replaced, old)
        corrected = _corrections(gone, added)
        dropped = tuple(pair for pair in gone if pair not in corrected)
        can_add = (dropped if part else gone) and added and len(old) + len(added) <= MOST_PAIRS
        extended = (*old, *added) if can_add else ()
        try:
            require_playable(replaced)
        except RefusedList:
            require_playable((*old, *added))  # a list that is full is the likelier cause
            if not (gone and added):
                raise
            return Change((), (*old, *added), added, is_edit=False)
        return Change(replaced, extended, added, dropped, corrected, bool(part or not dropped))


def _lacking(pairs: Pairs, others: Pairs) -> Pairs:
    """Those of `pairs` that `others` lacks, whatever their capitals and the order of the sides."""
    known = set(map(pair_key, others))
    return tuple(pair for pair in pairs if pair_key(pair) not in known)


def _corrections(gone: Pairs, added: Pairs) -> dict[Pair, Pair]:
    """Matches an old pair with a new one, if no other of them has the side that those two share."""
    new_pairs = _by_own_side(added)
    matches = {
        new_pairs[side]: old for side, old in _by_own_side(gone).items() if side in new_pairs
    }
    return {old: new for new, old in matches.items()}


def _by_own_side(pairs: Pairs) -> dict[str, Pair]:
    uses = Counter(side for pair in pairs for side in set(folded(pair)))
    return {side: pair for pair in pairs for side in folded(pair) if uses[side] == 1}
