"""What a server's admins read about a word list: how it was read, and what it holds."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from bot.game.refusal import Refused
from bot.game.word_pairs import Pairs
from bot.store.paging import Paging
from bot.text.catalogue import Words
from bot.text.packs import pair_text, side_text
from bot.uploads.word_lists import RefusedList, Skip, WordList
from bot.uploads.word_lists.drafts import Change
from bot.uploads.word_lists.emoji import unknown_emoji
from bot.uploads.word_lists.reading import MOST_CHARACTERS_A_SIDE

# With these numbers a message stays under Discord's limit, whatever the list holds.
_PAIRS_SHOWN = 5
_FEW_SHOWN = 3
_LINES_SHOWN = 6
_LONGEST_SIDE = 36
_LONGEST_EXAMPLE = 28


def preview(words: Words, name: str, read: WordList, change: Change, *, exists: bool) -> str:
    """What an admin checks before a list is saved."""
    lines = [words("list.read", count=len(read.pairs), name=name)]
    if doubtful := pairs_to_check(read):
        lines += [words("list.code_page", encoding=read.encodings[0].name), *_listed(doubtful)]
    else:
        lines += _listed(tuple(dict.fromkeys(change.added + read.pairs)))  # the new ones first
    lines += skipped_lines(words, read.skipped, _LINES_SHOWN)
    if unknown := unknown_emoji(read.pairs):
        names = " ".join(f"`{each}`" for each in unknown[:_FEW_SHOWN])
        lines.append(words("list.unknown_emoji", names=names))
    lines.append("")
    if change.extended:
        lines.append(words("list.would_add", count=len(change.added), total=len(change.extended)))
    if change.dropped:
        lines.append(words("list.would_drop", count=len(change.dropped)))
        lines += [*_listed(change.dropped, _FEW_SHOWN), words("list.copy")]
    elif exists and change.replaced:
        lines.append(words("list.would_keep", count=len(change.replaced)))
    elif not exists:
        lines.append(words("list.not_saved_yet"))
    return "\n".join(lines)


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
        for column in refused.columns:
            examples = (show(cell, _LONGEST_EXAMPLE) for cell in column.examples)
            lines.append(f"`{column.number}` {' · '.join(examples)}")
        if refused.reason == "list_separator_unclear":
            for name, example in refused.separators[:_FEW_SHOWN]:
                sides = (show(cell, _LONGEST_EXAMPLE) for cell in example)
                lines.append(f"`{name}` {' ↔ '.join(sides)}")
        lines += skipped_lines(words, refused.skipped, _LINES_SHOWN)
    return "\n".join(lines)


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
) -> str:
    """`most_missed` is None while too few members have played the list."""
    lines = [words("list.title", name=name, count=len(pairs))]
    if paging.number == 1 and most_missed:
        lines.append(words("list.most_missed"))
        lines += [f"- {pair_text(pair, _LONGEST_SIDE)} · **{n}**" for pair, n in most_missed]
        lines.append("")
    shown = pairs[paging.lines]
    span = words("list.span", first=paging.skipped + 1, last=paging.skipped + len(shown))
    if paging.pages > 1 or len(lines) > 1:
        lines.append(f"**{span}**")
    lines += [f"- {pair_text(pair)}" for pair in shown]
    if paging.number == 1 and not most_missed:
        lines.append(words("list.too_few_players" if most_missed is None else "list.none_missed"))
    return "\n".join(lines)


def _listed(pairs: Pairs, most: int = _PAIRS_SHOWN) -> list[str]:
    lines = [f"- {pair_text(pair, _LONGEST_SIDE)}" for pair in pairs[:most]]
    return [*lines, "-# …"] if len(pairs) > most else lines
