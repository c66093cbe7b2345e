"""The kind of table at which a tournament is played, and its summary."""

from functools import partial

from discord import ButtonStyle

from bot.discord_ui.board.channel_display import ChannelDisplays
from bot.discord_ui.message import Control, Post, button
from bot.discord_ui.server_style import ServerStyle
from bot.game.view import View
from bot.standings.messages.summary import summary
from bot.store.database import Database
from bot.store.tables import TableKey
from bot.tables.kinds import TIMED, Kind
from bot.text.catalogue import Words
from bot.tournaments.live.opener import TOURNAMENT
from bot.tournaments.rules.scoring import table_results
from bot.tournaments.rules.state import PlayedIn
from bot.tournaments.store import results
from bot.tournaments.text.tables import after_table_lines


def tournament_kind(displays: ChannelDisplays) -> Kind:
    display = partial(displays.open, partial(_summary, displays.db))
    return Kind(TOURNAMENT, TIMED, results.record_tournament_table, display, hosted=False)


async def _summary(
    db: Database, style: ServerStyle, key: TableKey, view: View, pictures: bool
) -> Post:
    played_in = await results.played_in(db, key.id)
    if played_in is None:
        return await summary(db, style, key, view, pictures)
    lines = list(after_table_lines(style.words, played_in, view))
    controls = _controls(style.words, key.id, played_in, view)
    return await summary(db, style, key, view, pictures, lines=lines, controls=controls)


def _controls(words: Words, game_id: int, played_in: PlayedIn, view: View) -> list[Control]:
    """The first one names the game, as a control of every table's message must."""
    key = played_in.tournament_id
    controls = [button(words("button.standings"), "game_standings", game_id, key)]
    if played_in.more_rounds:
        controls.append(
            button(words("button.my_table"), "tournament_table", key, style=ButtonStyle.primary)
        )
        if any(result.absent for result in table_results(view.seats)):
            controls.append(button(words("button.join"), "tournament_join", key))
    return controls
