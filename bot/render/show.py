"""Draws the show's rebus where cards have been taken."""

import zlib

from PIL import Image

from bot.game.layouts import Spread
from bot.game.puzzle import Puzzle
from bot.game.rebus import pieces
from bot.render.cache import ByteCache
from bot.render.palette import to_indices
from bot.render.rebus import draw_rebus

# Compressed, a rebus takes about 20 KiB instead of 800, so this serves some 400 shows at once.
REBUSES: ByteCache[bytes] = ByteCache(8 * 2**20, len)


def whole_rebus(puzzle: Puzzle, spread: Spread, size: tuple[int, int]) -> Image.Image:
    """The rebus in palette indices, with nothing covered."""
    return Image.frombytes("L", size, zlib.decompress(_compressed(puzzle.clue, spread, size)))


def uncover(board: Image.Image, puzzle: Puzzle, spread: Spread, gaps: list[int]) -> None:
    """Copies the pieces of the spots numbered in `gaps` onto `board`, and no other pixel."""
    if not gaps:
        return
    rebus, boxes = whole_rebus(puzzle, spread, board.size), pieces(spread)
    across, down = board.width / spread.width, board.height / spread.height
    for index in gaps:
        left, top, right, bottom = boxes[index]
        box = round(left * across), round(top * down), round(right * across), round(bottom * down)
        board.paste(rebus.crop(box), box)


@REBUSES
def _compressed(clue: tuple[str, ...], spread: Spread, size: tuple[int, int]) -> bytes:
    return zlib.compress(to_indices(draw_rebus(clue, spread, size)).tobytes(), level=4)
