"""The picture of a table."""

from PIL import Image

from bot.game.layouts import Spread
from bot.game.view import Event, View
from bot.render.backs import stamp_back, stamp_gap
from bot.render.badges import stamp_badges
from bot.render.faces import stamp_faces
from bot.render.felt import felt
from bot.render.palette import palette
from bot.render.png import encode
from bot.render.show import uncover, whole_rebus
from bot.render.themes import Ink, Theme

# Pixels for each table unit. There are few scales, because each needs its own sprites.
SCALES = (1.5, 1.0, 0.75, 0.5)

# Enough for the densest phone screen. Discord would only shrink a larger picture.
_MOST_PIXELS = 1_200_000


def draw_board(view: View, theme: Theme = Theme.CLASSIC) -> bytes:
    """The table as a PNG. Equal views give equal bytes, from any thread."""
    return encode(paint(view, scale_of(view.spread)), palette(theme))


def scale_of(spread: Spread, most_pixels: int = _MOST_PIXELS) -> float:
    area = spread.width * spread.height
    return next((scale for scale in SCALES if area * scale**2 <= most_pixels), SCALES[-1])


def paint(view: View, scale: float) -> Image.Image:
    """The table in palette indices, which any theme's palette can colour."""
    size = round(view.spread.width * scale), round(view.spread.height * scale)
    if view.puzzle and view.puzzle.answers:
        # The round is over, so no card covers the rebus, except a last pair that is face up.
        board = whole_rebus(view.puzzle, view.spread, size)
        if view.open_card:
            return board
    else:
        board = felt(size, scale)
        _stamp_backs_and_gaps(board, view, scale)
    _stamp_faces(board, view, scale)
    return board


def _stamp_backs_and_gaps(board: Image.Image, view: View, scale: float) -> None:
    spots, face_down = view.spread.spots, set(view.face_down)
    lying = face_down.union(turned.label for turned in view.face_up)
    gaps = [index for index, spot in enumerate(spots) if spot.label not in lying]
    if view.puzzle:
        uncover(board, view.puzzle, view.spread, gaps)
    else:
        for index in gaps:
            stamp_gap(board, spots[index], scale)
    for spot in spots:
        if spot.label in face_down:
            stamp_back(board, spot, scale)


def _stamp_faces(board: Image.Image, view: View, scale: float) -> None:
    verdict = Ink.MISS if view.news.event is Event.MISSED else Ink.MATCH
    spread = view.spread
    cards = {spread.spots[spread.index[turned.label]]: turned.card for turned in view.face_up}
    stamp_faces(board, cards, Ink.OPEN if view.open_card else verdict, scale)
    if not view.open_card:
        stamp_badges(board, list(cards), verdict, scale)
