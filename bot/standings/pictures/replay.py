"""One round as an animated GIF.

Pillow's own animation writer keeps every frame until the end. Here each frame is encoded as soon
as it is painted, and holds only what changed, so a long round takes no more memory than a short.
"""

from collections.abc import Sequence

from PIL import GifImagePlugin, Image, ImageChops

from bot.game.view import Event, View
from bot.render.board import paint, scale_of
from bot.render.palette import CLEAR, palette
from bot.render.themes import Theme

MOST_BYTES = 5 * 2**20

# About two minutes, with room for every match of the largest table.
MOST_FRAMES = 240

_MOST_PIXELS = 500_000

# How long a frame stays, in milliseconds.
_PAUSES = {Event.DEALT: 900, Event.OPENED: 300, Event.MATCHED: 700}
_USUAL_PAUSE = 500
_LAST_PAUSE = 2500

_KEEP_LAST_FRAME = 1  # GIF's disposal method
_TRAILER = b";"


def draw_replay(views: Sequence[View], theme: Theme = Theme.CLASSIC) -> bytes:
    """`views` are those after each action of a round, the deal first. A long round is shortened."""
    if not views:
        raise ValueError("A replay needs at least the deal.")
    scale = scale_of(views[0].spread, _MOST_PIXELS)
    last = paint(views[-1].settled(), scale)
    # Encoded first and whole, so that there is always room for it, whatever comes before.
    ending = _frame(last, (0, 0), _LAST_PAUSE) + _TRAILER
    gif = bytearray(_header(last.size, theme))
    shown = Image.new("L", last.size, CLEAR)
    for index in _chosen_views([view.news.event for view in views]):
        view = views[index]
        board = paint(view, scale)
        frame = _change(shown, board, _PAUSES.get(view.news.event, _USUAL_PAUSE))
        if len(gif) + len(frame) + len(ending) <= MOST_BYTES:
            gif += frame
            shown = board
    return bytes(gif + ending)


def _chosen_views(events: list[Event]) -> list[int]:
    """Which views to show: all, or else the matches and evenly spaced misses."""
    if len(events) < MOST_FRAMES:
        return list(range(len(events)))
    kept = [i for i, event in enumerate(events) if event in (Event.DEALT, Event.MATCHED)]
    misses = [i for i, event in enumerate(events) if event is Event.MISSED]
    room = min(MOST_FRAMES - 1 - len(kept), len(misses))
    return sorted(kept + [misses[step * len(misses) // room] for step in range(room)])


def _header(size: tuple[int, int], theme: Theme) -> bytes:
    screen = Image.new("P", size)
    screen.putpalette(palette(theme))
    blocks, _ = GifImagePlugin.getheader(screen, info={"loop": 0})
    return b"".join(blocks)


def _change(before: Image.Image, after: Image.Image, pause: int) -> bytes:
    """The frame that turns one picture into the next, or nothing if they are the same."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox()
    if box is None:
        return b""
    changed = difference.crop(box).point(lambda amount: 255 if amount else 0, "1")
    patch = Image.new("L", changed.size, CLEAR)
    patch.paste(after.crop(box), mask=changed)
    return _frame(patch, box[:2], pause)


def _frame(indices: Image.Image, corner: tuple[int, int], pause: int) -> bytes:
    return b"".join(
        GifImagePlugin.getdata(
            indices, corner, duration=pause, transparency=CLEAR, disposal=_KEEP_LAST_FRAME
        )
    )
