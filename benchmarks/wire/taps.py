"""Playing by taps, at the default request limit and minimum reveal.

There are enough two-player tables that each is tapped about every 4 s, so no reveal is owed. A
delay runs from the tap until Discord has the changed board. With a picture, a flip is a letter,
unless its row is already chosen, and then a number. Its delay is the longer of the two. Each table
is tapped once before measuring.

CPU is all the time of the bot's process, divided by the taps. It is measured in alternate rounds
with `bare_view.py`, which has as many boards, and each figure is the median round's.
"""

from itertools import cycle, islice
from random import Random
from statistics import median

from benchmarks.wire.bare_view import bare_game
from benchmarks.wire.rig import rig
from bot.game.actions import Flip
from bot.game.rules import apply
from tests.wire.seeding import some_flip

SECONDS_BETWEEN_TAPS, SECONDS, ROUNDS, TAPS_A_ROUND = 4, 12, 7, 300


def tapping(bench):
    rng, rows = Random(0), {}

    async def flip(table):
        both = some_flip(table.game, rng)
        label, player = both.labels[0], table.people[both.seat]
        table.game = apply(table.game, Flip(both.seat, (label,)))
        board = table.channel.bot_messages[-1]
        if board.attachments:
            row_chosen = rows.get(player) == label.row
            rows[player] = label.row
            keys = [str(label.column)] if row_chosen else [label.row, str(label.column)]
            return max([await bench.tap(player, board, key) for key in keys])
        table_id = board.component("More")["custom_id"].split(":")[2]
        return await bench.tap(player, board, f"pelman:card:{table_id}:{label}")

    return flip


async def speed(bench, name, per_second, share):
    requests, flips = bench.limited_requests, round(SECONDS * per_second * share)
    delays = await bench.play(
        bench.tables, flips=flips, per_second=per_second * share, move=tapping(bench)
    )
    each = (bench.limited_requests - requests) / flips
    delay = f"Tap to answer, {name}, {per_second} flips a second"
    yield delay, delays, "p99 100 ms", delays.p99 <= 0.1
    yield f"Requests inside the global limit for a flip, {name}", f"{each:.2f}", "0.1", each <= 0.1


async def cpu(bench, share, move=None, board="buttons"):
    costs, bare_costs, tables = [], [], cycle(bench.tables)
    taps, per_second = round(TAPS_A_ROUND * share), 150 * share
    move = move or tapping(bench)
    async with bare_game(len(bench.tables)) as bare_cpu:
        for _ in range(ROUNDS):
            before, some = bench.cpu_seconds, list(islice(tables, taps))
            await bench.play(some, flips=taps, per_second=per_second, move=move)
            costs.append((bench.cpu_seconds - before) / taps)
            bare_costs.append(await bare_cpu(taps, per_second))
    cost, bare = median(costs), median(bare_costs)
    figure = f"{cost / bare:.2f} ({1000 * cost:.2f} ms against {1000 * bare:.2f} ms)"
    return (
        f"CPU for a tap on {board}, against a bare `View`",
        figure,
        "1.5",
        cost <= 1.5 * bare,
    )


async def rows(share):
    for name, per_second, board in [("buttons", 200, "buttons"), ("pictures", 60, "picture")]:
        count = round(SECONDS_BETWEEN_TAPS * per_second * share)
        # With a long `reveal_seconds`, no pair turns back between two rounds of the CPU row.
        options = {"board": board, "reveal_seconds": 60} if board == "buttons" else {}
        async with rig(tables=count, guilds=count, limited=True, **options) as bench:
            await bench.bot.start()
            await bench.wake()
            # Once round the tables, so that faces are drawn and names are checked.
            await bench.play(
                bench.tables, flips=count, per_second=per_second * share, move=tapping(bench)
            )
            async for row in speed(bench, name, per_second, share):
                yield row
            if board == "buttons":
                yield await cpu(bench, share)
