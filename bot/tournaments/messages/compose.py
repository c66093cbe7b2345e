"""Turns a tournament into messages."""

from collections.abc import Sequence
from datetime import date

from babel.dates import format_date
from discord import ButtonStyle

from bot.discord_ui.message import Control, Post, Upload, button
from bot.standings.messages.podium import Placed, podium
from bot.store.database import Database
from bot.store.servers import ServerSettings
from bot.text.catalogue import Words
from bot.tournaments.rules.state import Progress, RoundTable, Tournament
from bot.tournaments.store.results import last_played_at
from bot.tournaments.text import public
from bot.tournaments.text.phrases import mentions, score_text, user_ids
from bot.tournaments.text.tables import call_text

_PODIUM_SCORE = "0.00"  # a whole number would be mistaken for the place above it
_MOST_IN_NOTICE = 40  # mentions. A hundred do not fit in one message
_PRIMARY, _SUCCESS = ButtonStyle.primary, ButtonStyle.success


def progress_post(words: Words, progress: Progress, *, notify: bool = False) -> Post:
    """The public message, from the sign-up to the last round. `notify` is for the notice."""
    tournament = progress.tournament
    key = tournament.id
    manage = button(words("button.manage"), "tournament_manage", key, row=1)
    if tournament.round == 0:
        controls = [
            button(words("button.join"), "tournament_join", key, style=_PRIMARY, row=0),
            button(words("button.leave"), "tournament_leave", key, row=0),
        ]
        if not tournament.begun:
            begin = button(words("button.begin"), "tournament_begin", key, style=_SUCCESS, row=1)
            return Post(public.sign_up_text(words, tournament), [*controls, begin, manage])
        players = tournament.active_players[:_MOST_IN_NOTICE]
        pings = user_ids(tournament, players) if notify else ()
        return Post(public.notice_text(words, progress, players), [*controls, manage], pings=pings)
    controls = [
        button(words("button.my_table"), "tournament_table", key, style=_PRIMARY, row=0),
        button(words("button.standings"), "tournament_standings", key, row=0),
    ]
    if tournament.has_next_round:
        controls += [
            button(words("button.join"), "tournament_join", key, row=1),
            button(words("button.leave"), "tournament_leave", key, row=1),
        ]
    return Post(public.round_text(words, progress), [*controls, manage])


def rest_of_notice(words: Words, tournament: Tournament) -> Post | None:
    """Mentions those who do not fit in the public message."""
    if players := tournament.active_players[_MOST_IN_NOTICE:]:
        text = f"🏆 {words('tournament.starting')}\n{mentions(tournament, players)}"
        return Post(text, pings=user_ids(tournament, players))
    return None


async def result_post(
    db: Database, words: Words, settings: ServerSettings, tournament: Tournament
) -> Post:
    controls: list[Control] = [
        button(words("button.rematch"), "tournament_rematch", tournament.id, style=_SUCCESS)
    ]
    if tournament.scores_by_table:
        controls.append(button(words("button.standings"), "tournament_standings", tournament.id))
    upload = None
    if tournament.podium:
        day = settings.today(await last_played_at(db, tournament.id))
        upload = await _podium(words, tournament, day)
    winners = user_ids(tournament, (each.player for each in tournament.podium))
    return Post(public.result_text(words, tournament), controls, upload, winners)


def call_post(
    words: Words, tournament: Tournament, table: RoundTable, timed_out: Sequence[int] = ()
) -> Post:
    """The first button's id names the table, so that the message is recognised after a crash."""
    key, where = tournament.id, f"{table.round}.{table.number}"
    text = call_text(words, tournament, table, timed_out)
    standings = button(words("button.standings"), "tournament_standings", key, where)
    if timed_out:
        join = button(words("button.join"), "tournament_join", key, style=_PRIMARY)
        return Post(text, [standings, join])
    return Post(text, [standings], pings=user_ids(tournament, table.players))


async def _podium(words: Words, tournament: Tournament, day: date) -> Upload:
    placed = [
        Placed(place, tournament.entrants[player].person, score_text(words, score, _PODIUM_SCORE))
        for place, player, score, *_ in tournament.podium
    ]
    occasion = format_date(day, "medium", words.language)
    return await podium(tournament.guild_id, words, placed, occasion, tournament.id)
