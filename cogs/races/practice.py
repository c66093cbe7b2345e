"""`/pelman practice`, and the `Practice` button."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.cog import PelmanCog, control
from bot.commands.pack_choice import chosen_options, fitted, pack_suggestions
from bot.discord_ui.context import Context, responding
from bot.discord_ui.server.channels import require_solo_channel
from bot.game.options import Options
from bot.races.messages.private_board import open_board
from bot.races.rules.racing import race_options


class PracticeCommand(PelmanCog):
    @app_commands.command()
    async def practice(
        self,
        interaction: discord.Interaction,
        pack: str | None = None,
        pairs: Range[int, 4, 12] | None = None,
    ) -> None:
        async with responding(interaction) as context:
            services, guild_id = self.services, context.guild_id
            settings = await services.servers.get(guild_id)
            require_solo_channel(settings, interaction)
            practices = services.races.practices
            if not context.options and (
                race := await practices.open_one(guild_id, context.user_id)
            ):
                await open_board(services.races, context, race)
                return
            options = await chosen_options(services.packs, guild_id, settings, pack, pairs)
            await self._start(context, options)

    @practice.autocomplete("pack")
    async def suggest_pack(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await pack_suggestions(self.services.packs, interaction.guild_id or 0, typed)

    @control("practice", replies=True)
    async def another_go(self, context: Context, pack: str, pairs: str) -> None:
        require_solo_channel(await self.services.servers.get(context.guild_id), context.interaction)
        options = race_options(pack, int(pairs))
        await self._start(context, await fitted(self.services.packs, context.guild_id, options))

    async def _start(self, context: Context, options: Options) -> None:
        races = self.services.races
        practice = await races.practices.start(context.guild_id, context.person, options)
        await open_board(races, context, practice)
