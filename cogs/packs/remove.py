"""`/pelman-admin remove-pack`."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.cog import ADMINS, PelmanCog, control
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post, button
from bot.discord_ui.server.jobs import job, run_due_jobs
from bot.discord_ui.server.pack_files import copy_note, copy_of
from bot.discord_ui.server.word_lists import named_list, suggested_lists
from bot.game.packs import pack_named
from bot.game.refusal import Refused
from bot.records.unused_pictures import delete_unused_pictures
from bot.store import copies, packs, pair_history
from bot.store.packs import StoredList


class RemovePack(PelmanCog):
    """The question carries a copy of the pack, so nothing goes before the admin has one."""

    group = ADMINS

    @app_commands.command(name="remove-pack")
    async def remove_pack(self, interaction: discord.Interaction, name: str) -> None:
        async with responding(interaction) as context:
            old, words = await self._removable(context, name), context.words
            lines = [
                words(
                    "pictures.ask_remove" if old.of_pictures else "list.ask_remove",
                    name=old.name,
                    count=len(old.pairs),
                )
            ]
            if players := await pair_history.players(self.services.db, context.guild_id, old.name):
                lines.append(words("list.history_goes", count=len(players)))
            red = discord.ButtonStyle.danger
            controls = [
                button(
                    words("list.button.remove"), "pack_remove", old.name, old.version, style=red
                ),
                button(words("list.button.cancel"), "pack_keep"),
            ]
            text = "\n".join([*lines, copy_note(words, old)])
            copy = await copy_of(self.services.db, context.guild_id, old)
            await context.reply(Post(text, controls, copy), needs_upload=True)

    @remove_pack.autocomplete("name")
    async def suggest_list(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await suggested_lists(self.services.db, interaction, typed)

    @control("pack_remove")
    async def remove(self, context: Context, name: str, version: str) -> None:
        db, old = self.services.db, await self._removable(context, name)
        copy = await copy_of(db, context.guild_id, old)
        await packs.remove(db, context.guild_id, name, int(version))
        run_due_jobs(self.services.client)
        removed = context.words("list.removed", name=name)
        if not await context.update(Post(removed, upload=copy)):
            await context.reply(removed)
        await delete_unused_pictures(db, context.guild_id)

    @job(pair_history.TIDY)
    async def tidy_history(self, guild_id: int, name: str) -> list[Post]:
        db = self.services.db
        await pair_history.tidy(db, guild_id, name)
        if name not in await packs.names(db, guild_id):
            await copies.erase_pack(db.path, guild_id, name)
        return []

    @control("pack_keep")
    async def keep(self, context: Context) -> None:
        await context.update(context.words("list.cancelled"))

    async def _removable(self, context: Context, name: str) -> StoredList:
        context.require_admin()
        old = await named_list(self.services.db, context.guild_id, name)
        defaults = (await self.services.servers.get(context.guild_id)).defaults
        if pack_named(str(defaults.get("pack", ""))) == old.name:
            raise Refused("pack_is_default", name=old.name)
        return old
