"""The one message that remains of a game."""

import asyncio

from discord import ButtonStyle

from bot.game import counting
from bot.game.view import View
from bot.opponents import perfect_turns
from bot.render.charts.race import KEYS, draw_race
from bot.store import games
from bot.store.database import Database
from bot.store.recaps import recap
from bot.text.limits import MOST_CHARACTERS
from bot.text.standings.figures import tenths
from bot.text.standings.summary import contest_text, race_description, solo_text
from cogs.manners import Manner
from cogs.posts import Post, Upload, button
from cogs.standings.retelling import race_of


async def summary(
    db: Database, manner: Manner, guild_id: int, game_id: int, view: View, *, pictures: bool
) -> Post:
    words = manner.words
    recorded = await recap(db, guild_id, game_id)
    solo = counting.solo_score(view)
    par = await asyncio.to_thread(perfect_turns, view.options) if solo else None

    upload = None
    scored = any(seat.points for seat in view.seats)
    if pictures and scored and (stored := await games.load(db, game_id, guild_id)):
        race = await asyncio.to_thread(race_of, stored)
        if solo:
            alt = words("summary.chart.solo", turns=solo.turns, perfect=tenths(words, par or 0))
        else:
            alt = race_description(words, view, [key.letter for key in KEYS], race.lead_changes)
        upload = Upload(await asyncio.to_thread(draw_race, race, par), "race.png", alt)

    if solo and par:
        text = solo_text(words, view, recorded, solo, par)
    else:
        keyed = upload and len(view.seats) > 1
        keys = [key.emoji + key.letter for key in KEYS] if keyed else []
        text = contest_text(words, view, recorded, keys, MOST_CHARACTERS)

    controls = [button(words("button.rematch"), "rematch", game_id, style=ButtonStyle.success)]
    if any(seat.flips for seat in view.seats):
        controls.append(button(words("button.replay"), "replay", game_id))
    return Post(text, controls, upload)
