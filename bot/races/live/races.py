"""Starts races and duels, finds them, and gives each member their one board."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf

from cachetools import LRUCache

from bot.game.refusal import Refused, UnknownMessage
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.state import Game
from bot.races.live.dailies import Dailies
from bot.races.live.live_race import LiveRace, RaceDisplay
from bot.races.live.practices import Practices
from bot.races.live.uptime import Uptime
from bot.races.rules.racing import PRIVATE, PlaceSoFar, RaceKind
from bot.races.rules.streak import seconds_offline
from bot.races.store import attempts, deals, live, outages
from bot.races.store.live import StoredLiveRace
from bot.races.store.records import Attempt, Challenge, Race, Terms
from bot.store import invitations
from bot.store.database import Transaction
from bot.store.servers import Servers
from bot.store.tables import TableKey
from bot.tables.dependencies import Dependencies
from bot.tables.registry import Registry
from bot.tables.table import Table

_MOST_CACHED = 1000
# Between the updates of long races after a restart. They take a fifth of Discord's usual limit.
_UPDATE_GAP_SECONDS = 0.1


class Races:
    """Daily deals and practices are stored as races, but have no clock and so are not in `live`."""

    def __init__(
        self,
        dependencies: Dependencies,
        registry: Registry,
        servers: Servers,
        display: Callable[[StoredLiveRace], RaceDisplay],
    ) -> None:
        self.live: dict[int, LiveRace] = {}  # by id, oldest first
        self.dailies = Dailies(dependencies, servers)
        self.practices = Practices(dependencies, registry)
        self.uptime = Uptime(dependencies, self._saving_changed)
        self.finished: Counter[str] = Counter()  # boards since the start, by `RaceKind`
        self.db = dependencies.db
        self.servers = servers
        self.packs = dependencies.packs
        self._dependencies = dependencies
        self._registry = registry
        self._display = display
        self._cache: LRUCache[int, Race] = LRUCache(_MOST_CACHED)

    async def recover(self, serves: Callable[[int], bool]) -> None:
        """Loads the races in progress. Their clocks stay stopped until the bot is connected."""
        await self.uptime.load(serves)
        for stored in await live.load_all(self.db):
            if serves(stored.race.guild_id):
                self._add(await self._with_time_left(stored))

    async def start(
        self,
        guild_id: int,
        channel_id: int,
        starter: Person,
        terms: Terms,
        rematch_of: int | None = None,
    ) -> LiveRace:
        deal = await self.packs.shuffled(guild_id, terms.options, self._dependencies.rng)
        now, opponent_id, quiet = self._dependencies.now(), terms.opponent_id, False
        async with self.db.transaction() as tx:
            if starter.id and opponent_id:
                quiet = not await invitations.take_notification(
                    tx, guild_id, starter.id, opponent_id, now
                )
            race = await deals.add(tx, guild_id, terms, deal, now)
            stored = StoredLiveRace(race, channel_id, race.seconds, rematch_of)
            await live.add(tx, stored, Challenge(starter, opponent_id, quiet))
        return self._add(stored, is_new=True)

    def open_in(self, channel_id: int) -> list[LiveRace]:
        """Oldest first."""
        return [each for each in self.live.values() if each.open and each.channel_id == channel_id]

    async def get(self, guild_id: int, race_id: int) -> Race:
        """Fast enough for every tap, but `ended` may be out of date. Ask `closes_at` instead."""
        race = self._cache.get(race_id) or await deals.load(self.db, guild_id, race_id)
        if race is None or race.guild_id != guild_id:
            raise UnknownMessage
        self._cache[race_id] = race
        return race

    async def closes_at(self, race: Race) -> float | None:
        """When its last card may be turned, or None if that has passed."""
        if race.kind is RaceKind.DAILY:
            return await self.dailies.closes_at(race)
        if race.kind is RaceKind.PRACTICE:  # another process may have deleted it
            stored = await deals.load(self.db, race.guild_id, race.id)
            return inf if stored and not stored.ended else None
        running = self.live.get(race.id)
        return running.ends_at if running and running.open else None

    async def may_enter(self, race: Race, user_id: int) -> bool:
        if not race.duel:
            return True
        challenge = await live.challenge(self.db.read, race)
        return user_id in (challenge.starter.id, challenge.opponent_id)

    async def enter(self, race: Race, person: Person) -> Attempt | None:
        """The member's attempt. If they have none and the race is open, it begins now."""
        user_id = person.id
        assert user_id is not None
        attempt = await attempts.find(self.db, race, user_id)
        if attempt or race.kind is RaceKind.PRACTICE or await self.closes_at(race) is None:
            return attempt
        if not await self.may_enter(race, user_id):
            raise Refused("not_your_duel")

        async def add_attempt(tx: Transaction, key: TableKey) -> None:
            await attempts.add(tx, key.id, race, user_id, self._dependencies.now())

        deal = await deals.order_of(self.db, race)
        if race.options.has_server_pack:
            deal = await self.packs.corrected(race.guild_id, race.options.pack, deal)
        game = apply(Game.seated(race.options, (person,), 0), deal)
        # `NotAdded` if, for example, their other device was faster.
        with suppress(attempts.NotAdded), self.uptime.watching():
            await self._registry.deal(race.guild_id, None, game, PRIVATE, add_attempt)
        return await attempts.find(self.db, race, user_id)

    async def table(self, race: Race, attempt_id: int) -> Table | None:
        """An attempt's table, if a card may still be turned at it."""
        table = await self.closes_at(race) and await self._registry.get(attempt_id)
        return table if table and table.saved.kind.name == PRIVATE and not table.finished else None

    async def place(self, race: Race, pairs: int) -> PlaceSoFar | None:
        """The place so far of a racer who has taken so many pairs."""
        running = self.live.get(race.id)
        return await running.place(pairs) if running else None

    def note_progress(self, race: Race, table: Table) -> None:
        """Call it after each move."""
        if running := self.live.get(race.id):
            running.note_progress(table)

    async def _with_time_left(self, stored: StoredLiveRace) -> StoredLiveRace:
        """A race that lasts for days has used the time in which the bot was online."""
        race, stopped_at = stored.race, self.uptime.stopped_at
        if not (race.days and stored.seconds_left):
            return stored
        offline = await outages.since(self.db, race.guild_id, race.started_at)
        used = max(0, stopped_at - race.started_at)
        used -= seconds_offline(offline, race.started_at, stopped_at)
        return replace(stored, seconds_left=max(0, race.seconds - used))

    def _add(self, stored: StoredLiveRace, *, is_new: bool = False) -> LiveRace:
        running = self.live[stored.race.id] = LiveRace(
            self._dependencies,
            self._registry,
            self.uptime,
            stored,
            self._display(stored),
            self._remove,
            0 if is_new else len(self.live) * _UPDATE_GAP_SECONDS,
        )
        self._dependencies.events.add(running, stored.race.guild_id, stored.channel_id)
        return running

    def _remove(self, race: Race) -> None:
        if running := self.live.pop(race.id, None):
            self._dependencies.events.remove(running, race.guild_id)

    def _saving_changed(self) -> None:
        for running in self.live.values():
            running.saving_changed()
