"""The picture of a table."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.game.layouts import Spread
from bot.game.view import Event, View
from bot.render.backs import stamp_back, stamp_gap
from bot.render.faces import stamp_face, stamp_verdict
from bot.render.palette import palette, ramp
from bot.render.themes import Ink, Theme

# Pixels to a table unit. They are few because each needs its own sprites.
SCALES = (1.5, 1.0, 0.75, 0.5)

# Enough for the densest phone screen. Discord would only shrink a larger picture.
_MOST_PIXELS = 1_200_000


def draw_board(view: View, theme: Theme = Theme.CLASSIC) -> bytes:
    """The table as a PNG. Equal views give equal bytes, from any thread."""
    board = paint(view, scale_of(view.spread))
    board.putpalette(palette(theme))
    png = BytesIO()
    board.save(png, "PNG", compress_level=2)
    return png.getvalue()


def scale_of(spread: Spread, most_pixels: int = _MOST_PIXELS) -> float:
    area = spread.width * spread.height
    return next((scale for scale in SCALES if area * scale**2 <= most_pixels), SCALES[-1])


def paint(view: View, scale: float) -> Image.Image:
    """The table in palette places, which any theme's palette can colour."""
    spread = view.spread
    board = _felt(round(spread.width * scale), round(spread.height * scale))
    face_down, face_up = set(view.face_down), dict(view.face_up)
    for spot in spread.spots:
        if spot.label in face_down:
            stamp_back(board, spot, scale)
        elif spot.label not in face_up:
            stamp_gap(board, spot, scale)
    ring = _ring(view)
    turned = [spread.spots[spread.index[label]] for label in face_up]
    for spot in turned:
        stamp_face(board, spot, face_up[spot.label], ring, scale)
    if ring is not Ink.OPEN:
        for spot in turned:
            stamp_verdict(board, spot, ring, scale)
    return board


def _ring(view: View) -> Ink:
    if view.open_card:
        return Ink.OPEN
    return Ink.MISS if view.news.event is Event.MISSED else Ink.MATCH


def _felt(width: int, height: int) -> Image.Image:
    """Cloth under a lamp: ovals of ever lighter green."""
    outermost, *shades = ramp(Ink.FELT_DIM, Ink.FELT_LIT)
    felt = Image.new("L", (width, height), outermost)
    pen = ImageDraw.Draw(felt)
    for step, shade in enumerate(shades):
        reach = 0.7 * (1 - step / len(shades)) ** 0.6
        across, down = width * reach, height * reach
        pen.ellipse(
            (width / 2 - across, height / 2 - down, width / 2 + across, height / 2 + down), shade
        )
    return felt
