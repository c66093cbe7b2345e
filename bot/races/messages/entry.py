"""Gives a member their private board in a race or a daily deal."""

import discord

from bot.discord_ui.board import emoji
from bot.discord_ui.context import Context
from bot.game.refusal import Refused
from bot.races.live.races import Races
from bot.races.messages.private_messages import PrivateMessages
from bot.races.store.records import Race


def messages_for(races: Races, context: Context, race: Race) -> PrivateMessages:
    return PrivateMessages(races.db, races, race, context.user_id, context.words)


async def open_board(races: Races, context: Context, race: Race) -> None:
    """Answers with the caller's board as they left it, with a new one, or with their result."""
    attempt = await races.enter(race, context.person)
    if attempt and attempt.person.id is None:
        raise Refused("attempt_forgotten")
    messages = messages_for(races, context, race)
    table = await races.table(race, attempt.id) if attempt else None
    if not table:
        await context.reply(await messages.result())
        return
    view = table.saved.game.view()
    try:
        usable = emoji.with_usable_emoji(view, context.interaction.client)
        await context.reply(await messages.board(table.key.id, usable))
    except discord.HTTPException as error:
        if not (named := emoji.after_refusal(view, error)):
            raise
        await context.reply(await messages.board(table.key.id, named))
