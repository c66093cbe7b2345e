"""`/pelman race`, and the `Play` and `Rematch` buttons of its message."""

import asyncio
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.cog import PelmanCog, Services, control
from bot.discord_ui import permissions
from bot.discord_ui.board.refusals import require_posted
from bot.discord_ui.context import Context, responding
from bot.discord_ui.packs import suggestions
from bot.discord_ui.server.channels import require_game_channel
from bot.game.options import Options
from bot.game.packs import Pack
from bot.game.refusal import Refused
from bot.races.messages.entry import open_board
from bot.races.rules.racing import DEFAULT_MINUTES, race_options
from bot.races.store import attempts
from bot.races.store.records import Race


class RaceCommand(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._rematch_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @app_commands.command()
    async def race(
        self,
        interaction: discord.Interaction,
        minutes: Range[int, 1, 30] = DEFAULT_MINUTES,
        pairs: Range[int, 4, 12] | None = None,
        pack: str | None = None,
    ) -> None:
        async with responding(interaction) as context:
            given = context.options
            if not given and (unfinished := await self._unfinished_here(context)):
                await open_board(self.services.races, context, unfinished)
                return
            options = race_options(**{key: given[key] for key in given.keys() - {"minutes"}})
            if await self._start(context, options, minutes):
                await context.reply(context.words("race.started"), brief=True)

    @race.autocomplete("pack")
    async def suggest_pack(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        own = await self.services.packs.names(interaction.guild_id or 0)
        return suggestions([Pack.PICTURES, *own], typed)

    @control("race")
    async def play(self, context: Context, race_id: str) -> None:
        race = await self.services.races.get(context.guild_id, int(race_id))
        await open_board(self.services.races, context, race)

    @control("race_again")
    async def rematch(self, context: Context, race_id: str) -> None:
        """The first to press it starts a race. Everyone who presses it gets a board in that one."""
        races = self.services.races
        old = await races.get(context.guild_id, int(race_id))
        if old.minutes is None:
            raise Refused("stale")
        async with self._rematch_locks.setdefault(old.id, asyncio.Lock()):
            running = (each for each in races.live.values() if each.open)
            race = next((each.race for each in running if each.rematch_of == old.id), None)
            race = race or await self._start(context, old.options, old.minutes, old.id)
        if race:
            await open_board(self.services.races, context, race)

    async def _start(
        self, context: Context, options: Options, minutes: int, rematch_of: int | None = None
    ) -> Race | None:
        """The new race, or None if the caller has been told which permission the bot lacks."""
        services, guild_id = self.services, context.guild_id
        require_game_channel(await services.servers.get(guild_id), context.interaction)
        if why_blocked := permissions.why_blocked(context.words, context.interaction):
            await context.reply(why_blocked)
            return None
        options = await services.packs.fit(guild_id, options, exact="pairs" in context.options)
        race = await services.races.start(
            guild_id, context.channel_id, context.user_id, options, minutes, rematch_of
        )
        live = services.races.live[race.id]
        await require_posted(context, services.displays.tasks, live.first_post, live.give_up)
        return race

    async def _unfinished_here(self, context: Context) -> Race | None:
        """The newest race in this channel in which the caller has a board to finish."""
        for each in reversed(list(self.services.races.live.values())):
            if each.open and each.channel_id == context.channel_id:
                attempt = await attempts.find(self.services.db, each.race, context.user_id)
                if attempt and attempt.person.id and not attempt.finish:
                    return each.race
        return None
