"""The one typeface of every picture."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from PIL.ImageFont import FreeTypeFont, Layout


@lru_cache(maxsize=16)
def font(size: int) -> FreeTypeFont:
    """Lexend Bold, at a font size of `size` pixels."""
    data = (files("assets") / "fonts" / "Lexend-Bold.ttf").read_bytes()
    # The basic engine is in every build of Pillow, so text comes out the same on every host.
    return FreeTypeFont(BytesIO(data), size, layout_engine=Layout.BASIC)


def can_draw(character: str) -> bool:
    """Whether the font has this character. `assets/fonts/README.md` says how it was trimmed."""
    return (character.isprintable() and character <= "\u017e") or character in "–−…"
