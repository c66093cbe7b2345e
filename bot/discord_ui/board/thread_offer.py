"""The offer of a thread, for a member who starts a table in a channel that already has one."""

from collections.abc import Mapping

import discord

from bot.discord_ui import threads
from bot.discord_ui.message import Post, button
from bot.game.options import Value
from bot.game.refusal import Refused
from bot.text.catalogue import Words
from bot.text.options import quote_options


def helps(refused: Refused, interaction: discord.Interaction) -> bool:
    """Whether the channel is in use, and both the member and the bot may open a thread in it."""
    bot = interaction.app_permissions
    return (
        refused.reason in ("table_open", "game_on")
        and threads.can_hold_threads(interaction.channel)
        and interaction.permissions.create_public_threads
        and bot.create_public_threads
        and bot.send_messages_in_threads
    )


def post(
    words: Words, refused: Refused, given: Mapping[str, Value], invited: tuple[int, ...]
) -> Post:
    """The `given` options are kept in the text, so that the button works after a restart."""
    kept = {name: value for name, value in given.items() if name != "thread"}
    label, style = words("button.open_in_thread"), discord.ButtonStyle.primary
    why = words("start.offer.game_on" if refused.reason == "game_on" else "start.offer.table_open")
    text = f"{why}\n{quote_options(kept)}".rstrip()
    return Post(text, [button(label, "thread", *invited, style=style)])
