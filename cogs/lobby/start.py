"""Opening a table: `/pelman start`, and the buttons that lead to a new or a next game."""

from collections.abc import Mapping
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.commands import invitations, latecomers
from bot.commands.cog import PelmanCog, Services, control
from bot.commands.invitations import challenging, invited_id
from bot.commands.pack_choice import every_pack
from bot.commands.table_starter import TableStarter
from bot.discord_ui.board import thread_offer
from bot.discord_ui.board.channel_display import display_of
from bot.discord_ui.board.options_panel import drawing_form
from bot.discord_ui.connection import clock
from bot.discord_ui.context import Context, responding
from bot.game.options import Options, Value
from bot.game.refusal import Refused
from bot.game.server_packs import normal_name
from bot.store import games, next_players
from bot.tables import requests
from bot.text.options import choices, read_quoted

_CHOICES = {
    name: [Choice(name=str(value), value=str(value)) for value in choices(name)]
    for name in ("preset", "ties", "matching", "layout", "level", "mode", "board")
}


class StartTable(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._starter = TableStarter(services)
        self._offers_in_use: set[int] = set()  # message ids

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await invitations.recover(self.services)

    @app_commands.command()
    @app_commands.choices(**_CHOICES)
    async def start(
        self,
        interaction: discord.Interaction,
        preset: str | None = None,
        opponent: discord.User | None = None,
        pack: str | None = None,
        computers: Range[int, 0, 11] | None = None,
        level: str | None = None,
        pairs: Range[int, 4, 40] | None = None,
        board: str | None = None,
        layout: str | None = None,
        thread: bool | None = None,
        rounds: Range[int, 1, 20] | None = None,
        mode: str | None = None,
        matching: str | None = None,
        jokers: bool | None = None,
        decks: Range[int, 1, 4] | None = None,
        one_flip: bool | None = None,
        ties: str | None = None,
        turn_seconds: Range[int, 10, 600] | None = None,
        reveal_seconds: Range[int, 2, 60] | None = None,
    ) -> None:
        async with responding(interaction) as context:
            given = {name: value for name, value in context.options.items() if name != "opponent"}
            if pack is not None:
                given["pack"] = normal_name(pack)
            invited = (await invited_id(context, opponent),) if opponent else ()
            await self._start(context, given, invited)

    @start.autocomplete("pack")
    async def suggest_pack(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await every_pack(self.services.packs, interaction.guild_id or 0, typed)

    @control("open_table")
    async def open_table(self, context: Context) -> None:
        await self._start(context, {}, ())

    @control("thread")
    async def open_in_thread(self, context: Context, *invited_ids: str) -> None:
        offer, invited = _pressed_message(context), tuple(map(int, invited_ids))
        if offer.id in self._offers_in_use:  # a double tap
            return
        self._offers_in_use.add(offer.id)
        try:
            lobby = await self._starter.new_lobby(
                context, read_quoted(_after_first_line(offer)) | {"thread": True}, invited
            )
            async with challenging(self.services, context, invited):
                table = await self._starter.open(context, lobby)
            if table:
                await context.update(context.words("start.opened"))
                await invitations.announce(self.services, context, table, invited)
        finally:
            self._offers_in_use.remove(offer.id)

    @control("rematch")
    async def rematch(self, context: Context, game_id: str) -> None:
        game = await games.load(self.services.db, int(game_id), context.guild_id)
        if game is None:
            raise Refused("stale")
        db, user_id = self.services.db, context.user_id
        players = [seat.user_id for seat in game.start.seats if seat.human]
        late = await next_players.waiting(db, int(game_id), clock.now())
        others = tuple(each for each in (*players, *late) if each and each != user_id)
        taken_by = await self.services.registry.at(context.channel_id)
        async with latecomers.explaining(context, taken_by):
            table = await self._starter.open_again(
                context, int(game_id), game.start.options, others
            )
            if table and late:
                await next_players.clear(db, int(game_id))
                # The players are watching the result, so only the latecomers are notified.
                if invited := [each for each in late if each != user_id]:
                    await invitations.announce(self.services, context, table, invited)
            elif table and players == [user_id]:
                await requests.deal(table, user_id)

    @control("next_game")
    async def play_next_game(self, context: Context, game_id: str, channel_id: str) -> None:
        """The game that offered it may have ended since, or be in a thread of this channel."""
        table = await self.services.registry.at(int(channel_id))
        if table is None:
            await self.rematch(context, game_id)
            return
        async with latecomers.explaining(context, table):
            if latecomers.is_late(table, context.user_id):
                await next_players.add(self.services.db, table.key.id, context.user_id, clock.now())
                await context.update(context.words("seat.next_game"))
            else:
                await requests.join(table, context.person)
                await context.update(context.words("seat.joined"))

    @control("reopen")
    async def reopen(self, context: Context, table_id: str, *_: str) -> None:
        quoted = read_quoted(_after_first_line(_pressed_message(context)))
        options = Options().changed(await self.services.packs.resolved(context.guild_id, quoted))
        await self._starter.open_again(context, int(table_id), options)

    async def _start(
        self, context: Context, given: Mapping[str, Value], invited: tuple[int, ...]
    ) -> None:
        interaction = context.interaction
        lobby = await self._starter.new_lobby(context, given, invited)
        try:
            async with challenging(self.services, context, invited):
                table = await self._starter.open(context, lobby)
        except Refused as refused:
            taken_by = await self.services.registry.at(context.channel_id)
            if not thread_offer.helps(refused, interaction):
                advice = thread_offer.advice(context.words, refused, interaction)
                context.warning = context.warning or advice
                if await latecomers.explain(context, taken_by, refused):
                    return
                raise
            offer = thread_offer.post(context.words, refused, given, invited)
            more = latecomers.controls(context, taken_by) if taken_by else []
            await context.reply(replace(offer, controls=[*offer.controls, *more]))
            return
        if table is None:
            return
        if invited or table.key.channel_id != context.channel_id:
            await invitations.announce(self.services, context, table, invited)
        elif lobby.needs_drawing and not context.answered:
            await context.show_form(drawing_form(context.words, table))
        else:
            display_of(table).delete_at_deal(context.delete_reply)
            await context.reply(context.words("start.opened"), brief=True)


def _pressed_message(context: Context) -> discord.Message:
    if context.interaction.message is None:
        raise Refused("stale")
    return context.interaction.message


def _after_first_line(message: discord.Message) -> str:
    """Where a thread offer and a closed lobby quote their options."""
    return message.content.partition("\n")[2]
