"""Moves that are written out: typed in the channel, or given to `/pelman flip`."""

import re
import time
from contextlib import suppress
from typing import NamedTuple

import discord
from cachetools import LRUCache, TTLCache
from discord import app_commands
from discord.ext import commands

from bot.commands.cog import PelmanCog, Services
from bot.commands.lookup import table_here, without_bot_mention
from bot.discord_ui.board.channel_display import display_of
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.context import responding
from bot.discord_ui.message import text_on
from bot.game.layouts.screen import message_height
from bot.game.refusal import Refused
from bot.game.state import Game
from bot.game.typed import could_be_chat, read_flip_command, read_move
from bot.store.database import StoreError
from bot.tables import requests
from bot.tables.table import Table
from bot.text.limits import MOST_CHOICES

_NOTICE_SECONDS = 60


class _Moment(NamedTuple):
    """A point in one player's turn. It passes when they flip a card or the turn ends."""

    table_id: int
    turn: int
    flips: int


class TypedMoves(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        # Messages from a mover that flipped nothing, and so may be corrected. A restart forgets
        # them, which is safe: an edit to a message that is not here does nothing.
        self._unplayed: LRUCache[int, _Moment] = LRUCache(2000)
        # Channels that were recently told that their table cannot be read.
        self._told: TTLCache[int, bool] = TTLCache(2000, _NOTICE_SECONDS, lambda: time.monotonic())

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        try:
            table = await self.services.registry.at(message.channel.id)
        except StoreError as error:
            await self._explain_unreadable_table(message, error)
            return
        if not self.services.events.has_listener(message.channel.id) or message.flags.ephemeral:
            return
        has_picture = bool(message.attachments or message.embeds or message.stickers)
        height = message_height(text_on(message), has_picture=has_picture)
        own = message.author == self.services.client.user
        self.services.events.message_posted(message.channel.id, message.id, height, own=own)
        if table and not (message.author.bot or message.is_system()):
            if requests.is_seated(table.saved.state, message.author.id):
                self.services.client.dispatch("player_message", message)
            await self._play(table, message)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message, sent_at = event.message, self._unplayed.get(event.message_id)
        if sent_at is None or message.edited_at is None:  # pinning is reported as an edit too
            return
        table = await self.services.registry.at(event.channel_id)
        if table and _moment(table, message.author.id) == sent_at:
            await self._play(table, message, corrected_at=sent_at)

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
        return [app_commands.Choice(name=move, value=move) for move in offered][:MOST_CHOICES]

    async def _play(
        self, table: Table, message: discord.Message, corrected_at: _Moment | None = None
    ) -> None:
        user_id, text = message.author.id, without_bot_mention(message)
        labels = read_move(text)
        if labels and could_be_chat(text) and _lacks_row(table, labels[0].row):
            labels = ()
        elif not labels and _moment(table, user_id):  # from anyone else, `flip b7` is advice
            labels = read_flip_command(text)
        if not labels:
            self._allow_correction(table, message)
            return
        try:
            flips = corrected_at.flips if corrected_at else None
            await requests.flip(table, user_id, labels, after_flips=flips)
        except Refused as refused:
            if corrected_at in (None, _moment(table, user_id)):  # else another edit was played
                self._allow_correction(table, message)
                await self._refuse(table, message, refused)
        else:
            if (await self.services.styles.of(table.key.guild_id)).tidy:
                display_of(table).tidy(message.id)

    async def _explain_unreadable_table(self, message: discord.Message, error: StoreError) -> None:
        channel, guild = message.channel, message.guild
        is_move = not message.author.bot and read_move(without_bot_mention(message))
        if guild and is_move and channel.id not in self._told:
            self._told[channel.id] = True
            words = self.services.styles.default_words(guild.id)
            with suppress(*NETWORK_ERRORS):
                await channel.send(words.refusal(error), delete_after=_NOTICE_SECONDS)

    def _allow_correction(self, table: Table, message: discord.Message) -> None:
        if moment := _moment(table, message.author.id):
            self._unplayed.setdefault(message.id, moment)

    async def _refuse(self, table: Table, message: discord.Message, refused: Refused) -> None:
        """Gives a player a hint, and tidies their message. A spectator's message is ignored."""
        user_id, view = message.author.id, table.view
        if not view or table.finished or not requests.is_seated(table.saved.state, user_id):
            return
        style = await self.services.styles.of(table.key.guild_id)
        if style.tidy:
            display_of(table).tidy(message.id)
        if not table.refusal:
            # A move that the database failed to save is explained even after another hint.
            topic = (user_id, isinstance(refused, StoreError))
            hint = f"<@{user_id}> {style.words.refusal(refused)}"
            await display_of(table).hint(view.turn, topic, hint)


def _moment(table: Table, user_id: int) -> _Moment | None:
    """The present moment of this person's turn, or None if it is not their turn."""
    game = table.saved.state
    if not isinstance(game, Game) or game.mover is None:
        return None
    seat = game.seats[game.mover]
    return _Moment(table.key.id, game.turn, seat.flips) if seat.user_id == user_id else None


def _lacks_row(table: Table, row: str) -> bool:
    view = table.view
    return view is None or row > view.spread.spots[-1].label.row
