"""The kind of table at which a tournament is played, and its summary."""

from functools import partial

from discord import ButtonStyle

from bot.discord_ui.board.channel_display import ChannelDisplays
from bot.discord_ui.message import Post, button
from bot.discord_ui.server_style import ServerStyle
from bot.game.powers import Power
from bot.game.view import View
from bot.standings.messages.summary import summary
from bot.store.database import Database
from bot.store.tables import TableKey
from bot.tables.kinds import Kind
from bot.tournaments.live.opener import TOURNAMENT
from bot.tournaments.store import results
from bot.tournaments.store import state as store
from bot.tournaments.text.tables import after_table_lines, dropped_at


def tournament_kind(displays: ChannelDisplays) -> Kind:
    display = partial(displays.open, partial(_summary, displays.db))
    record = results.record_tournament_table
    return Kind(TOURNAMENT, record, display, hosted=False, movable=True)


async def _summary(
    db: Database, style: ServerStyle, key: TableKey, view: View, pictures: bool
) -> Post:
    tournament_id, words = await results.tournament_of(db, key.id), style.words
    if tournament_id is None:
        return await summary(db, style, key, view, pictures)
    tournament = await store.load(db, tournament_id)
    table = tournament.table_with(key.id)
    assert table
    # The first control names the game, as a control of every table's message must.
    controls = [button(words("button.standings"), "game_standings", key.id, tournament_id)]
    if dropped_at(tournament, table):
        join = words("button.join")
        controls.append(button(join, "tournament_join", tournament_id, style=ButtonStyle.primary))
    lines = after_table_lines(words, tournament, table, view)
    acts = [
        act._replace(power=Power.STOP) if act.power is Power.STOP_TABLE else act
        for act in tournament.acts
        if act.detail == str(key.id)
    ]
    return await summary(
        db, style, key, view, pictures, lines=lines, controls=controls, other_acts=acts
    )
