"""The artwork of the `pictures` pack."""

from collections import Counter
from importlib.resources import files

from PIL import Image, ImageFilter

from bot.game.cards import PICTURES

_OUTLINE = "#31373d"


def pictogram(name: str, width: int) -> Image.Image:
    """A picture on white, as an RGBA square that is transparent wherever the picture is not."""
    art = _load(name)
    # The snowman and the ice cream could not be seen on a white card without an outline.
    rim = art.width // 24
    padded = art.crop((-rim, -rim, art.width + rim, art.height + rim))
    outline = padded.getchannel("A").filter(ImageFilter.GaussianBlur(rim / 2))
    outline = outline.point(lambda alpha: min(255, max(0, alpha - 12) * 10))
    outlined = Image.new("RGB", padded.size, "white")
    outlined.paste(_OUTLINE, mask=outline)
    outlined.paste(padded, mask=padded)
    outlined = outlined.resize((width, width), Image.Resampling.HAMMING)
    outlined.putalpha(outline.resize(outlined.size, Image.Resampling.HAMMING))
    return outlined


def common_colours() -> list[tuple[int, ...]]:
    """The RGB colours of the pack's pictures, the most used first."""
    side = 32
    sheet = Image.new("RGB", (side * len(PICTURES), side), "white")
    for index, name in enumerate(PICTURES):
        small = _load(name).resize((side, side), Image.Resampling.NEAREST)
        sheet.paste(small, (index * side, 0), small)
    pixels = sheet.tobytes()
    uses = Counter(zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True))
    return [colour for colour, _ in uses.most_common()]


def _load(name: str) -> Image.Image:
    with (files("assets") / "pictures" / f"{name}.png").open("rb") as file:
        return Image.open(file).convert("RGBA")
