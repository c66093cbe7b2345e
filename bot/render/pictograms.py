"""The artwork of the `pictures` pack."""

from importlib.resources import files
from itertools import product
from math import dist

from PIL import Image, ImageFilter

from bot.game.pictures import PICTURES

_OUTLINE = "#31373d"


def pictogram(name: str, width: int) -> Image.Image:
    """A picture on white, as an RGBA square that is clear wherever the picture is not."""
    art = _load(name)
    # The snowman and the ice cream would be lost on a white card without an outline.
    rim = art.width // 24
    padded = art.crop((-rim, -rim, art.width + rim, art.height + rim))
    outline = padded.getchannel("A").filter(ImageFilter.GaussianBlur(rim / 2))
    outline = outline.point(lambda alpha: min(255, max(0, alpha - 12) * 10))
    sticker = Image.new("RGB", padded.size, "white")
    sticker.paste(_OUTLINE, mask=outline)
    sticker.paste(padded, mask=padded)
    sticker = sticker.resize((width, width), Image.Resampling.HAMMING)
    sticker.putalpha(outline.resize(sticker.size, Image.Resampling.HAMMING))
    return sticker


def common_colours(count: int) -> bytes:
    """RGB colours that serve for all the pack's pictures, and for others in the same style."""
    side = 24
    sheet = Image.new("RGB", (side * len(PICTURES), side), "white")
    for index, name in enumerate(PICTURES):
        small = _load(name).resize((side, side), Image.Resampling.NEAREST)
        sheet.paste(small, (index * side, 0), small)
    uses = sorted(sheet.getcolors(sheet.width * side) or (), reverse=True)
    greys = [(level,) * 3 for level in range(255, 0, -28)]
    cube = product((32, 128, 224), repeat=3)
    chosen: list[tuple[int, ...]] = []
    for colour in (*greys, *cube, *(colour for _, colour in uses)):
        if len(chosen) < count and all(dist(colour, other) > 14 for other in chosen):
            chosen.append(colour)
    return bytes(level for colour in chosen for level in colour)


def _load(name: str) -> Image.Image:
    with (files("assets") / "pictures" / f"{name}.png").open("rb") as file:
        return Image.open(file).convert("RGBA")
