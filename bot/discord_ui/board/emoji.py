"""Shows a server's emoji by its name once Discord no longer lets the bot use it.

Discord refuses a whole message if one of its buttons has such an emoji.
"""

from collections.abc import Callable
from dataclasses import replace

import discord

from bot.discord_ui.connection.errors import Code
from bot.game.cards import Card, Emoji, Side
from bot.game.view import Turned, View


def with_usable_emoji(view: View, client: discord.Client) -> View:
    """`view` with a name for each emoji that is known to be deleted or unavailable."""

    def is_usable(card: Emoji) -> bool:
        emoji = client.get_emoji(card.id)
        return emoji is not None and emoji.is_usable()

    return _with_names(view, is_usable)


def with_emoji_names(view: View) -> View | None:
    """`view` with a name for every emoji, or None if it shows no emoji."""
    named = _with_names(view, lambda _: False)
    return None if named is view else named


def after_refusal(view: View, error: discord.HTTPException) -> View | None:
    """`with_emoji_names`, if an emoji may be why Discord refused `view`.

    That happens when an emoji is deleted just before it is shown.
    """
    return with_emoji_names(view) if error.code == Code.MALFORMED else None


def _with_names(view: View, keep: Callable[[Emoji], bool]) -> View:
    def shown(card: Card) -> Card:
        return Side(card.id, card.name) if isinstance(card, Emoji) and not keep(card) else card

    face_up = tuple(Turned(label, shown(card)) for label, card in view.face_up)
    return view if face_up == view.face_up else replace(view, face_up=face_up)
