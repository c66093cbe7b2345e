"""Starts each server's `party_time` party once, with five minutes' notice."""

import asyncio
import logging
from functools import partial

import discord
from discord.ext import commands

from bot.commands.cog import PelmanCog, Services
from bot.commands.pack_choice import chosen_options
from bot.discord_ui import threads
from bot.discord_ui.board import thread_offer
from bot.discord_ui.connection import clock
from bot.game.refusal import Refused
from bot.live.timers import RepeatingTask
from bot.party.live.live_party import LATEST_START_SECONDS
from bot.party.rules.facts import Opening, Terms
from bot.party.store import schedules
from bot.party.store.schedules import Next
from bot.store.database import StoreError, Transaction
from bot.store.servers import ServerSettings, settings_of
from bot.text.schedules import next_party

log = logging.getLogger(__name__)

_NOTICE_SECONDS = 5 * 60
_LEAST_NOTICE_SECONDS = 60  # when the bot was away at the time for the notice
_CHECK_SECONDS = 15 * 60
_AFTER_ERROR_SECONDS = 30


class ScheduledParties(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._checking = RepeatingTask(services.tasks, self._start_those_due)

    async def cog_unload(self) -> None:
        self._checking.stop()

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_jobs_due")  # which a change of the settings also causes
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def check(self, _: discord.Guild | None = None) -> None:
        self._checking.run_now()

    async def _start_those_due(self) -> float:
        """Returns the seconds until the next notice."""
        services, now = self.services, clock.now()
        try:
            coming = await schedules.before(services.db, now + _NOTICE_SECONDS + _CHECK_SECONDS)
            waits = {each: each.at - _NOTICE_SECONDS - now for each in coming}
            due = [each for each, wait in waits.items() if wait < 1 and self._is_up(each.guild_id)]
            await asyncio.gather(*map(self._start, due))
        except StoreError:
            return _AFTER_ERROR_SECONDS
        wait = min((wait for wait in waits.values() if wait >= 1), default=_CHECK_SECONDS)
        return wait - (clock.now() - now)

    def _is_up(self, guild_id: int) -> bool:
        guild = self.services.client.get_guild(guild_id)
        return guild is not None and not guild.unavailable

    async def _start(self, due: Next) -> None:
        services, guild_id = self.services, due.guild_id
        settings, schedule_next = await services.servers.get(guild_id), partial(_after, due)
        running = any(each.starter is None for each in services.parties.in_server(guild_id))
        if clock.now() <= due.at + LATEST_START_SECONDS and not (due.paused or running):
            try:
                await self._open(due, settings)
                return
            except StoreError:
                raise
            except Refused as refused:
                log.warning("Server %d had no scheduled party: %s", guild_id, refused.reason)
        async with services.db.transaction() as tx:
            await schedule_next(tx)

    async def _open(self, due: Next, settings: ServerSettings) -> None:
        services, guild = self.services, self.services.client.get_guild(due.guild_id)
        channel = guild and guild.get_channel(settings.announcements or 0)
        if not channel:
            raise Refused("cannot_post")
        options = await chosen_options(services.packs, due.guild_id, settings, None, None)
        starts_at = max(due.at, clock.now() + _LEAST_NOTICE_SECONDS)
        opening = Opening(due.guild_id, channel.id, None, starts_at, Terms(str(options.pack)))
        start = partial(services.parties.start, options=options, also_save=partial(_after, due))
        try:
            await start(opening)
        except Refused as refused:
            if refused.reason not in thread_offer.IN_USE:
                raise
            title = (await services.styles.of(due.guild_id)).words("party.thread_name")
            thread = await threads.create_promptly(services.tasks, channel, title)
            await start(opening._replace(channel_id=thread.id))


async def _after(due: Next, tx: Transaction) -> None:
    """Schedules the party that follows `due`."""
    settings = await settings_of(tx, due.guild_id)
    await schedules.set_next(tx, due.guild_id, next_party(settings, max(due.at, clock.now())))
