import argparse
import asyncio
import os
import platform
import sys
import time

from benchmarks.wire import (
    busy,
    daily_leaderboard,
    fairness,
    flips,
    idle_boards,
    own_pictures,
    party,
    quick_thumb,
    race,
    race_cpu,
    restart,
    slow_disk,
    stored_games,
    taps,
    tournament,
    turnover,
)

PARTS = {
    "flips": flips,
    "own_pictures": own_pictures,
    "busy": busy,
    "fairness": fairness,
    "taps": taps,
    "quick_thumb": quick_thumb,
    "slow_disk": slow_disk,
    "tournament": tournament,
    "restart": restart,
    "turnover": turnover,
    "stored_games": stored_games,
    "race": race,
    "race_cpu": race_cpu,
    "party": party,
    "idle_boards": idle_boards,
    "daily_leaderboard": daily_leaderboard,
}


async def report(parts, share):
    began, missed = time.monotonic(), False
    print("| On the wire | Figure | Target | Met |\n|---|---|---|---|", flush=True)
    for part in parts:
        async for name, figure, target, met in PARTS[part].rows(share):
            verdict = {True: "yes", False: "no", None: ""}[met]
            print(f"| {name} | {figure} | {target} | {verdict} |", flush=True)
            missed |= met is False
    print(
        f"\nPython {platform.python_version()} on {platform.system()} {platform.machine()}, with"
        f" {os.cpu_count()} cores for the bot and the loopback Discord together."
        f" The run took {time.monotonic() - began:.0f} s."
    )
    if share < 1:
        print("It was a quick run, at a fraction of the size that the targets are set for.")
    return missed


parser = argparse.ArgumentParser("python -m benchmarks.wire")
parser.add_argument("--quick", action="store_true", help="a tenth of the tables, flips and games")
parser.add_argument("--only", choices=PARTS, action="append", help="run just this part")
arguments = parser.parse_args()
sys.exit(asyncio.run(report(arguments.only or PARTS, 0.1 if arguments.quick else 1)))
