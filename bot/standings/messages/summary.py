"""The summary, which replaces the board when a game ends, and what its buttons answer."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.discord_ui.board.channel_display import ChannelDisplays
from bot.discord_ui.message import Control, Post, Upload, button
from bot.discord_ui.server_style import ServerStyle
from bot.game.powers import Act
from bot.game.refusal import Refused
from bot.game.view import View
from bot.live.work_queue import in_steps, in_thread
from bot.opponents import perfect_turns
from bot.standings.live import Playback, play_back, views_at
from bot.standings.pictures.replay import chosen_steps, replay_parts
from bot.standings.pictures.result import ResultPicture, draw_result
from bot.standings.rules import counting
from bot.standings.store import recaps
from bot.standings.store.results import record_standings
from bot.standings.text.details import details_text
from bot.standings.text.result import drawn_names, result_description, result_of
from bot.standings.text.summary import contest_text, solo_text
from bot.store import acts, games
from bot.store.database import Database
from bot.store.games import StoredGame
from bot.store.tables import TableKey
from bot.tables.kinds import ORDINARY, Kind
from bot.text.acts import act_lines
from bot.text.catalogue import Words

_FRAMES_AT_ONCE = 3  # about 10 ms


def ordinary_kind(displays: ChannelDisplays) -> Kind:
    """The kind of table that `/pelman start` opens."""
    display = partial(displays.open, partial(summary, displays.db))
    return Kind(ORDINARY, record_standings, display)


async def summary(
    db: Database,
    style: ServerStyle,
    key: TableKey,
    view: View,
    pictures: bool,
    *,
    lines: Sequence[str] = (),
    controls: Sequence[Control] = (),
    other_acts: Sequence[Act] = (),
) -> Post:
    """Another kind of table may give `lines` to come first, and `controls` in place of `Rematch`.

    One of those controls must name the game. `other_acts` are not stored under the game.
    """
    words = style.words
    if solo := counting.solo_score(view):
        recorded = await recaps.recap(db, key.guild_id, key.id)
        text = solo_text(words, view, solo, recorded.earlier_best)
    else:
        text = contest_text(words, view)
    upload = None
    scored = any(seat.points for seat in view.seats)
    if pictures and scored and (stored := await games.load(db, key.id, key.guild_id)):
        playback = (await play_back(stored))._replace(end=view)
        result = await _result(db, words, key.guild_id, key.id, playback)
        upload = await in_thread(key.guild_id, _upload, words, result)
    own_acts = await acts.load(db.read, acts.Subject(key.guild_id, "game", key.id))
    text = "\n".join([*lines, text, *act_lines(words, [*own_acts, *other_acts])])
    return Post(text, _controls(words, key.id, view, controls), upload)


async def final_view(db: Database, guild_id: int, game_id: int) -> View:
    stored = await games.load(db, game_id, guild_id)
    view = stored and (await play_back(stored)).end
    if not (view and view.ending):
        raise Refused("no_details")
    return view


async def details(db: Database, words: Words, guild_id: int, game_id: int, view: View) -> list[str]:
    """The messages that answer `Details`."""
    recap = await recaps.recap(db, guild_id, game_id)
    return details_text(words, view, recap, await _par(guild_id, view))


async def replay_gif(db: Database, style: ServerStyle, game_id: int, stored: StoredGame) -> bytes:
    """A game in play is refused, because its replay would show where the cards are."""
    playback, guild_id = await play_back(stored), stored.guild_id
    if not (playback.last_round and playback.end.ending):
        raise Refused("no_replay")
    result = await _result(db, style.words, guild_id, game_id, playback)
    names = await in_thread(guild_id, drawn_names, style.words, playback.end)
    views = await views_at(stored, chosen_steps(playback.last_round))
    parts = replay_parts(views, names, result, style.theme)
    return b"".join([part async for part in in_steps(guild_id, parts, _FRAMES_AT_ONCE)])


async def _result(
    db: Database, words: Words, guild_id: int, game_id: int, playback: Playback
) -> ResultPicture:
    points, deals, _, view = playback
    day, par = await recaps.day_ended(db, game_id), await _par(guild_id, view)
    return await in_thread(
        guild_id, partial(result_of, words, view, points, deals, game_id=game_id, day=day, par=par)
    )


def _upload(words: Words, result: ResultPicture) -> Upload:
    return Upload(draw_result(result), "result.png", result_description(words, result))


async def _par(guild_id: int, view: View) -> float | None:
    solo = counting.solo_score(view)
    return await in_thread(guild_id, perfect_turns, view.options) if solo else None


def _controls(words: Words, game_id: int, view: View, given: Sequence[Control]) -> list[Control]:
    """`given` controls have the first row to themselves, because a phone has room for three."""
    row = 1 if len(given) > 1 else None
    rematch = button(words("button.rematch"), "rematch", game_id, style=ButtonStyle.success)
    controls = [*given] or [rematch]
    if any(seat.flips for seat in view.seats):
        if not view.options.has_server_pack:
            controls.append(button(words("button.replay"), "replay", game_id, row=row))
        controls.append(button(words("button.details"), "game_details", game_id, row=row))
    return controls
