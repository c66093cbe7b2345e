"""`/pelman-admin remove`."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.commands.cog import ADMINS, PelmanCog, control
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post
from bot.discord_ui.server.confirmation import confirmation_buttons
from bot.discord_ui.server.jobs import run_due_jobs
from bot.game.refusal import Refused
from bot.game.seats import Person
from bot.records import forgetting
from bot.standings.store import seasons
from bot.standings.text.season import title_text
from bot.store import members
from bot.tables import requests
from bot.text.names import distinct_names


class RemovePlayer(PelmanCog):
    group = ADMINS

    @app_commands.command(name="remove")
    async def offer(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with responding(interaction) as context:
            context.require_admin()
            # Always with the username, so that the admin can see that it is the right account.
            person = Person(player.id, player.display_name, player.name)
            [name] = distinct_names([person], ambiguous={player.id})
            if await members.find(self.services.db, context.guild_id, player.id) is None:
                raise Refused("nobody_to_remove", name=name)
            buttons = confirmation_buttons(context.words, "remove_player", player.id)
            await context.reply(Post(context.words("remove.confirm", name=name), buttons))

    @control("remove_player")
    async def delete(self, context: Context, player_id: str) -> None:
        context.require_admin()
        db, registry, user_id = self.services.db, self.services.registry, int(player_id)
        for table in await registry.seated_at(context.guild_id, user_id):
            await table.wake()
            with suppress(Refused):  # they may have left, or the game ended, in the meantime
                await requests.leave(table, user_id)
        number = await forgetting.remove(db, context.guild_id, user_id)
        await registry.anonymise(context.guild_id, user_id)
        self.services.tournaments.reload(context.guild_id)
        run_due_jobs(self.services.client)

        words, text = context.words, context.words("remove.done")
        season = await seasons.closed(db, context.guild_id, number) if number else None
        if season and season.champions:
            text += "\n" + title_text(words, season)
        await context.update(text)
