"""Each server's deal of the day, which is made when its first player asks for it."""

from dataclasses import replace
from datetime import date, timedelta
from math import ceil

from bot.game.dealing import shuffled
from bot.races.rules.racing import GRACE_SECONDS, MOST_INVITATIONS, race_options
from bot.races.store import attempts, deals
from bot.races.store.records import Race, Terms
from bot.store import jobs
from bot.store.servers import Servers
from bot.tables.dependencies import Dependencies

# Kinds of job
END_OF_DAY = "daily"  # its subject is the day
INVITATION = "daily_invitation"  # its subject is the day after which nobody may have played

_ONE_DAY = timedelta(days=1)


class Dailies:
    def __init__(self, dependencies: Dependencies, servers: Servers) -> None:
        self._dependencies = dependencies
        self._db = dependencies.db
        self._servers = servers
        self._kept_open: dict[int, float] = {}  # by id, for a `Race` that was read before a change

    async def for_member(self, guild_id: int, user_id: int) -> Race:
        """Today's deal, unless the member has an earlier board that may still be finished.

        If a change of zone has ended a day early, its deal is offered for as long as it was to be.
        """
        today = await self._today(guild_id)
        for race in await deals.open_dailies(self._db, guild_id):
            if race.day == today:
                return race
            if closes_at := await self.closes_at(race):
                attempt = await attempts.find(self._db, race, user_id)
                if attempt is None and self._dependencies.now() < closes_at - GRACE_SECONDS:
                    return race
                if attempt and attempt.person.id and not attempt.over:
                    return race
        return await deals.daily(self._db, guild_id, today) or await self._deal(guild_id, today)

    async def closes_at(self, race: Race) -> float | None:
        """When its last card may be turned, or None if that has passed."""
        assert race.day is not None
        settings = await self._servers.get(race.guild_id)
        by_zone = settings.end_of(race.day) + GRACE_SECONDS
        closes_at = max(by_zone, race.open_until, self._kept_open.get(race.id, 0))
        return closes_at if closes_at > self._dependencies.now() and not race.ended else None

    async def next_deal_at(self, race: Race) -> float | None:
        """When the deal after this one begins, or None if it has."""
        assert race.day is not None
        settings = await self._servers.get(race.guild_id)
        return settings.end_of(race.day) if await self._today(race.guild_id) <= race.day else None

    async def keep_deadlines(self, guild_id: int) -> None:
        """Call it before a server's time zone changes, so that no open board loses time."""
        for race in await deals.open_dailies(self._db, guild_id):
            if closes_at := await self.closes_at(race):
                await deals.keep_open(self._db, race, closes_at)
                self._kept_open[race.id] = closes_at

    async def end(self, guild_id: int, day: date) -> Race | None:
        """Makes a day's results final, unless it is open. It is safe to repeat.

        Returns its race when its results are to be posted. Until then, it schedules itself again.
        """
        race = await deals.daily(self._db, guild_id, day)
        if race is None:
            return None
        if closes_at := await self.closes_at(race):
            await self._end_later(race, day, closes_at)
            return None
        async with self._db.transaction() as tx:
            await deals.end(tx, race)
        await attempts.delete_boards(self._db, race)
        self._kept_open.pop(race.id, None)
        await self.invite_tomorrow(guild_id, day)
        post_at = (await self._servers.get(guild_id)).daily_post_after(day)
        if self._dependencies.now() < post_at:
            await self._end_later(race, day, post_at)
            return None
        return replace(race, ended=True)

    async def start_invitations(self, guild_id: int, *, at_once: bool) -> None:
        """Call it when `announcements` has been set. `at_once` does not wait for the day to end."""
        yesterday = await self._today(guild_id) - _ONE_DAY
        if not at_once:
            await self.invite_tomorrow(guild_id, yesterday)
            return
        async with self._db.transaction() as tx:
            await jobs.cancel(tx, guild_id, INVITATION)
            await jobs.schedule(tx, guild_id, INVITATION, yesterday.isoformat())

    async def should_invite(self, guild_id: int, since: date) -> bool:
        """Whether nobody has played from after `since` until today, and that is not too long."""
        today = await self._today(guild_id)
        quiet_days = (today - since).days - 1
        played = await deals.has_daily_between(self._db, guild_id, since, today)
        return not played and quiet_days <= MOST_INVITATIONS

    async def invite_tomorrow(self, guild_id: int, since: date) -> None:
        """Replaces the invitation that is waiting. Nobody is known to have played after `since`."""
        settings, today = await self._servers.get(guild_id), await self._today(guild_id)
        if settings.announcements and (today - since).days <= MOST_INVITATIONS:
            async with self._db.transaction() as tx:
                await jobs.cancel(tx, guild_id, INVITATION)
                delay = round(settings.daily_post_after(today) - settings.end_of(today))
                await jobs.schedule(
                    tx, guild_id, INVITATION, since.isoformat(), after=today, delay=delay
                )

    async def _today(self, guild_id: int) -> date:
        return (await self._servers.get(guild_id)).today(self._dependencies.now())

    async def _end_later(self, race: Race, day: date, closes_at: float) -> None:
        """A job waits for the end of a date, and a change of zone may have ended `day` early."""
        settings = await self._servers.get(race.guild_id)
        after = max(day, date.fromisoformat(settings.earliest_date))
        delay = ceil(closes_at - settings.end_of(after))
        async with self._db.transaction() as tx:
            await jobs.schedule(
                tx, race.guild_id, END_OF_DAY, day.isoformat(), after=after, delay=delay
            )

    async def _deal(self, guild_id: int, day: date) -> Race:
        settings, options = await self._servers.get(guild_id), race_options()
        async with self._db.transaction() as tx:
            await jobs.schedule(
                tx, guild_id, END_OF_DAY, day.isoformat(), after=day, delay=GRACE_SECONDS
            )
            return await deals.add(
                tx,
                guild_id,
                Terms(options),
                shuffled(options, self._dependencies.rng),
                self._dependencies.now(),
                day=day,
                next_day_ends_at=settings.end_of(day + _ONE_DAY),
            )
