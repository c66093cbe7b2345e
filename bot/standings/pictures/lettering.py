"""Names and words in pictures, in whichever of two fonts has their letters."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from os.path import commonprefix

from PIL.ImageFont import FreeTypeFont, Layout

from bot.game.seats import Person
from bot.render.fonts import can_draw, font
from bot.text.names import distinct_labels

HALF_A_CAPITAL = 0.36  # of a font's size: from the baseline to the middle of a line

_NO_GLYPH = "\uffff"  # no font has it, so it is drawn as the box for a missing character
_LONGEST = 32  # as in Discord
_LETTERS_KEPT = 3  # of what two names share, when their middles are left out
_SIZE_STEP = 8  # few sizes, because each is a font in a cache


def drawable_name(display_name: str, username: str) -> str:
    """The display name without its emoji, or the username if the fonts lack one of its letters.

    Arabic and other scripts whose letters join need a library that not every host has.
    """
    name = unicodedata.normalize("NFKC", display_name)[:_LONGEST]
    drawn = [c for c in name if can_draw(c) or (_is_text(c) and _in_wide_font(c))]
    kept = " ".join("".join(drawn).split())
    whole = all(character in drawn for character in name if character.isalnum())
    return kept if whole and any(map(str.isalnum, kept)) else username


def drawable_names(people: Sequence[Person]) -> list[str]:
    """Those who would have the same name are told apart as in a message, or by their usernames."""
    names = [
        drawable_name(
            label if person.id and [label] != distinct_labels([person]) else person.name,
            person.username,
        )
        for person, label in zip(people, distinct_labels(people), strict=True)
    ]
    folded = [name.casefold() for name in names]
    return [
        (folded.count(name.casefold()) > 1 and person.username) or name or "?"
        for name, person in zip(names, people, strict=True)
    ]


def font_for(text: str, size: int) -> FreeTypeFont:
    return font(size) if all(map(can_draw, text)) else _wide_font(size)


def fitted(text: str, width: float, largest: int, smallest: int) -> tuple[str, FreeTypeFont]:
    """The text at the largest size that fits `width`, or else as much of it as fits."""
    text = " ".join(text.split())  # some languages have spaces that the fonts lack
    needed = font_for(text, largest).getlength(text)
    too_large = largest - int(largest * width / max(needed, width))
    face = font_for(text, max(smallest, largest + too_large // -_SIZE_STEP * _SIZE_STEP))
    while len(text) > 1 and face.getlength(text) > width:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text, face


def fitted_names(
    names: Sequence[str], width: float, largest: int, smallest: int
) -> list[tuple[str, FreeTypeFont]]:
    """Each name as `fitted` gives it. Those that would be cut to the same lose their middles."""
    cut = [fitted(name, width, largest, smallest) for name in names]
    texts = [text for text, _ in cut]
    for index, name in enumerate(names):
        alike = {other for other, text in zip(names, texts, strict=True) if text == texts[index]}
        if len(alike) > 1:
            same = max(len(commonprefix([name, other])) for other in alike - {name})  # noqa: RUF071
            word = name.rfind(" ", 0, same) + 1
            start = word if word and same - word <= _LETTERS_KEPT else same
            cut[index] = fitted(f"{name[:_LETTERS_KEPT]}…{name[start:]}", width, largest, smallest)
    return cut


@lru_cache(maxsize=12)
def _wide_font(size: int) -> FreeTypeFont:
    """Noto Sans CJK, which also has Cyrillic, Greek and Vietnamese.

    It is opened by its path, so that only the letters in use are read into memory.
    """
    path = files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf"
    return FreeTypeFont(str(path), size, layout_engine=Layout.BASIC)


def _is_text(character: str) -> bool:
    """Whether it is a letter, a number or punctuation."""
    return unicodedata.category(character)[0] in "LNP"


@lru_cache(maxsize=4096)
def _in_wide_font(character: str) -> bool:
    face = _wide_font(16)
    return bytes(face.getmask(character)) != bytes(face.getmask(_NO_GLYPH))
