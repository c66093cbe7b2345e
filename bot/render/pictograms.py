"""The artwork of the `pictures` pack."""

from collections import Counter
from importlib.resources import files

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
