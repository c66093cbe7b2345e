"""Gives a member their private board in a race, a daily deal or a practice."""

from bot.discord_ui.board.card_buttons import card_buttons
from bot.discord_ui.board.pictures import board_picture
from bot.discord_ui.board.private_display import PrivateDisplay, private_display_of
from bot.discord_ui.board.tap_answers import BoardTap
from bot.discord_ui.connection import clock
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, button
from bot.game.refusal import Refused, UnknownMessage
from bot.game.view import View
from bot.races.live.races import Races
from bot.races.messages.own_result import ResultMessages
from bot.races.rules.racing import PRIVATE, RaceKind
from bot.races.store import attempts
from bot.races.store.records import Race
from bot.races.text.private import private_board_text
from bot.render.themes import Theme
from bot.tables.display import Summary
from bot.tables.kinds import Kind
from bot.tables.table import Table

# The action of a board's last button. Its id ends with the step that the board shows.
RULES = "race_rules"


def private_kind() -> Kind:
    return Kind(PRIVATE, attempts.record, lambda *_: PrivateDisplay(), timed=False, hosted=False)


async def open_board(races: Races, context: Context, race: Race) -> None:
    """Answers with the caller's board as they left it, with a new one, or with their result."""
    attempt = await races.enter(race, context.person)
    if attempt and attempt.person.id is None:
        raise Refused("attempt_forgotten")
    messages = ResultMessages(races, race, context.user_id, context.words)
    table = await races.table(race, attempt.id) if attempt else None
    if not table:
        await context.reply(await messages.result())
        return
    show_through(table, messages)
    table.redraw()
    await private_display_of(table).answer(BoardTap(context, on_board=False), table)


def show_through(table: Table, messages: ResultMessages) -> None:
    """Makes the table's next frames in the member's language."""
    table_id = table.key.id
    races, race, words = messages.races, messages.race, messages.words
    of_kind = [race.kind] if race.kind is RaceKind.PRACTICE else []

    async def compose(scene: View | Summary, problem: Refused | None) -> Post:
        closes_at = await races.closes_at(race)
        # The last pair is shown even if it ended a duel or a practice.
        if isinstance(scene, Summary) or not (closes_at or scene.ending):
            try:
                return await messages.result()
            except UnknownMessage:  # a practice goes when its player is forgotten
                return Post(words("practice.deleted"))
        place = None if scene.ending else await races.place(race, scene.seats[0].total.pairs)
        rules = button(words("button.rules"), RULES, *of_kind, scene.step)
        theme = Theme((await races.servers.get(race.guild_id)).theme)
        why = words.refusal(problem) if problem else ""
        return Post(
            private_board_text(words, race, scene, closes_at, clock.now(), place, why),
            card_buttons(scene, rules, "race_card", race.id, table_id),
            await board_picture(races.db, race.guild_id, words, theme, scene),
            v2=True,
        )

    private_display_of(table).compose = compose
