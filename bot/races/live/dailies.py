"""Each server's deal of the day, which is made when its first player asks for it."""

from dataclasses import replace
from datetime import date, timedelta

from bot.game.dealing import shuffled
from bot.races.rules.racing import GRACE_SECONDS, race_options
from bot.races.store import attempts, deals
from bot.races.store.records import Race
from bot.store import jobs
from bot.store.servers import Servers
from bot.tables.dependencies import Dependencies

END_OF_DAY = "daily"  # the kind of job


class Dailies:
    def __init__(self, dependencies: Dependencies, servers: Servers) -> None:
        self._dependencies = dependencies
        self._db = dependencies.db
        self._servers = servers

    async def for_member(self, guild_id: int, user_id: int) -> Race:
        """Today's deal, unless the member has a board from yesterday that may still be finished."""
        settings, now = await self._servers.get(guild_id), self._dependencies.now()
        today, earliest = settings.today(now), settings.today(now - GRACE_SECONDS)
        if earliest < today and (race := await deals.daily(self._db, guild_id, earliest)):
            attempt = await attempts.find(self._db, race, user_id)
            if attempt and attempt.person.id and not (attempt.finish or race.ended):
                return race
        return await deals.daily(self._db, guild_id, today) or await self._deal(guild_id, today)

    async def end(self, guild_id: int, day: date) -> Race | None:
        """Makes a day's results final. It is safe to repeat."""
        race = await deals.daily(self._db, guild_id, day)
        if race is None:
            return None
        async with self._db.transaction() as tx:
            await deals.end(tx, race)
        await attempts.delete_boards(self._db, race)
        return replace(race, ended=True)

    async def _deal(self, guild_id: int, day: date) -> Race:
        settings, options = await self._servers.get(guild_id), race_options()
        async with self._db.transaction() as tx:
            await jobs.schedule(
                tx, guild_id, END_OF_DAY, day.isoformat(), after=day, delay=GRACE_SECONDS
            )
            return await deals.add(
                tx,
                guild_id,
                options,
                shuffled(options, self._dependencies.rng),
                self._dependencies.now(),
                day=day,
                next_day_ends_at=settings.end_of(day + timedelta(days=1)),
            )
