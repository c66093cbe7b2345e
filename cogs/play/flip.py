"""Moves that are written out: typed in the channel, or given to `/pelman flip`."""

import re

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_ui import permissions
from bot.discord_ui.cog import PelmanCog
from bot.discord_ui.context import responding
from bot.discord_ui.lookup import table_here
from bot.game.labels import Label
from bot.game.refusal import Refused
from bot.game.typed import could_be_chat, read_move
from bot.store.database import StoreError
from bot.tables import requests
from bot.tables.table import Table

_MOST_SUGGESTIONS = 25
_MENTION = re.compile(r"<@[!&]?(\d+)>")


class TypedMoves(PelmanCog):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        table = await self.services.registry.at(message.channel.id)
        if table is None or message.flags.ephemeral:
            return
        table.display.message_posted(message.id)
        if message.author.bot or message.is_system():
            return
        text = self._without_mention(message)
        labels = read_move(text)
        if labels and not (could_be_chat(text) and _lacks_row(table, labels[0].row)):
            await self._typed(table, message, labels)

    @app_commands.command()
    async def flip(self, interaction: discord.Interaction, cards: str) -> None:
        async with responding(interaction) as context:
            table = await table_here(self.services, context)
            labels = read_move(cards)
            if not labels:
                raise Refused("not_a_move")
            await requests.flip(table, context.user_id, labels)
            await context.reply(
                context.words("flip.done", labels=" ".join(map(str, labels))), brief=True
            )

    @flip.autocomplete("cards")
    async def suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        table = await self.services.registry.at(interaction.channel_id or 0)
        view = table and table.view
        if not view:
            return []
        labels = [str(label) for label in view.face_down]
        *before, start = re.split(r"[\s,]+", typed.upper().lstrip())
        if before and before[0] in labels and not view.open_card:
            found = [
                f"{before[0]} {label}"
                for label in labels
                if label.startswith(start) and label != before[0]
            ]
        else:
            found = [label for label in labels if label.startswith(start) and not before]
        # Discord sends the first suggestion on Enter, so it must be the move that was typed.
        exact = " ".join(map(str, read_move(typed)))
        offered = dict.fromkeys(filter(None, [exact, *found]))
        return [app_commands.Choice(name=move, value=move) for move in offered][:_MOST_SUGGESTIONS]

    async def _typed(
        self,
        table: Table,
        message: discord.Message,
        labels: tuple[Label, ...],
    ) -> None:
        user_id = message.author.id
        try:
            await requests.flip(table, user_id, labels)
        except Refused as refused:
            if (
                requests.is_seated(table.saved.state, user_id)
                and not (table.finished or table.lacks_permission)
                and permissions.cached(self.services.client, table.key).send_messages
                and (view := table.view)
            ):
                words = (await self.services.styles.of(table.key.guild_id)).words
                # A move lost to the database is always explained, even after a hint.
                topic = (user_id, isinstance(refused, StoreError))
                await table.display.hint(view.turn, topic, f"<@{user_id}> {words.refusal(refused)}")
        else:
            if (await self.services.styles.of(table.key.guild_id)).tidy:
                table.display.tidy(message.id)

    def _without_mention(self, message: discord.Message) -> str:
        """Discord offers the bot's role beside the bot, and people pick either."""
        if "<@" not in message.content or message.guild is None:
            return message.content
        own = {str(each.id) for each in (message.guild.me, message.guild.self_role) if each}
        return _MENTION.sub(lambda found: " " if found[1] in own else found[0], message.content)


def _lacks_row(table: Table, row: str) -> bool:
    view = table.view
    return view is None or row > view.spread.spots[-1].label.row
