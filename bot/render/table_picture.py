"""The picture of a table."""

from PIL import Image

from bot.game.layouts import Spread
from bot.game.view import Event, View
from bot.render.backs import stamp_back, stamp_gap
from bot.render.badges import stamp_badges
from bot.render.faces import stamp_faces
from bot.render.felt import felt
from bot.render.own_pictures import Jpegs, with_pictures
from bot.render.palette import palette
from bot.render.png import encode
from bot.render.show import uncover, whole_rebus
from bot.render.themes import Ink, Theme

# Pixels for each table unit. There are few scales, because each needs its own sprites.
SCALES = (1.5, 1.0, 0.75, 0.5)

# Enough for the densest phone screen. Discord would only shrink a larger picture.
_MOST_PIXELS = 1_200_000
_MOST_JPEG_PIXELS = 600_000  # each costs more time and more bytes

RINGS = {Event.OPENED: Ink.OPEN, Event.MATCHED: Ink.MATCH, Event.MISSED: Ink.MISS}


def draw_board(view: View, theme: Theme = Theme.CLASSIC, jpegs: Jpegs | None = None) -> bytes:
    """The table as a PNG, or as a JPEG if there are `jpegs` for the cards that are up.

    Equal views give equal bytes, from any thread.
    """
    spread = view.spread
    if not jpegs:
        return encode(paint(view, scale_of(spread)), palette(theme))
    scale = scale_of(spread, _MOST_JPEG_PIXELS)
    up = [(spread.spots[spread.index[label]], card) for label, (card, _) in view.cards_up.items()]
    return with_pictures(paint(view, scale), theme, up, jpegs, scale)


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
    lying = face_down.union(view.cards_up)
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
    spread, turns = view.spread, view.turns_up
    # A card that was turned again is drawn once, as part of its last turn.
    last_turn = {label: turn for turn in turns for label, _ in turn.cards}
    badges = []
    for turn in turns:
        cards = {
            spread.spots[spread.index[label]]: card
            for label, card in turn.cards
            if last_turn[label] is turn
        }
        stamp_faces(board, cards, RINGS[turn.event], scale)
        badges.append((list(cards), RINGS[turn.event]))
    for spots, ring in badges:
        stamp_badges(board, spots, ring, scale)
