"""Two people at one table of a running bot: what they do, what they see and what is stored."""

import asyncio
from dataclasses import replace

from bot.game.actions import Flip, TimeOut
from bot.store import codec
from tests import loopback
from tests.playing import flip_of, two_cards
from tests.wire import skipping, stored

# Less than the minute after which a table acts by itself, and so might hide a stall.
PATIENCE_SECONDS = 50
SHORT_TURN = 10  # the shortest that a table allows
SKIPPED_TURN = 30  # too long to end by itself in a test, and shorter than a gateway's heartbeat
_REACTION_SECONDS = 0.5
DELETES = ("delete", "bulk_delete")

_THREADS = ("create_public_threads", "send_messages_in_threads")


async def until(condition):
    return await loopback.until(condition, PATIENCE_SECONDS)


async def together(server, bot, *scenarios):
    """Plays each `scenario(table)` in a server of its own, so that they share a start and waits."""
    barrier = asyncio.Barrier(len(scenarios))
    async with asyncio.TaskGroup() as group:
        for scenario in scenarios:
            group.create_task(_play(scenario, Sitting(server, bot, barrier)))


async def _play(scenario, table):
    try:
        await scenario(table)
    except Exception as error:
        requests = [(r.route, r.status, r.code) for r in table.requests()]
        error.add_note(f"In {scenario}, with {table.channel.bot_messages} after {requests}")
        raise


class Sitting:
    def __init__(self, server, bot, barrier=None):
        self.server, self.bot, self.world, self.faults = server, bot, server.world, server.faults
        self.channel = self.world.add_channel(self.world.add_guild())
        self.people = [server.person(name, *_THREADS) for name in ("Ann", "Bo")]
        self.id = None
        self._barrier = barrier or asyncio.Barrier(1)

    # What they see

    @property
    def boards(self):
        """Lobbies, boards and summaries."""
        return [message for message in self.channel.bot_messages if message.components]

    @property
    def board(self):
        return self.boards[-1]

    @property
    def notices(self):
        return [message for message in self.channel.bot_messages if not message.components]

    def requests(self, *routes, **match):
        return self.server.log.find(*routes, channel=self.channel, **match)

    async def shows(self, labels):
        """Waits until there is just one board, and these cards are up on it."""
        await until(lambda: len(self.boards) == 1 and names(self.board.text, labels))

    async def sees(self, button):
        return await until(lambda: self.channel.message_with(button))

    async def pinged(self):
        return await until(lambda: next((m for m in self.boards if m.pings), None))

    # What is stored

    @property
    def game(self):
        return stored.latest(self.bot.database, self.id)

    @property
    def is_open(self):
        return stored.table_in(self.bot.database, self.channel) is not None

    @property
    def flips(self):
        return [action.labels for action in self._actions() if isinstance(action, Flip)]

    @property
    def time_outs(self):
        return sum(isinstance(action, TimeOut) for action in self._actions())

    def _actions(self):
        return map(codec.load_action, stored.history(self.bot.database, self.id).actions)

    # What they do

    def move_to_thread(self):
        self.channel = self.world.add_thread(self.channel)

    async def say(self, command, person=None, **options):
        """Runs `/pelman command`. Once it is answered, the bot has heard all that came before."""
        asked = (person or self.people[0]).slash(self.channel, f"pelman {command}", **options)
        return (await asked.answered(PATIENCE_SECONDS)).reply.text

    async def is_told(self, text):
        """Waits for the next interaction to be told this, whatever it asks."""
        asked = self.people[0].slash(self.channel, "pelman rules")
        await until(lambda: any(text in message.text for message in asked.messages))

    async def open(self, **options):
        await self.say(
            "start", **{"pack": "mini", "turn_seconds": 600, "reveal_seconds": 60} | options
        )
        self.id = stored.table_in(self.bot.database, self.channel)
        await self.people[1].click(await self.sees("Join"), "Join").answered(PATIENCE_SECONDS)
        await until(lambda: "Bo" in self.board.text or str(self.people[1].id) in self.board.text)

    async def deal(self, **options):
        await self.open(**options)
        self.people[0].click(self.board, "Deal")
        await self.sees("More")
        await self.recorded()
        if self.board.v2:  # an earlier tap would count as a second on `Deal`
            await asyncio.sleep(_REACTION_SECONDS)

    async def recorded(self):
        """Waits until the bot knows that its board is up to date."""
        sql = (
            "SELECT 1 FROM tables JOIN messages ON owner = 'tables' AND owner_id = id"
            " WHERE id = ? AND nonce IS NULL AND shown >= ?"
        )
        game = self.game  # the step of a card that is still up is not saved
        await until(
            lambda: stored.rows(self.bot.database, sql, self.id, game.step - bool(game.turned))
        )

    def type_move(self, *, matching=False):
        """The mover types two cards, other than those just turned."""
        game = self.game
        rest = replace(game, lying=tuple(i for i in game.lying if i not in game.turned))
        flip = flip_of(game, *two_cards(rest, matching))
        self.people[flip.seat].type(self.channel, " ".join(map(str, flip.labels)))
        return flip.labels

    async def move(self, *, matching=False):
        labels = self.type_move(matching=matching)
        await self.shows(labels)
        await self.recorded()
        return labels

    async def play_to_last_pair(self):
        while len(self.game.lying) > 2:
            await self.move(matching=True)

    async def finish(self):
        await self.play_to_last_pair()
        self.type_move(matching=True)
        await until(lambda: not self.is_open)

    def bury(self):
        """Enough chat that the next picture is posted below it."""
        for _ in range(5):
            self.people[0].type(self.channel, "chat")

    async def skip(self, seconds=SKIPPED_TURN + 1):
        """Once every table has come this far, moves the bot's clock, by default past a turn's end.

        The test must be marked `skips_time`.
        """
        if await self._barrier.wait() == 0:
            await asyncio.sleep(_REACTION_SECONDS)  # to what happened just before
            await skipping.skip(self.bot, seconds)
            await asyncio.sleep(_REACTION_SECONDS)
        await self._barrier.wait()

    async def crash(self, meanwhile=lambda: None):
        """Once every table has come this far, kills the bot, loses held requests and restarts."""
        leader = await self._barrier.wait() == 0
        if leader:
            await self.bot.kill()
            self.faults.clear()
        await self._barrier.wait()
        meanwhile()
        await self._barrier.wait()
        if leader:
            await self.bot.start()
        await self._barrier.wait()


def names(text, labels):
    return all(f"**{label}**" in text for label in labels)
