"""A list that waits to be saved, and what saving it would do to the list of the same name."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, Self

from bot.game.cards import Emoji
from bot.game.word_pairs import Pairs, pair_key
from bot.uploads.word_lists.emoji import with_emoji
from bot.uploads.word_lists.problems import RefusedList
from bot.uploads.word_lists.reading import (
    MOST_PAIRS,
    Choices,
    WordList,
    folded,
    read_file,
    read_text,
    require_playable,
)


class Part(NamedTuple):
    """The pairs from `start` up to `end` of one `version` of a list, which a form showed."""

    start: int
    end: int
    version: int


@dataclass(frozen=True, slots=True)
class Change:
    """The whole list after each of the two ways to save. It is empty for a way that is not open."""

    replaced: Pairs
    dropped: Pairs  # the old pairs that `replaced` lacks
    extended: Pairs
    added: Pairs  # those of the draft's pairs that are new

    def dropped_keys(self) -> list[int]:
        """The `pair_key` of each dropped pair. One whose sides were swapped keeps its key."""
        return list(set(map(pair_key, self.dropped)).difference(map(pair_key, self.replaced)))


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
        return cls(name, typed, file, "", Choices(**choices), part and Part(*part), pairs)

    @property
    def settings(self) -> dict[str, Any]:
        """`choices` and `part`, as JSON can hold them."""
        return asdict(self.choices) | {"part": self.part}

    def choosing(self, **choices: Any) -> Self:
        return replace(self, choices=replace(self.choices, **choices))

    def read(self, emoji: Sequence[Emoji], old: Pairs, version: int) -> tuple[WordList, Change]:
        """Its pairs, and what they would do to the `old` ones. Raises `Refused`."""
        if self.file is None:
            read = read_text(self.typed or "", self.choices, whole=not old)
        else:
            read = read_file(self.file, self.filename, self.choices, whole=not old)
        read = replace(read, pairs=with_emoji(read.pairs, emoji))
        try:
            return read, replace(self, pairs=read.pairs).change(old, version)
        except RefusedList as refused:
            refused.skipped, refused.separators = read.skipped, read.separators
            refused.encodings = read.encodings
            raise

    def change(self, old: Pairs, version: int) -> Change:
        """Raises `RefusedList` if neither way to save would give a list that can be played."""
        part = (
            self.part if self.part and self.part.version == version else Part(0, len(old), version)
        )
        merged = (*old[: part.start], *self.pairs, *old[part.end :])
        replaced = {folded(pair): pair for pair in merged}
        known = set(map(folded, old))
        dropped = tuple(pair for pair in old if folded(pair) not in replaced)
        added = tuple(pair for key, pair in replaced.items() if key not in known)
        can_add = dropped and added and len(old) + len(added) <= MOST_PAIRS
        extended = (*old, *added) if can_add else ()
        try:
            require_playable(tuple(replaced.values()))
        except RefusedList:
            if not extended:
                require_playable((*old, *added))  # a list that is full is the likelier cause
                raise
            return Change((), (), extended, added)
        return Change(tuple(replaced.values()), dropped, extended, added)
