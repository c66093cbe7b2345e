"""Gives a member a practice board. They have at most one open in a server."""

from dataclasses import replace

from bot.game.actions import Stop
from bot.game.options import Options
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.state import Game
from bot.live.locks import Locks
from bot.races.rules.equal_luck import par
from bot.races.rules.racing import PRIVATE
from bot.races.store import attempts, practices
from bot.races.store.records import Race
from bot.store.database import Transaction
from bot.store.tables import TableKey
from bot.tables.dependencies import Dependencies
from bot.tables.registry import Registry


class Practices:
    def __init__(self, dependencies: Dependencies, registry: Registry) -> None:
        self._dependencies = dependencies
        self._db = dependencies.db
        self._registry = registry
        self._locks = Locks()

    async def open_one(self, guild_id: int, user_id: int) -> Race | None:
        latest = await practices.latest(self._db, guild_id, user_id)
        return latest if latest and not latest.ended else None

    async def start(self, guild_id: int, person: Person, options: Options) -> Race:
        """Takes the place of the open one, unless that is the same and has not been touched."""
        assert person.id is not None
        who = guild_id, person.id
        async with self._locks[who]:
            earlier = await self.open_one(*who)
            attempt = earlier and await attempts.find(self._db, earlier, person.id)
            table = attempt and await self._registry.get(attempt.id)
            if earlier and table and earlier.options == options and table.saved.game.step == 1:
                return earlier
            game = await self._dealt(guild_id, person, options)
            if table and not table.finished:  # so that its message becomes its result
                async with table.lock() as saved:
                    await saved.play(Stop())

            async def add_practice(tx: Transaction, key: TableKey) -> None:
                turns = par(game.deal.cards, options.matching)
                await practices.add(tx, key.id, who, options, turns, self._dependencies.now())

            await self._registry.deal(guild_id, None, game, PRIVATE, add_practice)
            practice = await practices.latest(self._db, *who)
        assert practice is not None
        return practice

    async def _dealt(self, guild_id: int, person: Person, options: Options) -> Game:
        dependencies = self._dependencies
        deal = await dependencies.packs.shuffled(
            guild_id, options, dependencies.rng, member=person.id
        )
        return apply(Game.seated(options, (person,), 0), replace(deal, in_order=True))
