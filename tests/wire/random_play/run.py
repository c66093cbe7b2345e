"""Runs members and mishaps against a bot that is killed now and then, and checks the result."""

import asyncio
import re
import time
from collections import Counter
from dataclasses import dataclass
from inspect import getmembers
from random import Random

from bot.host.backoff import Starts
from cogs import COGS
from tests.wire import stored
from tests.wire.random_play import audit
from tests.wire.random_play.members import Community
from tests.wire.random_play.mishaps import Mishaps

# After identifying, the bot still has to read its servers.
_STARTING_SECONDS = 3


@dataclass
class Outcome:
    used: Counter  # how often each command and control was used
    unused: list[str]
    mishaps: int
    finished: dict[str, int]  # how much was played to its end
    breaches: dict[str, list]  # for each rule, what breaks it


async def play_at_random(server, bot, *, seconds, kills, servers, seed):
    """`seconds` does not include the time in which the bot starts."""
    rng, used = Random(seed), Counter()
    server.world.ack_seconds = audit.PATIENCE_SECONDS  # so that a slow machine is no breach
    server.log.listeners.append(lambda request: request.uploads.clear())  # they would fill memory
    communities = [Community(server, bot, rng, used) for _ in range(servers)]
    mishaps = Mishaps(server, Random(rng.random()))
    await bot.start()
    async with asyncio.TaskGroup() as group:
        work = [member.live() for each in communities for member in each.members]
        tasks = [group.create_task(each) for each in (*work, *map(mishaps.happen, communities))]
        for _ in range(kills):
            await asyncio.sleep(seconds / (kills + 1) * rng.uniform(0.2, 1.8))
            killed_at = time.monotonic()
            await bot.kill()
            Starts(bot.database).clear()  # or each start would wait longer than the last
            await bot.start()
            mishaps.unanswerable.append((killed_at, time.monotonic() + _STARTING_SECONDS))
        await asyncio.sleep(seconds / (kills + 1))
        for task in tasks:
            task.cancel()
    await asyncio.sleep(_STARTING_SECONDS)  # also longer than any block by Cloudflare

    offered = {*communities[0].commands(), *_control_actions()}
    breaches = await _breaches(server, bot, communities, mishaps)
    return Outcome(used, sorted(offered - {*used}), mishaps.count, _finished(bot), breaches)


async def _breaches(server, bot, communities, mishaps):
    stuck = await asyncio.gather(*map(audit.stuck_channels, communities))
    return {
        "Stuck channels": [problem for problems in stuck for problem in problems],
        "Second boards": await audit.second_boards(communities),
        "Totals that differ from a recount": audit.wrong_totals(bot.database),
        "Daily and tournament scores that differ from a recount": audit.wrong_scores(bot.database),
        "Interactions left without an answer": audit.unanswered(communities, mishaps.unanswerable),
        "Malformed messages": [request for request in server.log if request.code == 50035],
        "Faults in the database file": [
            *(r for r in stored.rows(bot.database, "PRAGMA integrity_check") if r != ("ok",)),
            *stored.rows(bot.database, "PRAGMA foreign_key_check"),
        ],
        "Tracebacks in the log": re.findall(r"^Traceback.*\n(?:\s.*\n)*.*", bot.output, re.M),
    }


def _control_actions():
    methods = (method for cog in COGS for _, method in getmembers(cog))
    return {method.control_action for method in methods if hasattr(method, "control_action")}


def _finished(bot):
    counts = {
        "games": "games WHERE ending = 'played_out' AND id NOT IN (SELECT id FROM attempts)",
        "race and daily boards": "attempts WHERE turns NOT NULL",
        "tournament seats": "tournament_seats WHERE score NOT NULL",
    }
    return {
        name: stored.rows(bot.database, f"SELECT count(*) FROM {rows}")[0][0]
        for name, rows in counts.items()
    }
