"""The CPU time for a tap on a private board, measured like that of a button board in `taps.py`."""

from benchmarks.wire.race import start_race
from benchmarks.wire.rig import rig
from benchmarks.wire.taps import cpu

RACERS = 300


async def rows(share):
    async with rig(tables=0, guilds=0, limited=True) as bench:
        move = await start_race(bench, round(RACERS * share))
        yield await cpu(bench, share, move, "a private board")
