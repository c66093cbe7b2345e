"""Pictures that wait to be saved, and what saving them would do to the pack of the same name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from bot.game.server_packs import FEWEST_PAIRS
from bot.game.word_pairs import Pairs
from bot.uploads.picture_names import filename_of, name_of, named
from bot.uploads.pictures import MOST_PICTURES, Pictures, Skip
from bot.uploads.word_lists.drafts import Change


@dataclass(frozen=True, slots=True)
class PictureDraft:
    """Each of `pairs` is a name, which may be empty, and a digest."""

    name: str
    numbered: Callable[[int], str]  # gives "picture 7" in the server's language
    room: int  # how many pictures the server's limit leaves for this pack
    pairs: Pairs = ()
    edits: int | None = None  # the version of the pack, if the draft began as a copy of it
    typed: str | None = None  # in the form, if that was refused

    def adding(self, read: Pictures, old: Pairs) -> Self:
        """With the pictures of an upload. Those that it cannot take are skipped in `read`."""
        names = {digest: name for name, digest in self.pairs}
        old_names = {digest: name for name, digest in old}
        for digest, filename in read.filenames.items():
            name, old_name = name_of(filename), old_names.get(digest, "")
            if digest in names or len(names) == MOST_PICTURES:
                read.skip(filename, Skip.REPEATED if digest in names else Skip.PACK_FULL)
            elif old_name and filename.endswith(filename_of(old_name)):
                names[digest] = old_name
            else:
                names[digest] = name or old_name
        return replace(self, pairs=tuple((name, digest) for digest, name in names.items()))

    def change(self, old: Pairs, version: int) -> Change:
        """A way to save is closed if it would give too few or too many pictures."""
        added, dropped = _lacking(self.pairs, old), _lacking(old, self.pairs)
        is_edit = self.edits == version or not dropped
        most = min(MOST_PICTURES, max(self.room, len(old)))

        def pack(pictures: Pairs) -> Pairs:
            return named(pictures, self.numbered) if FEWEST_PAIRS <= len(pictures) <= most else ()

        replaced = pack(self.pairs)
        extended = pack((*old, *added)) if added and not is_edit else ()
        return Change(replaced, extended, added, dropped if replaced else (), is_edit=is_edit)


def _lacking(pictures: Pairs, others: Pairs) -> Pairs:
    digests = {digest for _, digest in others}
    return tuple(each for each in pictures if each[1] not in digests)
