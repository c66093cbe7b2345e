"""Kills the installed `pelman run` 200 times, at random moments, while six tables play flat out.

It runs against the tests' loopback Discord, with the bot's own pacing on. A tenth of the kills fall
during a start. `tests.wire.soaking` has the players and the checks.
"""

import argparse
import asyncio
import sys
from pathlib import Path
from secrets import randbelow
from tempfile import TemporaryDirectory

from tests.loopback import BotProcess, Limits, Loopback
from tests.wire.soaking import soak

TABLES = 6


async def report(kills, seed, folder):
    async with Loopback(limits=Limits.lifted()) as server, BotProcess(server, folder) as bot:
        server.application.logins_left += kills
        outcome = await soak(server, bot, kills=kills, tables=TABLES, seed=seed)
    print(f"| After {kills} kills (seed {seed}) | Figure | Target | Met |\n|---|---|---|---|")
    print(f"| Games and flips | {outcome.games:,} and {outcome.flips:,} | | |")
    print(f"| Kills with something saved but not yet known shown | {outcome.caught_behind} | | |")
    for rule, found in outcome.breaches.items():
        print(f"| {rule} | {len(found)} | 0 | {'no' if found else 'yes'} |")
    breaches = {rule: found for rule, found in outcome.breaches.items() if found}
    for rule, found in breaches.items():
        print(f"{rule}: {found}", file=sys.stderr)
    return bool(breaches)


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.soak")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument(
        "--seed", type=int, default=randbelow(10**6), help="of the players and kills"
    )
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        sys.exit(asyncio.run(report(arguments.kills, arguments.seed, Path(folder))))


if __name__ == "__main__":
    main()
