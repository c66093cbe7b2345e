"""What a board costs to draw and encode, against RGBA sprites saved as a default PNG."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from statistics import median
from time import perf_counter, sleep, thread_time

from PIL import Image, ImageDraw

from bot.game.layouts import CARD_HEIGHT, CARD_WIDTH
from bot.render.palette import palette
from bot.render.png import encode
from bot.render.sprites import SPRITES
from bot.render.table_picture import draw_board, paint, scale_of
from bot.render.themes import COLOURS, Ink, Theme
from bot.standings.pictures.replay import MOST_BYTES
from bot.store.puzzles import puzzles
from tests.playing import dealt, match, miss
from tests.render.reading import opened
from tests.render.tables import round_of
from tests.standings.replays import draw_replay

REPEATS = 41

TABLES = {
    "104 cards, grid": {"decks": 2},
    "52 cards, spaghetti": {"layout": "spaghetti"},
    "104 cards, spaghetti": {"decks": 2, "layout": "spaghetti"},
    "216 cards, grid": {"decks": 4, "jokers": True},
}


def baseline(view):
    """The usual way to the same picture: its cards as ready RGBA sprites, pasted and saved."""
    board, scale = opened(draw_board(view)).convert("RGBA"), scale_of(view.spread)
    across, down = round(CARD_WIDTH * scale / 2), round(CARD_HEIGHT * scale / 2)
    shape = Image.new("L", (2 * across, 2 * down))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, *shape.size), 10 * scale, 255)
    sprites = {}
    for spot in view.spread.spots:
        x, y = round(spot.x * scale), round(spot.y * scale)
        sprites[x - across, y - down] = sprite = board.crop(
            (x - across, y - down, x + across, y + down)
        )
        sprite.putalpha(shape)

    def draw():
        canvas, png = Image.new("RGBA", board.size, COLOURS[Theme.CLASSIC][Ink.FELT]), BytesIO()
        for corner, sprite in sprites.items():
            canvas.paste(sprite, corner, sprite)
        canvas.save(png, "PNG")
        return png.getvalue()

    return draw


def time_each(drawings):
    """The median milliseconds of CPU for each. They take turns, so noise falls on all alike."""
    times = {name: [] for name in drawings}
    for _ in range(REPEATS):
        for name, draw in drawings.items():
            start = thread_time()
            draw()
            times[name].append(1000 * (thread_time() - start))
    return {name: median(taken) for name, taken in times.items()}


def board_rows():
    # A full table with a pair turned is the most that there ever is to draw.
    classic = miss(dealt()).view()
    show = dealt(mode="show", puzzle=puzzles()[1])
    for _ in range(13):
        show = match(show)
    views = {name: miss(dealt(**options)).view() for name, options in TABLES.items()}
    drawings = {
        "baseline": baseline(classic),
        **{theme: partial(draw_board, classic, theme) for theme in Theme},
        **{name: partial(draw_board, view) for name, view in views.items()},
        "show": partial(draw_board, show.view()),
    }
    pngs = {name: draw() for name, draw in drawings.items()}
    kib = {name: len(png) / 1024 for name, png in pngs.items()}
    millis = time_each(drawings)
    usual = Theme.CLASSIC

    def cost(name):
        return f"{millis[name]:.1f} ms, {kib[name]:.0f} KiB"

    yield "52 cards, RGBA baseline", cost("baseline"), "", None
    for theme in Theme:
        gain = millis["baseline"] / millis[theme]
        figure = f"{cost(theme)}, {gain:.1f} times faster"
        yield f"52 cards, `{theme}`", figure, "10 times, 60 KiB", gain >= 10 and kib[theme] <= 60
    for name in views:
        figure = f"{cost(name)}, {millis[name] / millis[usual]:.1f} times classic"
        yield name, figure, "200 KiB", kib[name] <= 200
    slower = millis["show"] / millis[usual]
    figure = f"{cost('show')}, {slower:.1f} times classic"
    yield "The show, half uncovered", figure, "3 times, 200 KiB", slower <= 3 and kib["show"] <= 200


def growth_row(layout, decks):
    """Both at one scale. In play a larger table is drawn smaller, which would hide the growth."""
    small, large = (miss(dealt(layout=layout, decks=count)).view() for count in (1, decks))

    def draw(view):
        return encode(paint(view, 0.75), palette(Theme.CLASSIC))

    millis = time_each({"small": partial(draw, small), "large": partial(draw, large)})
    slower = millis["large"] / millis["small"]
    larger = large.spread.width * large.spread.height / (small.spread.width * small.spread.height)
    figure = f"{slower:.2f} times the time for {larger:.2f} times the area"
    name = f"From 52 to {52 * decks} cards, {layout}"
    return name, figure, "as the area, within 5%", slower <= 1.05 * larger


def replay_row(name, views):
    """A thread stands in for the event loop: it sleeps 1 ms at a time and notes each delay."""

    def timed():
        start = thread_time()
        return len(draw_replay(views)), thread_time() - start

    delays = []
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(timed)
        while not job.done():
            start = perf_counter()
            sleep(0.001)
            delays.append(1000 * (perf_counter() - start) - 1)
    size, seconds = job.result()
    delay = sorted(delays)[len(delays) * 99 // 100]
    figure = f"{seconds:.1f} s, {size / 2**20:.1f} MiB, other threads wait {delay:.0f} ms (p99)"
    return f"Replay, {name}, {len(views)} actions", figure, "5 MiB", size <= MOST_BYTES


def rows():
    yield from board_rows()
    yield growth_row("grid", 2)
    yield growth_row("grid", 4)
    yield growth_row("spaghetti", 2)
    yield replay_row("52 cards", round_of(dealt(), misses=3))
    yield replay_row("216 cards", round_of(dealt(decks=4, jokers=True), misses=15))
    held, limit = SPRITES.held / 2**20, SPRITES.limit / 2**20
    yield "Sprites kept after all that", f"{held:.1f} MiB", f"{limit:.0f} MiB", held <= limit


def main():
    print("| Drawing, CPU time | Figure | Target | Met |\n|---|---|---|---|")
    for name, figure, target, met in rows():
        verdict = {True: "yes", False: "no", None: ""}[met]
        print(f"| {name} | {figure} | {target} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
