"""The buttons that confirm the deletion of a person's records."""

import discord

from bot.discord_ui.message import Control, button
from bot.text.catalogue import Words


def confirmation_buttons(words: Words, action: str, *arguments: object) -> list[Control]:
    """`Delete`, which runs `action`, and `Keep`."""
    danger = discord.ButtonStyle.danger
    return [
        button(words("forget.button.delete"), action, *arguments, style=danger),
        button(words("forget.button.keep"), "forget_not"),
    ]
