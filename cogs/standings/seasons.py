"""`/pelman-admin season`, monthly seasons, and the champions' announcement and role."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord import app_commands

from bot.commands.cog import ADMINS, PelmanCog, control
from bot.discord_ui.connection import clock
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post, button
from bot.discord_ui.server.jobs import job, run_due_jobs
from bot.discord_ui.server.roles import is_unsafe_prize
from bot.game.refusal import Refused
from bot.standings.messages.champion_role import move_role, why_not_given
from bot.standings.messages.seasons import announcement, crowned, leaders, listing_of
from bot.standings.store import leaderboards, seasons
from bot.standings.store.leaderboards import Entry, Listing
from bot.standings.store.seasons import Season
from bot.standings.text.season import closing_text, question_text, successors_text


class Seasons(PelmanCog):
    group = ADMINS

    @app_commands.command()
    async def season(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            context.require_admin()
            db, words = self.services.db, context.words
            listing = await self._open_season(context.guild_id)
            page = await leaderboards.page(db, listing, 1, 0)
            if not page.entries:
                raise Refused("empty_season", season=listing.period)
            found = await self._would_win(context, listing)
            danger = discord.ButtonStyle.danger
            buttons = [
                button(words("season.button.close"), "close_season", listing.period, style=danger),
                button(words("season.button.not_now"), "keep_season"),
            ]
            await context.reply(Post(question_text(words, page, found), buttons if found else ()))

    @control("keep_season")
    async def keep(self, context: Context) -> None:
        await context.update(context.words("season.kept"))

    @control("close_season")
    async def close(self, context: Context, number: str) -> None:
        """The button names its season, so a second press or an old message closes no other."""
        context.require_admin()
        db, guild = self.services.db, self._guild(context.guild_id)
        listing = await self._open_season(guild.id)
        if listing.period != number:
            raise Refused("season_closed", season=number)
        if not await self._would_win(context, listing):
            raise Refused("no_champion", season=number, ranking=listing.ranking)
        await seasons.close(db, guild.id, int(number), context.person, clock.now())
        run_due_jobs(self.services.client)
        await context.update(context.words("season.done", season=number))

        settings = await self.services.servers.get(guild.id)
        if is_unsafe_prize(guild, settings):
            context.warning = context.words("role.unsafe")
        elif settings.champion_role:
            context.warning = why_not_given(context.words, guild, settings.champion_role)
        if settings.announcements != context.channel_id:  # there, the job posts it
            with _asking_discord():
                season = await crowned(db, guild, int(number))
            picture = context.interaction.app_permissions.attach_files
            for post in await self._closing_posts(guild.id, season, picture=picture):
                await context.reply(post, public=True)

    @job(seasons.END_MONTH)
    async def end_month(self, guild_id: int, _: str) -> list[Post]:
        await seasons.catch_up(self.services.db, guild_id, clock.now())
        return []

    @job(seasons.MOVE_ROLE)
    async def update_role(self, guild_id: int, _: str) -> list[Post]:
        settings = await self.services.servers.get(guild_id)
        if guild := self.services.client.get_guild(guild_id):
            await move_role(self.services.db, guild, settings)
        return []

    @job(seasons.ANNOUNCE_CHAMPIONS)
    async def announce_champions(self, guild_id: int, number: str) -> list[Post]:
        season = await crowned(self.services.db, self._guild(guild_id), int(number))
        return await self._closing_posts(guild_id, season, picture=await self._announces(guild_id))

    @job(seasons.ANNOUNCE_SUCCESSORS)
    async def announce_successors(self, guild_id: int, number: str) -> list[Post]:
        db, words = self.services.db, (await self.services.styles.of(guild_id)).words
        season = await crowned(db, self._guild(guild_id), int(number))
        if not season.champions:
            return []
        text, picture = successors_text(words, season), await self._announces(guild_id)
        return await announcement(db, words, guild_id, season, text, picture=picture)

    async def _closing_posts(self, guild_id: int, season: Season, *, picture: bool) -> list[Post]:
        db, words = self.services.db, (await self.services.styles.of(guild_id)).words
        champion = next(iter(season.champions), 0)
        entry = await leaderboards.entry_of(db, listing_of(guild_id, season), champion)
        text = closing_text(words, season, entry)
        return await announcement(db, words, guild_id, season, text, picture=picture)

    async def _open_season(self, guild_id: int) -> Listing:
        """The leaderboard that decides it. A monthly season that is due is closed first."""
        db, settings = self.services.db, await self.services.servers.get(guild_id)
        await seasons.catch_up(db, guild_id, clock.now())
        run_due_jobs(self.services.client)
        number = await seasons.current(db, guild_id)
        ranking = await seasons.deciding(db.read, guild_id, number, settings)
        return Listing(guild_id, ranking, str(number))

    async def _would_win(self, context: Context, listing: Listing) -> list[Entry]:
        """The champions, if the caller closes the open season now."""
        db, guild = self.services.db, self._guild(context.guild_id)
        act = await seasons.closing_act(db.read, guild.id, int(listing.period), context.person)
        with _asking_discord():
            return await leaders(db, guild, listing, act)

    async def _announces(self, guild_id: int) -> bool:
        """Without an announcements channel a job's messages go nowhere, and need no picture."""
        return (await self.services.servers.get(guild_id)).announcements is not None

    def _guild(self, guild_id: int) -> discord.Guild:
        guild = self.services.client.get_guild(guild_id)
        if guild is None:
            raise Refused("server_unavailable")
        return guild


@contextmanager
def _asking_discord() -> Iterator[None]:
    try:
        yield
    except NETWORK_ERRORS as error:
        raise Refused("members_unknown") from error
