"""Gives a member their private board in a race or a daily deal."""

import discord

from bot.discord_ui.board import emoji
from bot.discord_ui.cog import Services
from bot.discord_ui.context import Context
from bot.discord_ui.races.private_messages import PrivateMessages
from bot.game.refusal import Refused
from bot.store.races.records import Race


def messages_for(services: Services, context: Context, race: Race) -> PrivateMessages:
    return PrivateMessages(services.db, services.races, race, context.user_id, context.words)


async def open_board(services: Services, context: Context, race: Race) -> None:
    """Answers with the caller's board as they left it, with a new one, or with their result."""
    attempt = await services.races.enter(race, context.person)
    if attempt and attempt.person.id is None:
        raise Refused("attempt_forgotten")
    messages = messages_for(services, context, race)
    table = await services.races.table(race, attempt.id) if attempt else None
    if not table:
        await context.reply(await messages.result())
        return
    view = table.saved.game.view()
    try:
        usable = emoji.with_usable_emoji(view, services.client)
        await context.reply(await messages.board(table.key.id, usable))
    except discord.HTTPException as error:
        if not (named := emoji.after_refusal(view, error)):
            raise
        await context.reply(await messages.board(table.key.id, named))
