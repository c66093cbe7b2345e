"""Gives a member their private board in a race or a daily deal."""

from bot.discord_ui.board.emoji import with_usable_emoji
from bot.discord_ui.board.private_display import PrivateDisplay
from bot.discord_ui.board.taps import BoardRequest
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post
from bot.game.refusal import Refused
from bot.game.view import View
from bot.races.live.races import Races
from bot.races.messages.private_messages import PrivateMessages
from bot.races.store.records import Race
from bot.tables.display import Summary
from bot.tables.table import Table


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
    show_through(table, messages, context)
    table.redraw()
    await table.answer(BoardRequest(context))


def show_through(table: Table, messages: PrivateMessages, context: Context) -> None:
    """Makes the table's next frames from `messages`, which are in the member's language."""
    client, table_id = context.interaction.client, table.key.id

    async def compose(scene: View | Summary) -> Post:
        usable = with_usable_emoji(scene, client) if isinstance(scene, View) else scene
        return await messages.board(table_id, usable)

    assert isinstance(table.display, PrivateDisplay)
    table.display.compose = compose
