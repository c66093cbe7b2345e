"""One round as an animated GIF, with the scores above it and the game's result at its end.

Pillow's own animation writer keeps every frame until the end. Here each frame is encoded as soon
as it is painted, and holds only what changed, so a long round takes no more memory than a short.
"""

from collections.abc import Iterator, Mapping, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from bot.game.view import Event, View
from bot.render.felt import felt
from bot.render.palette import CLEAR, palette
from bot.render.table_picture import paint, scale_of
from bot.render.themes import Ink, Theme
from bot.standings.pictures.result import ResultPicture, paint_result
from bot.standings.pictures.scoreboard import Scoreboard
from bot.standings.pictures.stage import in_256_colours

MOST_BYTES = 5 * 2**20

# About two minutes, with room for every match of the largest table.
MOST_FRAMES = 240

_MOST_PIXELS = 500_000

# How long a frame stays, in milliseconds.
_PAUSES = {Event.DEALT: 900, Event.OPENED: 300, Event.MATCHED: 700}
_USUAL_PAUSE = 500
_LAST_PAUSE = 1500
_RESULT_PAUSE = 5000

_KEEP_LAST_FRAME = 1  # GIF's disposal method
_TRAILER = b";"


def replay_parts(
    views: Sequence[View], names: Sequence[str], result: ResultPicture, theme: Theme = Theme.CLASSIC
) -> Iterator[bytes]:
    """The file, a frame at a time. `views` begin with the deal, and `names` are by seat."""
    scale = scale_of(views[0].spread, _MOST_PIXELS)
    board_width, height = paint(views[0], scale).size
    width = max(board_width, height)  # Discord would show a tall picture too small for the names
    table = felt((width, height), scale)
    scoreboard = Scoreboard(names, width)
    size = (width, scoreboard.height + height)
    yield (header := _header(size, theme))
    # Encoded first, so that there is always room for it, whatever comes before.
    ending = _result_frame(result, size) + _TRAILER
    room, shown = MOST_BYTES - len(header) - len(ending), Image.new("L", size, CLEAR)
    for view in views:
        canvas = Image.new("L", size, Ink.SHADOW)
        scoreboard.paint(canvas, view)
        canvas.paste(table, (0, scoreboard.height))
        canvas.paste(paint(view, scale), ((width - board_width) // 2, scoreboard.height))
        pause = _LAST_PAUSE if view is views[-1] else _PAUSES.get(view.news.event, _USUAL_PAUSE)
        frame = _change(shown, canvas, pause)
        if len(frame) <= room:
            room, shown = room - len(frame), canvas
            yield frame
    yield ending


def chosen_steps(events: Mapping[int, Event]) -> set[int]:
    """Which steps of a round to show: all, or else the matches and evenly spaced misses."""
    if len(events) < MOST_FRAMES:
        return set(events)
    kept = {step for step, event in events.items() if event in (Event.DEALT, Event.MATCHED)}
    kept.add(max(events))
    misses = [step for step, event in events.items() if event is Event.MISSED]
    room = min(MOST_FRAMES - 1 - len(kept), len(misses))
    return kept | {misses[nth * len(misses) // room] for nth in range(room)}


def _result_frame(result: ResultPicture, size: tuple[int, int]) -> bytes:
    """The last frame, which has colours of its own."""
    picture = paint_result(result, size[0] / size[1]).resize(size, Image.Resampling.HAMMING)
    blocks = GifImagePlugin.getdata(
        in_256_colours(picture), duration=_RESULT_PAUSE, include_color_table=True
    )
    return b"".join(blocks)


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
    blocks = GifImagePlugin.getdata(
        patch, box[:2], duration=pause, transparency=CLEAR, disposal=_KEEP_LAST_FRAME
    )
    return b"".join(blocks)
