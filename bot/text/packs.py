"""The names of packs, and the pairs of a word list as text."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.game import word_labels
from bot.game.packs import Pack
from bot.game.server_packs import EMOJI, PicturePack, ServerPack
from bot.game.word_pairs import FEWEST_PLAYERS_COUNTED
from bot.text.catalogue import Words
from bot.text.names import literal
from bot.uploads.word_lists.cells import EMOJI_MARKUP

LONGEST_SIDES = (400, 200, 120, 80, 60, 40, 20)  # to try, until a message fits
_MOST_MISSED = 3
_ROOM_FOR_MISSED = 700
_WIDTH_OF_MISSED_SIDE = 200  # so that a result with its podium fits a phone


def pack_description(words: Words, pack: Pack | ServerPack) -> str:
    if isinstance(pack, Pack):
        return words(f"pack.{pack}")
    if isinstance(pack, PicturePack):
        return words("pack.own_pictures", name=pack)
    return words("pack.emoji") if pack == EMOJI else words("pack.list", name=pack)


def pair_text(sides: Iterable[str], longest: int = 40) -> str:
    """`dog ↔ perro`, for a message. A side takes at most `longest` characters, escapes included."""
    return " ↔ ".join(side_text(side, longest) for side in sides)


def pair_texts(pairs: Sequence[Iterable[str]], room: int) -> list[str]:
    """Each as `pair_text`. Sides are whole, unless that would take more than `room` in all."""
    for longest in LONGEST_SIDES:
        texts = [pair_text(pair, longest) for pair in pairs]
        if sum(map(len, texts)) <= room:
            break
    return texts


def most_missed_lines(words: Words, missed: Counter[tuple[str, str]], players: int) -> list[str]:
    """For a public result, in 900 characters. `missed` has how many players missed each pair."""
    most = (+missed).most_common(_MOST_MISSED)
    if players < FEWEST_PLAYERS_COUNTED or not most:
        return []
    texts = pair_texts([[*map(_on_one_line, pair)] for pair, _ in most], _ROOM_FOR_MISSED)
    lines = (f"- {text} · **{count}**" for text, (_, count) in zip(texts, most, strict=True))
    return [words("list.most_missed"), *lines]


def met_by_lines(words: Words, complete: int, players: int) -> list[str]:
    """How many of a list's players have met all of its pairs."""
    return [words("list.met_by", complete=complete, players=players)] if players else []


def side_text(side: str, longest: int) -> str:
    if emoji := EMOJI_MARKUP.fullmatch(side):
        # Discord finds an emoji by its id, so a long name can be left out.
        return side if len(side) <= longest else side.replace(emoji[1], ":__:")
    shown = (literal(shortened(side, most)) for most in range(longest, 0, -1))
    return next(text for text in shown if len(text) <= longest)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _on_one_line(side: str) -> str:
    is_emoji = EMOJI_MARKUP.fullmatch(side)
    return side if is_emoji else word_labels.shortened(side, _WIDTH_OF_MISSED_SIDE)
