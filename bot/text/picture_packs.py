"""What a server's admins read about a pack of pictures."""

from collections.abc import Callable, Mapping, Sequence

from bot.game.server_packs import FEWEST_PAIRS
from bot.game.word_pairs import Pairs
from bot.text.catalogue import Words
from bot.text.figures import DOT, small
from bot.text.names import literal
from bot.text.word_lists import save_label
from bot.uploads import pictures
from bot.uploads.picture_drafts import PictureDraft
from bot.uploads.picture_names import cleaned, named
from bot.uploads.pictures import MOST_PICTURES, Skip
from bot.uploads.word_lists.drafts import Change

Skipped = Mapping[Skip, Sequence[str]]

_ROOM_FOR_NAMES = 500  # characters, so that the sheet is still on a phone's screen
_ROOM_FOR_DROPPED = 150
_ROOM_FOR_SKIPPED = 800


def names_line(shown: Pairs, room: int = _ROOM_FOR_NAMES) -> str:
    """Each name after the number that it has on the sheet."""
    return _as_many([f"**{n}**\u00a0{literal(name)}" for n, (name, _) in enumerate(shown, 1)], room)


def shown_pictures(draft: PictureDraft, change: Change) -> Pairs:
    """The draft's pictures, with the names that the main button would give them."""
    saved = change.extended or named(draft.pairs, draft.numbered)
    names = {digest: name for name, digest in saved}
    return tuple((names[digest], digest) for _, digest in draft.pairs)


def preview(words: Words, draft: PictureDraft, change: Change, old: Pairs, skipped: Skipped) -> str:
    lines = [words("pictures.read", count=len(draft.pairs), name=draft.name)]
    if draft.pairs:
        lines.append(small(names_line(shown_pictures(draft, change))))
    if skipped_fit(words, skipped):
        lines += skipped_lines(words, skipped)
    if change.extended:
        total = len(change.extended)
        lines.append(words("pictures.would_add", number=len(change.added), total=total))
    if change.dropped:
        names = _as_many([literal(name) for name, _ in change.dropped], _ROOM_FOR_DROPPED)
        button, number = save_label(words, change), len(change.dropped)
        lines.append(words("pictures.would_drop", button=button, number=number, names=names))
    wanted = len(draft.pairs) if change.is_edit else len(old) + len(change.added)
    if wanted > max(min(draft.room, MOST_PICTURES), len(old)):
        full = "pictures.server_full" if draft.room < MOST_PICTURES else "pictures.pack_full"
        lines.append(words(full, most=max(0, min(draft.room, MOST_PICTURES))))
    elif wanted < FEWEST_PAIRS:
        lines.append(words("pictures.too_few", least=FEWEST_PAIRS))
    elif not (change.added or change.is_edit):
        lines.append(words("pictures.none_new"))
    elif not (change.extended or change.dropped):
        lines.append(words("list.not_saved_yet"))
    return "\n".join(lines)


def skipped_fit(words: Words, skipped: Skipped) -> bool:
    """Whether the preview has room to name them all."""
    return len("\n".join(skipped_lines(words, skipped))) <= _ROOM_FOR_SKIPPED


def skipped_lines(
    words: Words, skipped: Skipped, show: Callable[[str], str] = literal
) -> list[str]:
    limits = {
        "mib": pictures.MOST_BYTES // 2**20,
        "megapixels": pictures.MOST_PIXELS // 10**6,
        "most": MOST_PICTURES,
    }
    return [
        words(
            "pictures.skipped",
            files=", ".join(show(cleaned(each[-80:], 80)) for each in filenames),
            reason=words(f"pictures.skip.{why}", **limits),
        )
        for why, filenames in skipped.items()
    ]


def _as_many(names: Sequence[str], room: int) -> str:
    for count, name in enumerate(names):
        if (room := room - len(name) - len(DOT)) < 0:
            return DOT.join([*names[:count], "…"])
    return DOT.join(names)
