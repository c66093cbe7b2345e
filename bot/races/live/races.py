"""Starts races, finds them, and gives each member their one board."""

from collections.abc import Callable
from contextlib import suppress

from cachetools import LRUCache

from bot.game.options import Options
from bot.game.refusal import UnknownMessage
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.state import Game
from bot.races.live.dailies import Dailies
from bot.races.live.live_race import LiveRace, RaceDisplay
from bot.races.rules.racing import GRACE_SECONDS
from bot.races.store import attempts, deals, live
from bot.races.store.live import StoredLiveRace
from bot.races.store.records import Attempt, Race
from bot.store.database import Transaction
from bot.store.servers import Servers
from bot.store.tables import TableKey
from bot.tables.dependencies import Dependencies
from bot.tables.registry import Registry
from bot.tables.table import Table

PRIVATE = "private"  # the name of its kind of table

_MOST_CACHED = 1000


class Races:
    """A daily deal is stored as a race, but it has no clock and so is not in `live`."""

    def __init__(
        self,
        dependencies: Dependencies,
        registry: Registry,
        servers: Servers,
        display: Callable[[StoredLiveRace], RaceDisplay],
    ) -> None:
        self.live: dict[int, LiveRace] = {}  # by id, oldest first
        self.dailies = Dailies(dependencies, servers)
        self._dependencies = dependencies
        self.db = dependencies.db
        self._registry = registry
        self._servers = servers
        self._display = display
        self._cache: LRUCache[int, Race] = LRUCache(_MOST_CACHED)

    async def recover(self, serves: Callable[[int], bool]) -> None:
        """Loads the races in progress. Their clocks stay stopped until the bot is connected."""
        for stored in await live.load_all(self.db):
            if serves(stored.race.guild_id):
                self._add(stored)

    async def start(
        self,
        guild_id: int,
        channel_id: int,
        starter_id: int,
        options: Options,
        minutes: int,
        rematch_of: int | None = None,
    ) -> Race:
        deal = await self._dependencies.packs.shuffled(guild_id, options, self._dependencies.rng)
        async with self.db.transaction() as tx:
            now = self._dependencies.now()
            race = await deals.add(tx, guild_id, options, deal, now, minutes=minutes)
            stored = StoredLiveRace(race, channel_id, 60 * minutes, rematch_of)
            await live.add(tx, stored, starter_id)
        self._add(stored)
        return race

    async def get(self, guild_id: int, race_id: int) -> Race:
        """Fast enough for every tap, but `ended` may be out of date. Ask `closes_at` instead."""
        race = self._cache.get(race_id) or await deals.load(self.db, guild_id, race_id)
        if race is None or race.guild_id != guild_id:
            raise UnknownMessage
        self._cache[race_id] = race
        return race

    async def closes_at(self, race: Race) -> float | None:
        """When its last card may be turned, or None if that has passed."""
        if race.day is None:
            running = self.live.get(race.id)
            return running.ends_at if running and running.open else None
        settings = await self._servers.get(race.guild_id)
        if settings.today(self._dependencies.now() - GRACE_SECONDS) > race.day:
            return None
        return settings.end_of(race.day) + GRACE_SECONDS

    async def enter(self, race: Race, person: Person) -> Attempt | None:
        """The member's attempt. If they have none and the race is open, it begins now."""
        user_id = person.id
        assert user_id is not None
        attempt = await attempts.find(self.db, race, user_id)
        if attempt or await self.closes_at(race) is None:
            return attempt

        async def add_attempt(tx: Transaction, key: TableKey) -> None:
            await attempts.add(tx, key.id, race, user_id, self._dependencies.now())

        game = apply(Game.seated(race.options, (person,), 0), await deals.order_of(self.db, race))
        with suppress(attempts.NotAdded):  # for example, their other device was faster
            await self._registry.deal(race.guild_id, None, game, PRIVATE, add_attempt)
        return await attempts.find(self.db, race, user_id)

    async def table(self, race: Race, attempt_id: int) -> Table | None:
        """An attempt's table, if a card may still be turned at it."""
        table = await self.closes_at(race) and await self._registry.get(attempt_id)
        return table if table and table.saved.kind.name == PRIVATE and not table.finished else None

    def note_progress(self, race: Race, table: Table) -> None:
        if running := self.live.get(race.id):
            running.note_progress(table)

    def _add(self, stored: StoredLiveRace) -> None:
        running = self.live[stored.race.id] = LiveRace(
            self._dependencies, self._registry, stored, self._display(stored), self._remove
        )
        self._dependencies.events.add(running, stored.race.guild_id, stored.channel_id)

    def _remove(self, race: Race) -> None:
        if running := self.live.pop(race.id, None):
            self._dependencies.events.remove(running, race.guild_id)
