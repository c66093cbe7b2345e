"""Challenging a member to a table or a duel, within the limits that protect that member."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord

from bot.commands.cog import Services
from bot.discord_ui import threads
from bot.discord_ui.connection import clock
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, button
from bot.game.lobby import Lobby
from bot.game.refusal import Refused
from bot.races.store import live
from bot.store import invitations, tables
from bot.store.invitations import Invitation
from bot.tables.requests import host_of
from bot.tables.table import Table
from bot.text.figures import small
from bot.text.names import plain, readable_name

log = logging.getLogger(__name__)


async def invited_id(context: Context, opponent: discord.User | discord.Member) -> int:
    """The id of an opponent who can play here."""
    if opponent.id == context.user_id:
        raise Refused("opponent_is_you")
    if opponent.bot:
        raise Refused("opponent_is_bot")
    channel = context.interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    name = plain(readable_name(opponent.display_name, opponent.name))
    if not isinstance(opponent, discord.Member):
        raise Refused("opponent_cannot_see", player=name)
    if isinstance(parent, discord.abc.GuildChannel):
        granted = opponent.resolved_permissions or parent.permissions_for(opponent)
        if not granted.view_channel:
            raise Refused("opponent_cannot_see", player=name)
        if not granted.manage_threads and await threads.keeps_out(channel, opponent.id):
            raise Refused("opponent_not_in_thread", player=name)
    return opponent.id


@asynccontextmanager
async def challenging(
    services: Services, context: Context, invited: Sequence[int]
) -> AsyncIterator[None]:
    """Refuses if the caller has an unanswered challenge to one of these. The block makes one."""
    async with services.challenge_locks[context.user_id, *invited]:
        for opponent_id in invited:
            if channel_id := await _open_challenge(services, context, opponent_id):
                opponent, channel = f"<@{opponent_id}>", f"<#{channel_id}>"
                raise Refused("challenge_open", opponent=opponent, channel=channel)
        yield


async def announce(
    services: Services, context: Context, table: Table, invited: Sequence[int]
) -> None:
    """Tells the channel about a table in a new thread, and notifies whoever is invited."""
    db, key, host = services.db, table.key, plain(context.person.name)
    words = (await services.styles.of(context.guild_id)).words
    thread = f"<#{key.channel}>" if key.channel != context.channel_id else ""
    opponent = " ".join(f"<@{each}>" for each in invited)
    if not invited:
        text = words("start.thread", player=host, thread=thread)
    elif thread:
        text = words("start.invitation_to_thread", player=host, opponent=opponent, thread=thread)
    else:
        text = words("start.invitation", player=host, opponent=opponent)
    async with db.transaction() as tx:
        take = partial(invitations.take_notification, tx, context.guild_id, context.user_id)
        pings = [each for each in invited if await take(each, clock.now())]
    if invited and not pings:
        text += "\n" + small(words("challenge.quiet"))
    style = discord.ButtonStyle.primary
    join = button(words("button.join"), "accept", key.id, key.channel, style=style)
    await context.reply(Post(text, [join], pings=pings), public=True)
    if context.reply_id:
        invitation = Invitation(context.reply_id, context.guild_id, context.channel_id, key.id)
        await invitations.add(db, invitation)
        _delete_with(services, table, invitation)


async def recover(services: Services) -> None:
    """Takes over the invitations that were posted before a restart."""
    for invitation in await invitations.load_all(services.db):
        if services.serves(invitation.guild_id):
            _delete_with(services, await services.registry.get(invitation.table_id), invitation)


def _delete_with(services: Services, table: Table | None, invitation: Invitation) -> None:
    def delete() -> None:
        if table:
            table.on_finish = None
            if table.key.channel != invitation.channel_id:
                services.tasks.start(_close_thread(services, table))
        services.tasks.start(_delete(services, invitation))

    if table and not table.finished:
        table.on_finish = delete
    else:
        delete()


async def _delete(services: Services, invitation: Invitation) -> None:
    """It is tried only once, because pressing the button of one that is left deletes it too."""
    channel = services.client.get_partial_messageable(invitation.channel_id)
    try:
        with urgency(Urgency.NOTICE), suppress(discord.NotFound):
            await channel.get_partial_message(invitation.message_id).delete()
    except NETWORK_ERRORS as error:
        log.info("An invitation may be left: %r", error)
    await invitations.remove(services.db, invitation)


async def _close_thread(services: Services, table: Table) -> None:
    """A thread that was opened for a table does not keep its host's name if nobody dealt."""
    lobby, thread = table.saved.state, services.client.get_channel(table.key.channel)
    if isinstance(lobby, Lobby) and lobby.closed and isinstance(thread, discord.Thread):
        with urgency(Urgency.NOTICE):
            await threads.remove_name(thread, archive=lobby.withdrawn)


async def _open_challenge(services: Services, context: Context, opponent_id: int) -> int | None:
    """The channel of the caller's lobby or duel that waits for this opponent."""
    db, guild_id, user_id = services.db, context.guild_id, context.user_id
    for table_id in await tables.with_member(db, guild_id, user_id):
        table = await services.registry.get(table_id)
        lobby = table.saved.state if table and not table.finished else None
        waits = isinstance(lobby, Lobby) and opponent_id in lobby.expected
        if table and waits and host_of(table.saved.state) == user_id:
            return table.key.channel
    return await live.unanswered_duel(db, guild_id, user_id, opponent_id)
