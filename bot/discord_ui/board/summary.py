"""The summary, which replaces the board when a game ends."""

import asyncio

from discord import ButtonStyle

from bot.discord_ui.message import Control, Post, Upload, button
from bot.discord_ui.server_style import ServerStyle
from bot.game import counting
from bot.game.tournament.scoring import table_results
from bot.game.tournament.state import PlayedIn
from bot.game.view import View
from bot.opponents import perfect_turns
from bot.render.charts.points import KEYS, draw_points
from bot.store import games
from bot.store.database import Database
from bot.store.recaps import recap
from bot.store.tournaments import results as tournament_results
from bot.tables.history import points_history
from bot.text.catalogue import Words
from bot.text.limits import MOST_CHARACTERS
from bot.text.standings.figures import tenths
from bot.text.standings.summary import contest_text, points_description, solo_text
from bot.text.tournament.tables import after_table_lines


async def summary(
    db: Database, style: ServerStyle, guild_id: int, game_id: int, view: View, *, pictures: bool
) -> Post:
    words = style.words
    recorded = await recap(db, guild_id, game_id)
    solo = counting.solo_score(view)
    par = await asyncio.to_thread(perfect_turns, view.options) if solo else None

    upload = None
    scored = any(seat.points for seat in view.seats)
    if pictures and scored and (stored := await games.load(db, game_id, guild_id)):
        history = await asyncio.to_thread(points_history, stored)
        if solo:
            alt = words("summary.chart.solo", turns=solo.turns, perfect=tenths(words, par or 0))
        else:
            alt = points_description(
                words, view, [key.letter for key in KEYS], history.lead_changes
            )
        upload = Upload(await asyncio.to_thread(draw_points, history, par), "points.png", alt)

    played_in = await tournament_results.played_in(db, game_id)
    footer = "\n".join(["", *after_table_lines(words, played_in, view)]) if played_in else ""
    if solo and par:
        text = solo_text(words, view, recorded, solo, par)
    else:
        keyed = upload and len(view.seats) > 1
        keys = [key.emoji + key.letter for key in KEYS] if keyed else []
        text = contest_text(words, view, recorded, keys, MOST_CHARACTERS - len(footer)) + footer

    if played_in:
        controls = _tournament_controls(words, game_id, played_in, view)
    else:
        controls = [button(words("button.rematch"), "rematch", game_id, style=ButtonStyle.success)]
    if any(seat.flips for seat in view.seats) and not view.options.has_server_pack:
        controls.append(button(words("button.replay"), "replay", game_id))
    return Post(text, controls, upload)


def _tournament_controls(
    words: Words, game_id: int, played_in: PlayedIn, view: View
) -> list[Control]:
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
