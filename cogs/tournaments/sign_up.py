"""Opening a tournament, joining and leaving it, and beginning it."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.cog import Services, control
from bot.commands.pack_choice import every_pack
from bot.discord_ui import permissions, threads
from bot.discord_ui.board.refusals import require_posted
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post, button
from bot.discord_ui.server.channels import require_game_channel
from bot.game.options import Options
from bot.game.presets import PRESETS, preset_with
from bot.game.refusal import Refused
from bot.tables.requests import is_seated
from bot.tournaments.live import requests
from bot.tournaments.live.live import LiveTournament
from bot.tournaments.rules.state import TURN_SECONDS, Format
from cogs.tournaments.base import TournamentCog, tournament_here


class TournamentSignUp(TournamentCog):
    @app_commands.command()
    @app_commands.choices(preset=[Choice(name=name, value=name) for name in PRESETS])
    async def tournament(
        self,
        interaction: discord.Interaction,
        rounds: Range[int, 1, 7] = 3,
        seats: Range[int, 2, 6] = 4,
        minutes: Range[int, 2, 60] = 10,
        preset: str = "quick",
        pack: str | None = None,
    ) -> None:
        async with responding(interaction) as context:
            options = preset_with(preset, {}).changed({"turn_seconds": TURN_SECONDS})
            if pack is not None:
                options = await self._with_pack(context.guild_id, options, pack)
            await self._open(context, Format(rounds, seats, minutes, preset, options))

    @tournament.autocomplete("pack")
    async def suggest_pack(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await every_pack(self.services.packs, interaction.guild_id or 0, typed)

    @control("tournament_rematch")
    async def rematch(self, context: Context, tournament_id: str) -> None:
        """Opens a new sign-up. If someone else has done that already, it joins theirs."""
        live = self.services.tournaments.current(context.guild_id)
        if live and live.state.round == 0:
            await _join(context, live)
        else:
            earlier = await self.stored(context, tournament_id)
            options = await self.services.packs.fit(context.guild_id, earlier.format.options)
            await self._open(context, earlier.format._replace(options=options))

    @control("tournament_join", replies=True)
    async def join(self, context: Context, tournament_id: str) -> None:
        await _join(context, await self.live(context, tournament_id))

    @control("tournament_leave", replies=True)
    async def leave(self, context: Context, tournament_id: str) -> None:
        await _leave(context, await self.live(context, tournament_id))

    @control("tournament_begin")
    async def begin(self, context: Context, tournament_id: str) -> None:
        live = await self.live(context, tournament_id)
        requests.require_organiser(live, context.user_id, moderator=context.moderator)
        if why_blocked := _why_blocked(context):
            await context.reply(why_blocked)
        else:
            await requests.begin(live)

    async def _with_pack(self, guild_id: int, preset: Options, pack: str) -> Options:
        """A pack of pairs deals no more cards than the preset, so that the time is still enough."""
        options = preset.changed(await self.services.packs.resolved(guild_id, {"pack": pack}))
        if not options.has_suits:
            options = replace(options, pairs=min(options.pairs, preset.cards // 2))
        return await self.services.packs.fit(guild_id, options)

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
        await require_posted(context, services.tasks, opened.first_post, opened.give_up)
        await context.reply(words("tournament.opened"), brief=True)


async def join_here(services: Services, context: Context) -> bool:
    """Answers `/pelman join` if it is meant for a tournament. Returns whether it was."""
    if live := await tournament_here(services, context):
        await _join(context, live)
    return live is not None


async def leave_here(services: Services, context: Context) -> bool:
    """The same for `/pelman leave`, unless the caller has a seat there."""
    live = await tournament_here(services, context)
    table = await services.registry.at(context.channel_id)
    if live is None or (table and is_seated(table.saved.state, context.user_id)):
        return False
    await _leave(context, live)
    return True


async def _join(context: Context, live: LiveTournament) -> None:
    tournament = await requests.join(live, context.person)
    await context.reply(context.words("tournament.joined", round=tournament.round + 1), brief=True)


async def _leave(context: Context, live: LiveTournament) -> None:
    tournament = await requests.leave(live, context.user_id)
    table = tournament.table_of(tournament.player_of(context.user_id))
    if table and not table.results:
        await context.reply(context.words("tournament.left_in_play"))
    else:
        await context.reply(context.words("tournament.left"), brief=True)


def _why_blocked(context: Context) -> str:
    """The bot posts the tournament's message in the channel, and its tables in new threads."""
    words, interaction = context.words, context.interaction
    in_threads = permissions.why_blocked(words, interaction, in_new_thread=True)
    return in_threads or permissions.why_blocked(words, interaction)
