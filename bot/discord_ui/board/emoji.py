"""Shows a server's emoji by its name once Discord no longer lets the bot use it.

Discord refuses a whole message if one of its buttons has such an emoji.
"""

from collections.abc import Callable
from dataclasses import replace

import discord

from bot.discord_ui.connection.errors import Code
from bot.game.cards import Emoji, Side, emoji_on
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
    def shown(turned: Turned) -> Turned:
        emoji = emoji_on(turned.card)
        named = emoji and not keep(emoji) and Side(emoji.id, emoji.name)
        return Turned(turned.label, named) if named else turned

    if not view.options.has_server_pack:
        return view
    face_up = tuple(map(shown, view.face_up))
    held = tuple(turn._replace(cards=tuple(map(shown, turn.cards))) for turn in view.held)
    unchanged = (face_up, held) == (view.face_up, view.held)
    return view if unchanged else replace(view, face_up=face_up, held=held)
