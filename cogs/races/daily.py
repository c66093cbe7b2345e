"""`/pelman daily`, sharing a result, and what is announced each day."""

import logging
from datetime import date

import discord
from discord import app_commands

from bot.commands.cog import PelmanCog, control
from bot.discord_ui.board.live_message import LiveMessage
from bot.discord_ui.board.refusals import display_errors
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post
from bot.discord_ui.server.channels import require_solo_channel
from bot.discord_ui.server.jobs import job
from bot.game.refusal import Refused
from bot.live.errors import CannotPost, Gone, Unreachable
from bot.races.live.dailies import END_OF_DAY, INVITATION
from bot.races.messages import buttons
from bot.races.messages.own_result import ResultMessages
from bot.races.messages.private_board import open_board
from bot.races.rules.racing import PLACES_IN_BRIEF
from bot.races.store import attempts, standings, streaks
from bot.races.text.private import shared_text
from bot.races.text.public import day_result_text
from bot.store.messages import MessageIds, MessageKey

log = logging.getLogger(__name__)


class DailyCommand(PelmanCog):
    @app_commands.command()
    async def daily(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            await self.play(context)

    @control("daily", replies=True)
    async def play(self, context: Context) -> None:
        require_solo_channel(await self.services.servers.get(context.guild_id), context.interaction)
        races = self.services.races
        with races.uptime.watching():
            race = await races.dailies.for_member(context.guild_id, context.user_id)
        await open_board(races, context, race)

    @control("share")
    async def share(self, context: Context, race_id: str) -> None:
        services, interaction = self.services, context.interaction
        require_solo_channel(await services.servers.get(context.guild_id), interaction)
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
        messages = ResultMessages(services.races, race, context.user_id, context.words)
        first_time = await attempts.set_shared(services.db, attempt, True)
        await context.update(await messages.result())
        if not first_time:
            return
        text = shared_text(words, race, attempt, attempt.finish)
        try:
            with display_errors():
                await Post(text, [buttons.play_button(words)]).send(interaction.followup.send)
        except (CannotPost, Gone, Unreachable) as error:
            await attempts.set_shared(services.db, attempt, False)  # so that they can try again
            await context.update(await messages.result())
            why = error.refusal if isinstance(error, CannotPost) else Refused("share_lost")
            await context.reply(context.words("daily.not_shared", why=context.words.refusal(why)))

    @job(END_OF_DAY)
    async def end_day(self, guild_id: int, day: str) -> list[Post]:
        db, ended = self.services.db, date.fromisoformat(day)
        race = await self.services.races.dailies.end(guild_id, ended)
        if not (race and (await self.services.servers.get(guild_id)).announcements):
            return []
        page = await standings.page(db, race, size=PLACES_IN_BRIEF)
        if not page.players:
            return []
        words = (await self.services.styles.of(guild_id)).words
        makers = [buttons.play_button, buttons.review_button, buttons.practice_button]
        if page.paging.pages > 1:
            makers.append(buttons.standings_button)
        text = day_result_text(words, page, await streaks.of_server(db, guild_id, ended))
        return [Post(text, buttons.in_rows([make(words, race) for make in makers]))]

    @job(INVITATION)
    async def invite(self, guild_id: int, last_played: str) -> list[Post]:
        """It posts by itself, because each invitation takes the place of the one before."""
        dailies, since = self.services.races.dailies, date.fromisoformat(last_played)
        channel_id = (await self.services.servers.get(guild_id)).announcements
        if channel_id and await dailies.should_invite(guild_id, since):
            await self._post_invitation(guild_id, channel_id)
            await dailies.invite_tomorrow(guild_id, since)
        return []

    async def _post_invitation(self, guild_id: int, channel_id: int) -> None:
        services, key = self.services, MessageKey("servers", guild_id, "daily_invitation")
        message = await LiveMessage(services.client, services.db, key, guild_id, channel_id).load()
        if message.ids.channel_id != channel_id:
            message.ids = MessageIds()
        words = (await services.styles.of(guild_id)).words
        post = Post(words("daily.invitation"), [buttons.play_button(words)])
        try:
            await message.put(post, at_bottom=True)
        except (Gone, CannotPost) as error:
            log.warning("Server %d refused the invitation to the daily deal: %r", guild_id, error)
