"""The names of packs, and the pairs of a word list as text."""

from collections.abc import Iterable

from bot.game.packs import Pack
from bot.game.server_packs import EMOJI, ServerPack
from bot.text.catalogue import Words
from bot.text.names import literal
from bot.uploads.word_lists.emoji import EMOJI_MARKUP


def pack_description(words: Words, pack: Pack | ServerPack) -> str:
    if isinstance(pack, Pack):
        return words(f"pack.{pack}")
    return words("pack.emoji") if pack == EMOJI else words("pack.list", name=pack)


def pair_text(sides: Iterable[str], longest: int = 40) -> str:
    """`dog ↔ perro`, for a message. A side takes at most `longest` characters, escapes included."""
    return " ↔ ".join(side_text(side, longest) for side in sides)


def side_text(side: str, longest: int) -> str:
    if emoji := EMOJI_MARKUP.fullmatch(side):
        # Discord finds an emoji by its id, so a long name can be left out.
        return side if len(side) <= longest else side.replace(emoji[1], ":__:")
    shown = (literal(shortened(side, most)) for most in range(longest, 0, -1))
    return next(text for text in shown if len(text) <= longest)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
