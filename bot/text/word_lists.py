"""What a server's admins read about a word list: how it was read, and what it holds."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import islice

from bot.game.refusal import Refused
from bot.game.word_pairs import Pairs
from bot.store.paging import Paging
from bot.text.catalogue import Words
from bot.text.limits import MOST_CHARACTERS
from bot.text.packs import pair_texts, side_text
from bot.uploads.word_lists import Alternative, RefusedList, Skip, WordList
from bot.uploads.word_lists.cells import unknown_emoji
from bot.uploads.word_lists.drafts import Change
from bot.uploads.word_lists.reading import MOST_CHARACTERS_A_SIDE

# A line of a message is text, or several parts. A part is text, or the sides of a pair.
Line = str | list[str | tuple[str, ...]]

_PAIRS_SHOWN = 5
_FEW_SHOWN = 3
_LINES_SHOWN = 6
_LONGEST_EXAMPLE = 28


def preview(words: Words, name: str, read: WordList, change: Change, *, exists: bool) -> str:
    """What an admin checks before a list is saved."""
    lines: list[Line] = [words("list.read", count=len(read.pairs), name=name)]
    if doubtful := pairs_to_check(read):
        lines += [words("list.code_page", encoding=read.encodings[0].name), *_listed(doubtful)]
    else:
        lines += _listed(tuple(dict.fromkeys(change.added + read.pairs)))  # the new ones first
    lines += sheet_lines(words, read.sheets) + skipped_lines(words, read.skipped, _LINES_SHOWN)
    if unknown := unknown_emoji(read.pairs):
        names = " ".join(f"`{each}`" for each in unknown[:_FEW_SHOWN])
        lines.append(words("list.unknown_emoji", names=names))
    lines += ["", *(_effects(words, change) if exists else [words("list.not_saved_yet")])]
    return _message(lines)


def save_label(words: Words, change: Change) -> str:
    return words("list.button.save" if change.is_edit else "list.button.replace")


def _effects(words: Words, change: Change) -> list[Line]:
    """What each button would do, with the main one first."""
    saving: list[Line] = []
    label = save_label(words, change)
    if change.corrected:
        saving.append(words("list.would_correct", count=len(change.corrected), button=label))
        for old, new in islice(change.corrected.items(), _FEW_SHOWN):
            was, now = (tuple(s for s in a if s not in b) for a, b in ((old, new), (new, old)))
            saving.append(["- ~~", was, "~~ → ", now])
    if change.dropped:
        saving.append(words("list.would_drop", count=len(change.dropped), button=label))
        saving += _listed(change.dropped, _FEW_SHOWN)
    if change.needs_copy:
        saving.append(words("list.copy"))
    elif change.replaced:
        saving.append(words("list.would_keep", count=len(change.replaced)))
    if not change.extended:
        return saving
    adding = words("list.would_add", count=len(change.added), total=len(change.extended))
    return [*saving, adding] if change.is_edit else [adding, *saving]


def pairs_to_check(read: WordList) -> Pairs:
    """The pairs whose letters depend on the encoding. A stray line has rare ones, so it leads."""
    letters = {
        pair: {char for char in "".join(pair) if not char.isascii()}
        for pair in (read.pairs if read.encodings else ())
    }
    uses = Counter(char for chars in letters.values() for char in chars)
    doubtful = (pair for pair, chars in letters.items() if chars)
    return tuple(sorted(doubtful, key=lambda pair: min(uses[char] for char in letters[pair])))


def list_refusal(
    words: Words, refused: Refused, show: Callable[[str, int], str] = side_text
) -> str:
    """Why a list was refused, with the columns or the skipped lines that explain it."""
    lines = [words.refusal(refused)]
    if isinstance(refused, RefusedList):
        read = refused.read
        unclear = read.separators[:_FEW_SHOWN] if refused.reason == "list_separator_unclear" else ()
        for name, example in (*refused.columns, *unclear):
            cells = (show(cell, _LONGEST_EXAMPLE) for cell in example)
            lines.append(f"`{name}` {(' ↔ ' if unclear else ' · ').join(cells)}")
        lines += sheet_lines(words, read.sheets, show)
        lines += skipped_lines(words, read.skipped, _LINES_SHOWN)
    return "\n".join(lines)


def sheet_lines(
    words: Words, sheets: Sequence[Alternative], show: Callable[[str, int], str] = side_text
) -> list[str]:
    return [words("list.sheet", name=show(name, 2 * _LONGEST_EXAMPLE)) for name, _ in sheets[:1]]


def skipped_lines(words: Words, skipped: Mapping[Skip, list[int]], most: int | None) -> list[str]:
    lines = []
    for reason, numbers in skipped.items():
        listed = ", ".join(map(str, numbers[:most]))
        if most and len(numbers) > most:
            listed += ", …"
        why = words(f"list.skip.{reason}", most=MOST_CHARACTERS_A_SIDE)
        lines.append(words("list.skipped", count=len(numbers), lines=listed, reason=why))
    return lines


def list_page(
    words: Words,
    name: str,
    pairs: Pairs,
    paging: Paging,
    most_missed: Sequence[tuple[tuple[str, str], int]] | None,
    notes: Sequence[str] = (),
) -> str:
    """`most_missed` is None while too few members have played the list."""
    lines: list[Line] = [words("list.title", name=name, count=len(pairs)), *notes]
    if paging.number == 1 and most_missed:
        lines.append(words("list.most_missed"))
        lines += [["- ", pair, f" · **{n}**"] for pair, n in most_missed]
        lines.append("")
    shown = pairs[paging.lines]
    span = words("list.span", first=paging.skipped + 1, last=paging.skipped + len(shown))
    if paging.pages > 1 or len(lines) > 1:
        lines.append(f"**{span}**")
    lines += _listed(shown, len(shown))
    if paging.number == 1 and not most_missed:
        lines.append(words("list.too_few_players" if most_missed is None else "list.none_missed"))
    return _message(lines)


def _listed(pairs: Pairs, most: int = _PAIRS_SHOWN) -> list[Line]:
    lines: list[Line] = [["- ", pair] for pair in pairs[:most]]
    return [*lines, "-# …"] if len(pairs) > most else lines


def _message(lines: Sequence[Line]) -> str:
    """Sides are whole, unless the message would be too long for Discord."""
    parts = [
        part for line in lines for part in [*([line] if isinstance(line, str) else line), "\n"]
    ]
    room = MOST_CHARACTERS - sum(len(part) for part in parts if isinstance(part, str))
    texts = iter(pair_texts([part for part in parts if isinstance(part, tuple)], room))
    return "".join(part if isinstance(part, str) else next(texts) for part in parts[:-1])
