"""Opening a tournament, joining and leaving it, and beginning it."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.cog import PelmanCog, control
from bot.discord_ui import permissions, threads
from bot.discord_ui.board.refusals import require_posted
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post, button
from bot.discord_ui.server.channels import require_game_channel
from bot.game.presets import PRESETS, preset_with
from bot.game.refusal import Refused
from bot.tournaments.live import requests
from bot.tournaments.rules.state import TURN_SECONDS, Format
from bot.tournaments.store import state as store


class TournamentSignUp(PelmanCog):
    @app_commands.command()
    @app_commands.choices(preset=[Choice(name=name, value=name) for name in PRESETS])
    async def tournament(
        self,
        interaction: discord.Interaction,
        rounds: Range[int, 1, 7] = 3,
        seats: Range[int, 2, 6] = 4,
        minutes: Range[int, 2, 60] = 10,
        preset: str = "quick",
    ) -> None:
        async with responding(interaction) as context:
            options = preset_with(preset, {}).changed({"turn_seconds": TURN_SECONDS})
            await self._open(context, Format(rounds, seats, minutes, preset, options))

    @control("tournament_rematch")
    async def rematch(self, context: Context, tournament_id: str) -> None:
        """Opens a new sign-up. If someone else has done that already, it joins theirs."""
        live = self.services.tournaments.current(context.guild_id)
        if live and live.state.round == 0:
            await self.join(context, str(live.state.id))
        else:
            earlier = await store.load(self.services.db, int(tournament_id))
            await self._open(context, earlier.format)

    @control("tournament_join")
    async def join(self, context: Context, tournament_id: str) -> None:
        live = self.services.tournaments.require(context.guild_id, int(tournament_id))
        tournament = await requests.join(live, context.person)
        text = context.words("tournament.joined", round=tournament.round + 1)
        await context.reply(text, brief=True)

    @control("tournament_leave")
    async def leave(self, context: Context, tournament_id: str) -> None:
        live = self.services.tournaments.require(context.guild_id, int(tournament_id))
        tournament = await requests.leave(live, context.user_id)
        table = tournament.table_of(tournament.player_of(context.user_id))
        if table and not table.results:
            await context.reply(context.words("tournament.left_in_play"))
        else:
            await context.reply(context.words("tournament.left"), brief=True)

    @control("tournament_begin")
    async def begin(self, context: Context, tournament_id: str) -> None:
        live = self.services.tournaments.require(context.guild_id, int(tournament_id))
        requests.require_organiser(live, context.user_id, moderator=context.moderator)
        if why_blocked := _why_blocked(context):
            await context.reply(why_blocked)
        else:
            await requests.begin(live, context.user_id, moderator=context.moderator)

    async def _open(self, context: Context, format: Format) -> None:
        services, words = self.services, context.words
        if not context.moderator:
            raise Refused("tournament.moderators")
        if live := services.tournaments.current(context.guild_id):
            text = f"{words('refused.tournament.one_at_a_time')} <#{live.state.channel_id}>"
            manage = button(words("button.manage"), "tournament_manage", live.state.id)
            await context.reply(Post(text, [manage]))
            return
        require_game_channel(await services.servers.get(context.guild_id), context.interaction)
        if not threads.can_hold_threads(context.interaction.channel):
            raise Refused("tournament.channel")
        if why_blocked := _why_blocked(context):
            await context.reply(why_blocked)
            return
        opened = await services.tournaments.open(
            context.guild_id, context.channel_id, context.user_id, format
        )
        await require_posted(context, services.displays.tasks, opened.first_post, opened.give_up)
        await context.reply(words("tournament.opened"), brief=True)


def _why_blocked(context: Context) -> str:
    """The bot posts the tournament's message in the channel, and its tables in new threads."""
    words, interaction = context.words, context.interaction
    in_threads = permissions.why_blocked(words, interaction, in_new_thread=True)
    return in_threads or permissions.why_blocked(words, interaction)
