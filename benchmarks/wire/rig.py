"""A bot, a loopback Discord and tables to play at, with the instruments on them."""

import asyncio
import gc
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from tests.loopback import BotProcess, Limits, Loopback
from tests.loopback.api.interactions import UPDATE
from tests.wire.seeding import seed, some_flip

UNPACED = {"PELMAN_REQUESTS_PER_SECOND": "1000000"}
DEFAULTS = {"PELMAN_MIN_REVEAL_SECONDS": None}
INTERACTION_ROUTES = ("callback", "followup", "get_reply", "edit_reply", "delete_reply")
PATIENCE_SECONDS = 60


@dataclass
class Delays:
    seconds: list[float]  # of each flip, least first
    cores_elsewhere: float  # what other programs used meanwhile
    of: str = "flips"

    @property
    def p99(self):
        return self.seconds[len(self.seconds) * 99 // 100]

    def __str__(self):
        count = len(self.seconds)
        text = (
            f"p99 {1000 * self.p99:.0f} ms (median {1000 * self.seconds[count // 2]:.0f},"
            f" worst {1000 * self.seconds[-1]:.0f}; {count:,} {self.of})"
        )
        if self.cores_elsewhere > 0.2:
            text += f", but other programs were using {self.cores_elsewhere:.1f} cores"
        return text


class Rig:
    def __init__(self, server, bot, tables):
        self.server, self.bot, self.tables = server, bot, tables
        self.picture = b""  # the latest that a flip brought
        self._rng = Random(0)
        self._awaited = {}
        server.log.listeners.append(self._heard)

    @property
    def megabytes(self):
        return psutil.Process(self.bot.pid).memory_info().rss / 1e6

    @property
    def cpu_seconds(self):
        return sum(psutil.Process(self.bot.pid).cpu_times()[:2])

    @property
    def requests(self):
        return self.server.log.counts.total()

    @property
    def limited_requests(self):
        """Those that count towards Discord's global limit."""
        counts = self.server.log.counts.items()
        return sum(count for (route, _), count in counts if route not in INTERACTION_ROUTES)

    async def tap(self, person, message, name):
        """The seconds from pressing a button until the answer has changed the board."""
        tap = person.click(message, name)
        await tap.answered(PATIENCE_SECONDS)
        if tap.callback != UPDATE:
            await self.board(message.channel, routes=("edit_reply", "send", "edit"))
        return time.monotonic() - tap.at

    async def board(self, channel, *words, routes=("send", "edit")):
        """The next board with all of `words` in its text or controls. Call it just after acting."""
        future = asyncio.get_running_loop().create_future()
        self._awaited[channel.id] = routes, words, future
        return await asyncio.wait_for(future, PATIENCE_SECONDS)

    async def flip(self, table):
        """The seconds from typing a move until the whole of its picture has been uploaded."""
        flip = some_flip(table.game, self._rng)
        move = table.type(flip)
        request = await self.board(table.channel, *(f"**{label}**" for label in flip.labels))
        return request.received_at - move.at

    async def play(self, tables, *, flips, per_second, move=None):
        """Moves come at random moments, whether or not the bot keeps up.

        `move(table)` makes one and returns its delay. By default it is typed.
        """
        moment, latest, started = time.monotonic(), {}, []
        began, elsewhere = moment, self._cpu_seconds_elsewhere()

        async def after(earlier, table):
            if earlier:
                await earlier
            return await (move or self.flip)(table)

        gc.disable()  # or this process's own pauses would count as the bot's
        for table in islice(cycle(tables), flips):
            moment += self._rng.expovariate(per_second)
            await asyncio.sleep(moment - time.monotonic())
            latest[table] = asyncio.create_task(after(latest.get(table), table))
            started.append(latest[table])
        delays = sorted(await asyncio.gather(*started))
        gc.enable()
        return Delays(
            delays, (self._cpu_seconds_elsewhere() - elsewhere) / (time.monotonic() - began)
        )

    async def wake(self):
        """Wakes every table with a word of chat, eight at a time."""
        waiting = iter(self.tables)

        async def work():
            for table in waiting:
                if not table.channel.message_with("More"):  # the bot's own round may be ahead
                    table.people[0].type(table.channel, "hello")
                    await self.board(table.channel, "pelman:more")

        await asyncio.gather(*(work() for _ in range(8)))

    def _cpu_seconds_elsewhere(self):
        machine = psutil.cpu_times()
        busy = machine.user + machine.system + getattr(machine, "nice", 0)
        return busy - self.cpu_seconds - time.process_time()

    def _heard(self, request):
        routes, words, future = self._awaited.get(request.channel_id, ((), (), None))
        if request.route in routes:
            board = f"{request.body.get('content')} {request.body.get('components')}"
            if all(word in board for word in words):
                del self._awaited[request.channel_id]
                self.picture = request.uploads[0].data if request.uploads else self.picture
                future.set_result(request)


@asynccontextmanager
async def rig(*, tables, guilds, limited=False, **options):
    """The bot is not started yet. With `limited`, it and Discord have their default limits."""
    limits, settings = (Limits(), DEFAULTS) if limited else (Limits.lifted(), UNPACED)
    with TemporaryDirectory() as folder:
        async with (
            Loopback(limits=limits, retain=False) as server,
            BotProcess(server, Path(folder), settings) as bot,
        ):
            server.world.ack_seconds = PATIENCE_SECONDS
            seeded = seed(server, bot.database, tables=tables, guilds=guilds, **options)
            yield Rig(server, bot, seeded)
            if "Traceback" in bot.output:
                raise RuntimeError("The bot logged an error")


def memory_row(name, megabytes, most):
    return f"Memory, {name}", f"{megabytes:.0f} MB", f"{most} MB", megabytes <= most
