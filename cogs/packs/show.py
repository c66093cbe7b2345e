"""`/pelman-admin pack`: a pack's cards, and the words that members miss most."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.cog import ADMINS, PelmanCog, control
from bot.commands.picture_packs import PicturePacks
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post, button, control_id
from bot.discord_ui.paging import previous_and_next
from bot.discord_ui.server.pack_files import copy_of
from bot.discord_ui.server.word_lists import named_list, suggested_lists
from bot.game.word_pairs import most_missed
from bot.store import pair_history
from bot.store.paging import Paging
from bot.text.packs import met_by_lines
from bot.text.word_lists import list_page


class ShowPack(PelmanCog):
    group = ADMINS

    @app_commands.command()
    async def pack(self, interaction: discord.Interaction, name: str) -> None:
        async with responding(interaction) as context:
            await context.reply(await self._page(context, name, 1))

    @pack.autocomplete("name")
    async def suggest_list(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await suggested_lists(self.services.db, interaction, typed)

    @control("pack_page")
    async def turn_page(self, context: Context, name: str, number: str) -> None:
        await context.update(await self._page(context, name, int(number)))

    @control("pack_download", replies=True)
    async def download(self, context: Context, name: str) -> None:
        context.require_admin()
        stored = await named_list(self.services.db, context.guild_id, name)
        text = context.words("list.download", name=name)
        copy = await copy_of(self.services.db, context.guild_id, stored)
        await context.reply(Post(text, upload=copy), needs_upload=True)

    async def _page(self, context: Context, name: str, number: int) -> Post:
        context.require_admin()
        db, words = self.services.db, context.words
        stored = await named_list(db, context.guild_id, name)
        if stored.of_pictures:
            return await PicturePacks(self.services).page(context, stored)
        name, pairs = stored.name, stored.pairs
        paging = Paging.nearest(number, len(pairs))
        counts = await pair_history.missed_by(db, context.guild_id, name)
        missed = None if counts is None else await asyncio.to_thread(most_missed, pairs, counts)
        controls = [
            *previous_and_next(words, paging, lambda page: control_id("pack_page", name, page)),
            button(words("list.button.edit"), "pack_edit", name, paging.skipped, row=1),
            button(words("list.button.download"), "pack_download", name, row=1),
        ]
        met = await pair_history.who_met_all(db, context.guild_id, name, len(pairs))
        notes = met_by_lines(words, *met) if paging.number == 1 else []
        return Post(list_page(words, name, pairs, paging, missed, notes), controls)
