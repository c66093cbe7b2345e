"""What users read about packs: their names, and how a word list was read."""

from collections.abc import Callable, Mapping

from bot.game.packs import Pack
from bot.game.refusal import Refused
from bot.game.server_packs import EMOJI, ServerPack
from bot.text.catalogue import Words
from bot.text.names import literal
from bot.word_lists import RefusedList, Skip, WordList

_PAIRS_SHOWN = 5
_LINES_SHOWN = 10
# With these lengths a message stays under Discord's limit, even if every character is escaped.
_LONGEST_SIDE_SHOWN = 40
_LONGEST_EXAMPLE = 20


def pack_description(words: Words, pack: Pack | ServerPack) -> str:
    if isinstance(pack, Pack):
        return words(f"pack.{pack}")
    return words("pack.emoji") if pack == EMOJI else words("pack.list", name=pack)


def preview(words: Words, name: str, read: WordList, *, replaces: bool) -> str:
    """What a moderator checks before a list is saved."""
    shown = [
        " ↔ ".join(literal(_cut(side, _LONGEST_SIDE_SHOWN)) for side in pair)
        for pair in read.pairs[:_PAIRS_SHOWN]
    ]
    return "\n".join(
        [
            words("list.read", count=len(read.pairs), name=name),
            *(f"- {line}" for line in shown),
            *(["-# …"] if len(read.pairs) > len(shown) else []),
            *notes(words, read, _LINES_SHOWN),
            words("list.would_replace" if replaces else "list.not_saved_yet"),
        ]
    )


def notes(words: Words, read: WordList, most_lines: int | None = None) -> list[str]:
    """Which lines were skipped and why, and whether the encoding was a guess."""
    lines = _skipped_lines(words, read.skipped, most_lines)
    if read.code_page:
        lines.append(words("list.code_page", encoding=read.code_page))
    return lines


def list_refusal(words: Words, refused: Refused, escape: Callable[[str], str] = literal) -> str:
    """Why a list was refused, with the columns or the skipped lines that explain it."""
    lines = [words.refusal(refused)]
    if isinstance(refused, RefusedList):
        for column in refused.columns:
            examples = (escape(_cut(cell, _LONGEST_EXAMPLE)) for cell in column.examples)
            lines.append(f"`{column.number}` {' · '.join(examples)}")
        lines += _skipped_lines(words, refused.skipped, _LINES_SHOWN)
    return "\n".join(lines)


def _skipped_lines(words: Words, skipped: Mapping[Skip, list[int]], most: int | None) -> list[str]:
    lines = []
    for reason, numbers in skipped.items():
        listed = ", ".join(map(str, numbers[:most]))
        if most and len(numbers) > most:
            listed += ", …"
        why = words(f"list.skip.{reason}")
        lines.append(words("list.skipped", count=len(numbers), lines=listed, reason=why))
    return lines


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
