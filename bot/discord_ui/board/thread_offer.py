"""The offer of a thread, for a member who starts a table in a channel that already has one."""

from collections.abc import Mapping

import discord

from bot.discord_ui import threads
from bot.discord_ui.message import Post, button
from bot.game.options import Value
from bot.game.refusal import Refused
from bot.text.catalogue import Words
from bot.text.options import quote_options

IN_USE = ("table_open", "game_on")  # the reasons to refuse a channel that is taken


def helps(refused: Refused, interaction: discord.Interaction) -> bool:
    return refused.reason in IN_USE and is_possible(interaction)


def is_possible(interaction: discord.Interaction) -> bool:
    """Whether both the member and the bot may open a thread in this channel."""
    bot = interaction.app_permissions
    return (
        threads.can_hold_threads(interaction.channel)
        and interaction.permissions.create_public_threads
        and bot.create_public_threads
        and bot.send_messages_in_threads
    )


def advice(words: Words, refused: Refused, interaction: discord.Interaction) -> str:
    """Where to go from a thread that is in use, because a thread cannot hold another."""
    channel = interaction.channel
    if refused.reason in IN_USE and isinstance(channel, discord.Thread):
        return words("start.go_to_parent", channel=f"<#{channel.parent_id}>")
    return ""


def post(
    words: Words, refused: Refused, given: Mapping[str, Value], invited: tuple[int, ...]
) -> Post:
    """The `given` options are kept in the text, so that the button works after a restart."""
    kept = {name: value for name, value in given.items() if name != "thread"}
    label, style = words("button.open_in_thread"), discord.ButtonStyle.primary
    why = words("start.offer.game_on" if refused.reason == "game_on" else "start.offer.table_open")
    text = f"{why}\n{quote_options(kept)}".rstrip()
    return Post(text, [button(label, "thread", *invited, style=style)])
