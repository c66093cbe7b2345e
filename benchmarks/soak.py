"""Kills the installed `pelman run` again and again, against the tests' loopback Discord.

`kills`: 200 kills at random moments while six tables play as fast as they can. A tenth of the kills
fall during a start. `tests.wire.soaking` has the players and the checks.

`members`: for ten minutes, 24 members in four servers use every command and control at random.
The bot has its default settings and Discord its usual limits, and refusals and kills come between.
`tests.wire.random_play` has the members and the checks.

`parties`: for five minutes, eight channels hold one party after another. Kills, refusals, lost
permissions and deleted boards and channels come between. See `tests.wire.partying`.

The seed fixes the choices but not the timing, so two runs with one seed still differ.
"""

import argparse
import asyncio
import sys
from pathlib import Path
from secrets import randbelow
from tempfile import TemporaryDirectory

from tests.loopback import BotProcess, Limits, Loopback
from tests.wire.partying import soak_parties
from tests.wire.random_play.run import play_at_random
from tests.wire.soaking import soak

TABLES, SERVERS, PARTIES, SECONDS_BETWEEN_KILLS = 6, 4, 8, 30


async def with_kills(arguments, folder):
    kills, seed = arguments.kills, arguments.seed
    async with Loopback(limits=Limits.lifted()) as server, BotProcess(server, folder) as bot:
        server.application.logins_left += kills
        outcome = await soak(server, bot, kills=kills, tables=TABLES, seed=seed)
    figures = {
        "Games and flips": f"{outcome.games:,} and {outcome.flips:,}",
        "Kills with something saved but not yet known shown": outcome.caught_behind,
    }
    return report(f"After {kills} kills (seed {seed})", figures, outcome.breaches)


async def with_members(arguments, folder):
    seconds, seed = arguments.seconds, arguments.seed
    kills, defaults = seconds // SECONDS_BETWEEN_KILLS, {"PELMAN_MIN_REVEAL_SECONDS": None}
    async with Loopback() as server, BotProcess(server, folder, defaults) as bot:
        outcome = await play_at_random(
            server, bot, seconds=seconds, kills=kills, servers=SERVERS, seed=seed
        )
    figures = {
        "Commands, presses and typed moves": f"{outcome.used.total():,}",
        "Kinds of them that were used": len(outcome.used),
        "Kinds that were not reached": ", ".join(outcome.unused) or "none",
        "Kills, and refusals or other mishaps": f"{kills} and {outcome.mishaps}",
        "Played to the end": ", ".join(f"{n} {name}" for name, n in outcome.finished.items()),
    }
    return report(f"After {seconds} s of random actions (seed {seed})", figures, outcome.breaches)


async def with_parties(arguments, folder):
    seconds, seed = arguments.seconds // 2, arguments.seed
    async with Loopback() as server, BotProcess(server, folder) as bot:
        figures, breaches = await soak_parties(
            server, bot, seconds=seconds, parties=PARTIES, seed=seed
        )
    return report(f"After {seconds} s of parties (seed {seed})", figures, breaches)


def report(title, figures, breaches):
    """Prints a table, and returns whether any rule was broken."""
    print(f"| {title} | Figure | Target | Met |\n|---|---|---|---|")
    for name, figure in figures.items():
        print(f"| {name} | {figure} | | |")
    for rule, found in breaches.items():
        print(f"| {rule} | {len(found)} | 0 | {'no' if found else 'yes'} |")
    print(flush=True)
    for rule, found in breaches.items():
        for each in found:
            print(f"{rule}: {each}", file=sys.stderr)
    return any(breaches.values())


PARTS = {"kills": with_kills, "members": with_members, "parties": with_parties}


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.soak")
    parser.add_argument("--only", choices=PARTS, help="run just this part")
    parser.add_argument("--kills", type=int, default=200, help="of the first part")
    parser.add_argument(
        "--seconds", type=int, default=600, help="of `members`, and half for `parties`"
    )
    parser.add_argument("--seed", type=int, default=randbelow(10**6))
    parser.add_argument("--keep", type=Path, help="a new folder for the logs and databases")
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary)
        parts = [arguments.only] if arguments.only else PARTS
        broken = [asyncio.run(PARTS[part](arguments, folder / part)) for part in parts]
    sys.exit(any(broken))


if __name__ == "__main__":
    main()
