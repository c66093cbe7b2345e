"""The summary, which replaces the board when a game ends."""

import asyncio
from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.discord_ui.board.channel_display import ChannelDisplays
from bot.discord_ui.message import Control, Post, Upload, button
from bot.discord_ui.server_style import ServerStyle
from bot.game.view import View
from bot.opponents import perfect_turns
from bot.standings.live import points_history
from bot.standings.pictures.points import KEYS, draw_points
from bot.standings.rules import counting
from bot.standings.store.recaps import recap
from bot.standings.store.results import record_standings
from bot.standings.text.summary import contest_text, points_description, solo_text
from bot.store import games
from bot.store.database import Database
from bot.store.tables import TableKey
from bot.tables.kinds import ORDINARY, TIMED, Kind
from bot.text.figures import tenths
from bot.text.limits import MOST_CHARACTERS


def ordinary_kind(displays: ChannelDisplays) -> Kind:
    """The kind of table that `/pelman start` opens."""
    display = partial(displays.open, partial(summary, displays.db))
    return Kind(ORDINARY, TIMED, record_standings, display)


async def summary(
    db: Database,
    style: ServerStyle,
    key: TableKey,
    view: View,
    pictures: bool,
    *,
    lines: Sequence[str] = (),
    controls: Sequence[Control] = (),
) -> Post:
    """Another kind of table may add `lines`, and give `controls` to take the place of `Rematch`."""
    game_id, guild_id = key.id, key.guild_id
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
                words, view, [each.letter for each in KEYS], history.lead_changes
            )
        upload = Upload(await asyncio.to_thread(draw_points, history, par), "points.png", alt)

    footer = "\n".join(["", *lines])
    if solo and par:
        text = solo_text(words, view, recorded, solo, par)
    else:
        keyed = upload and len(view.seats) > 1
        keys = [each.emoji + each.letter for each in KEYS] if keyed else []
        text = contest_text(words, view, recorded, keys, MOST_CHARACTERS - len(footer)) + footer

    rematch = button(words("button.rematch"), "rematch", game_id, style=ButtonStyle.success)
    controls = [*controls] or [rematch]
    if any(seat.flips for seat in view.seats) and not view.options.has_server_pack:
        controls.append(button(words("button.replay"), "replay", game_id))
    return Post(text, controls, upload)
