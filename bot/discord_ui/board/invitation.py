"""The public message that invites a member to a table, or points to a table in a thread."""

import logging

import discord

from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.discord_ui.message import Post, button
from bot.store.tables import TableKey
from bot.text.catalogue import Words

log = logging.getLogger(__name__)


def post(words: Words, key: TableKey, channel_id: int, host: str, invited: tuple[int, ...]) -> Post:
    """`channel_id` is where it is posted."""
    thread = f"<#{key.channel}>" if key.channel != channel_id else ""
    opponent = " ".join(f"<@{each}>" for each in invited)
    if not invited:
        text = words("start.thread", player=host, thread=thread)
    elif thread:
        text = words("start.invitation_to_thread", player=host, opponent=opponent, thread=thread)
    else:
        text = words("start.invitation", player=host, opponent=opponent)
    style = discord.ButtonStyle.primary
    join = button(words("button.join"), "accept", key.id, key.channel, style=style)
    return Post(text, [join], pings=invited)


def closed_post(words: Words, text: str) -> Post:
    """What becomes of the invitation with this text once its table has closed."""
    return Post(f"{text}\n-# {words('start.invitation_closed')}")


async def close(message: discord.PartialMessage, closed: Post) -> None:
    """It is tried only once, because pressing a button that is left has the same effect."""
    try:
        with urgency(Urgency.NOTICE):
            await message.edit(**closed.as_edit())
    except NETWORK_ERRORS as error:
        log.info("An invitation may still have its button: %r", error)
