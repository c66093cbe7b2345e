"""Taking and leaving seats, dealing, and stopping."""

import discord
from discord import app_commands

from bot.commands import latecomers
from bot.commands.cog import PelmanCog, control
from bot.commands.lookup import table_here
from bot.discord_ui.board.channel_display import display_of
from bot.discord_ui.context import Context, responding
from bot.game.lobby import Lobby
from bot.game.powers import Act, Power
from bot.game.seats import Person
from bot.tables import requests
from bot.text.acts import act_lines
from bot.text.names import plain, readable_name
from cogs.party.play import stop_party
from cogs.races.ending import stop_race
from cogs.tournaments.manage import kick_or_stop
from cogs.tournaments.sign_up import join_here, leave_here


class Seats(PelmanCog):
    @app_commands.command()
    async def join(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            if await join_here(self.services, context):
                return
            table = await table_here(self.services, context)
            async with latecomers.explaining(context, table):
                await requests.join(table, context.person)
                display_of(table).delete_at_deal(context.delete_reply)
                await context.reply(context.words("seat.joined"), brief=True)

    @app_commands.command()
    async def leave(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            if await leave_here(self.services, context):
                return
            await requests.leave(await table_here(self.services, context), context.user_id)
            await context.reply(context.words("seat.left"))

    @app_commands.command()
    async def kick(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with responding(interaction) as context:
            if await kick_or_stop(self.services, context, player.id):
                return
            table = await table_here(self.services, context)
            target = Person(player.id, readable_name(player.display_name, player.name), player.name)
            await requests.kick(table, context.person, target, moderator=context.moderator)
            if table.finished:  # the summary names them
                key = "seat.kicked_in_play" if table.view and table.view.kicked else "seat.kicked"
                await context.reply(context.words(key, player=plain(target.name)))
            else:
                await self._tell_everyone(context, Act(Power.KICK, context.person, target))

    @app_commands.command()
    async def stop(self, interaction: discord.Interaction) -> None:
        async with responding(interaction) as context:
            if not (
                await stop_race(self.services, context) or await stop_party(self.services, context)
            ):
                await self.stop_table(context)

    @control("stop_table", replies=True)
    async def stop_table(self, context: Context, table_id: str | None = None) -> None:
        if await kick_or_stop(self.services, context):
            return
        table = await table_here(self.services, context, table_id)
        if not await requests.stop(table, context.person, moderator=context.moderator):
            await context.reply(context.words("seat.voted"))
        elif not isinstance(lobby := table.saved.state, Lobby):
            await context.reply(context.words("seat.game_stopped"))
        elif [each.id for each in lobby.people] == [context.user_id]:
            await context.reply(context.words("seat.stopped"))
        else:
            await self._tell_everyone(context, Act(Power.STOP, context.person))

    async def _tell_everyone(self, context: Context, act: Act) -> None:
        words = (await self.services.styles.of(context.guild_id)).words
        await context.reply("\n".join(act_lines(words, [act])), public=True)

    @control("join")
    async def press_join(self, context: Context, table_id: str) -> None:
        table = await table_here(self.services, context, table_id)
        async with latecomers.explaining(context, table):
            await requests.join(table, context.person)

    @control("accept")
    async def accept_invitation(self, context: Context, table_id: str, channel_id: str) -> None:
        """The table may be in a thread of the invitation's channel."""
        table = await self.services.registry.at(int(channel_id))
        if table is None or table.key.id != int(table_id):  # Discord did not delete the invitation
            await context.defer()
            await context.delete_reply(or_tapped=True)
            return
        async with latecomers.explaining(context, table):
            await requests.join(table, context.person)
            if table.key.channel_id != context.channel_id:
                thread = f"<#{table.key.channel}>"
                await context.reply(context.words("seat.joined_in", thread=thread))

    @control("leave")
    async def press_leave(self, context: Context, table_id: str) -> None:
        # If it is pressed just as the host deals, it must not forfeit the game.
        table = await table_here(self.services, context, table_id)
        await requests.leave(table, context.user_id, lobby_only=True)

    @control("deal")
    async def deal(self, context: Context, table_id: str) -> None:
        table = await table_here(self.services, context, table_id)
        await requests.deal(table, context.user_id)
