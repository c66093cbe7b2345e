"""Turns a tournament into messages."""

import asyncio
from datetime import date

from discord import ButtonStyle

from bot.discord_ui.message import Control, Post, Upload, button
from bot.standings.pictures.podium import Step, draw_podium, drawable_name
from bot.text.catalogue import Words
from bot.tournaments.rules.scoring import Standing
from bot.tournaments.rules.state import Progress, RoundTable, Tournament
from bot.tournaments.text.phrases import score_text
from bot.tournaments.text.progress import round_text, sign_up_text
from bot.tournaments.text.result import podium_description, podium_steps, result_text
from bot.tournaments.text.tables import call_text

_PODIUM_SCORE = "0.00"  # a whole number would be mistaken for the place above it
_PRIMARY, _SUCCESS = ButtonStyle.primary, ButtonStyle.success


def progress_post(words: Words, progress: Progress) -> Post:
    """The public message, from the sign-up to the last round."""
    tournament = progress.tournament
    key = tournament.id
    leave = button(words("button.leave"), "tournament_leave", key, row=1)
    manage = button(words("button.manage"), "tournament_manage", key, row=1)
    if tournament.round == 0:
        join = button(words("button.join"), "tournament_join", key, style=_PRIMARY, row=1)
        begin = button(words("button.begin"), "tournament_begin", key, style=_SUCCESS, row=1)
        return Post(sign_up_text(words, tournament), [join, leave, begin, manage])
    controls = [
        button(words("button.my_table"), "tournament_table", key, style=_PRIMARY, row=0),
        button(words("button.standings"), "tournament_standings", key, row=0),
    ]
    if tournament.round < tournament.last_round:
        controls += [button(words("button.join"), "tournament_join", key, row=1), leave]
    return Post(round_text(words, progress), [*controls, manage])


async def result_post(words: Words, tournament: Tournament, day: date) -> Post:
    controls: list[Control] = [
        button(words("button.rematch"), "tournament_rematch", tournament.id, style=_SUCCESS)
    ]
    if tournament.scores_by_table:
        controls.append(button(words("button.standings"), "tournament_standings", tournament.id))
    upload = await _podium(words, tournament, day) if tournament.podium else None
    winners = _user_ids(tournament, [each.player for each in tournament.podium])
    return Post(result_text(words, tournament), controls, upload, winners)


def call_post(words: Words, tournament: Tournament, table: RoundTable) -> Post:
    """The button's id names the table, so that the message can be recognised after a crash."""
    where = f"{table.round}.{table.number}"
    standings = button(words("button.standings"), "tournament_standings", tournament.id, where)
    pings = _user_ids(tournament, list(table.players))
    return Post(call_text(words, tournament, table), [standings], pings=pings)


async def _podium(words: Words, tournament: Tournament, day: date) -> Upload:
    def name(player: int) -> str:
        person = tournament.entrants[player].person
        return drawable_name(person.name, person.username) or "?"

    def step(standings: list[Standing]) -> Step:
        score = score_text(words, standings[0].score, _PODIUM_SCORE)
        return Step(standings[0].place, [name(each.player) for each in standings], score)

    steps = [step(standings) for standings in podium_steps(tournament)]
    png = await asyncio.to_thread(draw_podium, steps, day.isoformat(), tournament.id)
    return Upload(png, "podium.png", podium_description(words, tournament))


def _user_ids(tournament: Tournament, players: list[int]) -> list[int]:
    return [user_id for each in players if (user_id := tournament.entrants[each].person.id)]
