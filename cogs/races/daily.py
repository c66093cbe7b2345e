"""`/pelman daily`, sharing a result, and the announcement of a day's results."""

from datetime import date

import discord
from discord import app_commands

from bot.commands.cog import PelmanCog, control
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post
from bot.discord_ui.server.channels import require_game_channel
from bot.discord_ui.server.jobs import job
from bot.game.refusal import Refused
from bot.races.live.dailies import END_OF_DAY
from bot.races.messages.buttons import play_button, standings_button
from bot.races.messages.entry import messages_for, open_board
from bot.races.store import attempts, standings
from bot.races.text.public import day_result_text
from bot.races.text.results import shared_text


class DailyCommand(PelmanCog):
    @app_commands.command()
    async def daily(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            require_game_channel(await self.services.servers.get(context.guild_id), interaction)
            await self.play(context)

    @control("daily")
    async def play(self, context: Context) -> None:
        """This works outside the `channels` setting, because announcements may be posted there."""
        race = await self.services.races.dailies.for_member(context.guild_id, context.user_id)
        await open_board(self.services.races, context, race)

    @control("share")
    async def share(self, context: Context, race_id: str) -> None:
        services, interaction = self.services, context.interaction
        require_game_channel(await services.servers.get(context.guild_id), interaction)
        in_thread, granted = (
            isinstance(interaction.channel, discord.Thread),
            interaction.permissions,
        )
        if not (granted.send_messages_in_threads if in_thread else granted.send_messages):
            raise Refused("may_not_share")
        race = await services.races.get(context.guild_id, int(race_id))
        attempt = await attempts.find(services.db, race, context.user_id)
        if not (attempt and attempt.finish and attempt.person.id):
            raise Refused("stale")
        words = (await services.styles.of(context.guild_id)).words
        first_time = await attempts.set_shared(services.db, attempt, True)
        await context.update(await messages_for(services.races, context, race).result())
        if not first_time:
            return
        post = Post(shared_text(words, race, attempt, attempt.finish), [play_button(words, race)])
        try:
            await interaction.followup.send(**post.as_new())
        except NETWORK_ERRORS:  # so that they can press it again
            await attempts.set_shared(services.db, attempt, False)
            await context.update(await messages_for(services.races, context, race).result())

    @job(END_OF_DAY)
    async def end_day(self, guild_id: int, day: str) -> list[Post]:
        race = await self.services.races.dailies.end(guild_id, date.fromisoformat(day))
        page = race and await standings.page(self.services.db, race)
        if not (page and page.players):
            return []
        words = (await self.services.styles.of(guild_id)).words
        controls = [play_button(words, page.race)]
        if page.paging.pages > 1:
            controls.append(standings_button(words, page.race))
        return [Post(day_result_text(words, page), controls)]
