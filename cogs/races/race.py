"""`/pelman race`, and the `Play` and `Rematch` buttons of its message."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.cog import PelmanCog, Services, control
from bot.commands.invitations import challenging, invited_id
from bot.commands.pack_choice import chosen_options, fitted, pack_suggestions
from bot.discord_ui import permissions
from bot.discord_ui.board.refusals import require_posted
from bot.discord_ui.context import Context, responding
from bot.discord_ui.server.channels import require_game_channel
from bot.game.refusal import Refused
from bot.live.locks import Locks
from bot.races.messages.private_board import open_board
from bot.races.messages.public_posts import show_missing_result
from bot.races.rules.racing import DEFAULT_MINUTES, DUEL_DAYS
from bot.races.store import attempts, standings
from bot.races.store.records import Race, Terms


class RaceCommand(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._rematch_locks = Locks()

    @app_commands.command()
    async def race(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        minutes: Range[int, 1, 30] | None = None,
        days: Range[int, 1, 7] | None = None,
        pack: str | None = None,
        pairs: Range[int, 4, 12] | None = None,
    ) -> None:
        async with responding(interaction) as context:
            services, guild_id = self.services, context.guild_id
            race = None if context.options else await self._running_here(context)
            if race is None:
                if minutes and days:
                    raise Refused("minutes_or_days")
                if not (minutes or days):
                    minutes, days = (None, DUEL_DAYS) if opponent else (DEFAULT_MINUTES, None)
                settings = await services.servers.get(guild_id)
                options = await chosen_options(services.packs, guild_id, settings, pack, pairs)
                opponent_id = await _opponent_id(context, opponent) if opponent else None
                race = await self._start(context, Terms(options, minutes, days, opponent_id))
            if race:
                await open_board(services.races, context, race)

    @race.autocomplete("pack")
    async def suggest_pack(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await pack_suggestions(self.services.packs, interaction.guild_id or 0, typed)

    @control("race", replies=True)
    async def play(self, context: Context, race_id: str) -> None:
        services = self.services
        race = await services.races.get(context.guild_id, int(race_id))
        await show_missing_result(services.db, services.styles, context, race)
        await open_board(services.races, context, race)

    @control("race_again", replies=True)
    async def rematch(self, context: Context, race_id: str) -> None:
        """The first to press it starts a race. Everyone who presses it gets a board in that one."""
        races = self.services.races
        old = await races.get(context.guild_id, int(race_id))
        async with self._rematch_locks[old.id]:
            running = (each for each in races.live.values() if each.open)
            race = next((each.race for each in running if each.rematch_of == old.id), None)
            race = race or await self._start(context, await self._terms_of(context, old), old.id)
        if race:
            await open_board(races, context, race)

    async def _terms_of(self, context: Context, old: Race) -> Terms:
        options = await fitted(self.services.packs, context.guild_id, old.options)
        terms = Terms(options, old.minutes, old.days)
        if not old.duel:
            return terms
        players = {
            each.attempt.person.id for each in (await standings.page(self.services.db, old)).entries
        }
        if context.user_id not in players:
            raise Refused("not_your_duel")
        if (opponent_id := next(iter(players - {context.user_id}), None)) is None:
            raise Refused("duel_opponent_gone")
        return replace(terms, opponent_id=opponent_id)

    async def _start(
        self, context: Context, terms: Terms, rematch_of: int | None = None
    ) -> Race | None:
        """The new race, or None if the caller has been told which permission the bot lacks."""
        services, guild_id = self.services, context.guild_id
        require_game_channel(await services.servers.get(guild_id), context.interaction)
        if why_blocked := permissions.why_blocked(context.words, context.interaction):
            await context.reply(why_blocked)
            return None
        async with challenging(services, context, [terms.opponent_id] if terms.opponent_id else []):
            running = await services.races.start(
                guild_id, context.channel_id, context.person, terms, rematch_of
            )
        await require_posted(context, services.tasks, running.first_post, running.give_up)
        return running.race

    async def _running_here(self, context: Context) -> Race | None:
        """The newest race in this channel that the caller may play. One to finish comes first."""
        races, best = self.services.races, {}
        for each in races.open_in(context.channel_id):
            if await races.may_enter(each.race, context.user_id):
                attempt = await attempts.find(races.db, each.race, context.user_id)
                if attempt is None:
                    best["new"] = each.race
                elif attempt.person.id:
                    best["over" if attempt.over else "begun"] = each.race
        return best.get("begun") or best.get("new") or best.get("over")


async def _opponent_id(context: Context, opponent: discord.User | discord.Member) -> int:
    if opponent.bot or opponent.id == context.user_id:
        raise Refused("duel_needs_member")
    return await invited_id(context, opponent)
