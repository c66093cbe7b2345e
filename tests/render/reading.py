"""Reads pictures of boards back, for tests of anything that shows one."""

from io import BytesIO

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.game.layouts import Spot, Spread
from bot.game.options import Options
from bot.game.view import Turned, View
from bot.render import shapes
from bot.render.table_picture import paint
from bot.render.themes import Ink

REACH = 100


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def on_phone(picture):
    height = round(picture.height * 340 / picture.width)
    return picture.resize((340, height), Image.Resampling.LANCZOS)


def part(picture, spread, label, box):
    """What lies in `box`, which is in table units about the centre of the card at `label`."""
    spot, scale = spread.spots[spread.index[label]], picture.width / spread.width
    centre = [spot.x, spot.y] * 2
    return picture.crop([round((a + b) * scale) for a, b in zip(centre, box, strict=True)])


def face_at(png, spread, label, candidates):
    """Which of `candidates` is face up at `label`, pixel for pixel, in any theme. None if none."""
    board = Image.open(BytesIO(png))
    spot, scale = spread.spots[spread.index[label]], round(4 * board.width / spread.width) / 4
    x, y, reach = round(spot.x * scale), round(spot.y * scale), round(REACH * scale)
    window = board.crop((x - reach, y - reach, x + reach, y + reach))
    seen = Image.frombytes("L", window.size, window.tobytes())
    paper = _bare_paper(seen, spot.tilt, scale)
    alone = Spread(2 * REACH, 2 * REACH, (Spot(label, REACH, REACH, spot.tilt),))

    def fits(card):
        expected = paint(View(Options(), (), alone, (), (Turned(label, card),)), scale)
        return not ImageChops.darker(ImageChops.difference(seen, expected), paper).getbbox()

    found = [card for card in set(candidates) if fits(card)]
    assert len(found) <= 1, f"{found} look the same"
    return found[0] if found else None


def _bare_paper(seen, tilt, scale):
    """A mask of the card's inside, less where a tick or a cross lies over it."""
    paper = Image.new("L", seen.size)
    outline = shapes.moved(shapes.card(tilt, -7), (seen.width / 2,) * 2, scale)
    ImageDraw.Draw(paper).polygon(outline, 255)
    badges = seen.point(lambda place: 255 if place in (Ink.MATCH, Ink.MISS) else 0)
    badges = badges.filter(ImageFilter.BoxBlur(round(7 * scale)))
    return ImageChops.subtract(paper, badges.point(lambda near: 255 if near else 0))
