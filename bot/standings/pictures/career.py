"""A bar of a player's wins, shared wins and losses, above a chart of their rating."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from bot.standings.pictures.plot import INK, PAPER, WIDTH, Plot, ticks

# Won, shared and lost, in the colours of the emoji that the text gives them.
_RECORD = ("#78c159", "#fdd858", "#e6e7e8")
_LINE = "#55acee"
_PEAK = "#f4900c"

_HEIGHT = 400
_MARGIN = 24
_NARROWEST = 84  # a part of the bar must hold its number
_MOST_DOTS = 30


def draw_career(record: tuple[int, int, int], ratings: Sequence[int], caption: str) -> bytes:
    """`ratings` are from before the latest games, and after each."""
    games, span = sum(record), ticks(min(ratings) - 5, max(ratings) + 5, 4)
    first = games - len(ratings) + 1
    box = (104, 176, WIDTH - 124, _HEIGHT - 60)
    plot = Plot(_HEIGHT, box, (first, games), (span[0], span[-1]))
    _bar(plot, record)
    plot.caption(112, caption)
    plot.axes(up=4)

    line = [plot.at(game, rating) for game, rating in enumerate(ratings, first)]
    plot.line(line, _LINE, 6 if len(line) <= _MOST_DOTS else 4)
    for point in line if len(line) <= _MOST_DOTS else line[-1:]:
        plot.dot(point, 7, _LINE)
    plot.text((line[-1][0] + 18, line[-1][1]), str(ratings[-1]), 34, INK, "lm")

    best = max(ratings)
    if best not in (ratings[0], ratings[-1]):
        x, y = line[ratings.index(best)]
        plot.dot((x, y), 9, _PEAK)
        plot.text((min(max(x, plot.left + 40), plot.right - 24), y - 28), str(best), colour=_PEAK)
    return plot.png()


def stacked(charts: Sequence[bytes]) -> bytes:
    """One picture with each chart below the one before. A message has room for only one."""
    images = [Image.open(BytesIO(chart)) for chart in charts]
    whole, top = Image.new("RGB", (WIDTH, sum(image.height for image in images))), 0
    for image in images:
        whole.paste(image, (0, top))
        top += image.height
    out = BytesIO()
    whole.save(out, "PNG", compress_level=3)
    return out.getvalue()


def _bar(plot: Plot, record: tuple[int, int, int]) -> None:
    parts = [(count, colour) for count, colour in zip(record, _RECORD, strict=True) if count]
    spare = WIDTH - 2 * _MARGIN - _NARROWEST * len(parts)
    left = float(_MARGIN)
    for count, colour in parts:
        right = left + _NARROWEST + spare * count / sum(record)
        plot.block((left + 3, _MARGIN, right - 3, _MARGIN + 52), 12, colour)
        plot.text(((left + right) / 2, _MARGIN + 26), str(count), 30, PAPER)
        left = right
