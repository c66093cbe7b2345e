"""Records rounds and games, inside the transaction of the move that ended them."""

from functools import partial

from bot.game import flow
from bot.game.state import Game
from bot.game.view import Phase, View
from bot.standings.rules import counting
from bot.standings.rules.counting import Solo, Verdict
from bot.standings.rules.totals import Skill, Totals
from bot.standings.store import game_periods, rivals, totals
from bot.store.database import Transaction


async def record_standings(
    tx: Transaction, game_id: int, guild_id: int, before: Game, after: Game, now: float
) -> None:
    """The `Recorder` that adds points, wins and ratings to the server's leaderboards."""
    await game_periods.save(tx, game_id, guild_id, now)
    cut_short = flow.cuts_round_short(before, after)
    if after.rounds_finished > before.rounds_finished or cut_short:
        await record_round(tx, game_id, guild_id, after.view(), now, cut_short=cut_short)
    if after.phase is Phase.OVER:
        await record_game(tx, game_id, guild_id, after.view(), now)


async def record_round(
    tx: Transaction, game_id: int, guild_id: int, view: View, now: float, *, cut_short: bool = False
) -> None:
    tallies = counting.counted_round(view, cut_short=cut_short)
    if not tallies:
        return
    await tx.executemany(
        "INSERT INTO results (game_id, seat, rounds, points, chances, recalled, lucky, longest_run)"
        " VALUES (?, ?, 1, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET rounds = rounds + 1,"
        " points = points + excluded.points, chances = chances + excluded.chances,"
        " recalled = recalled + excluded.recalled, lucky = lucky + excluded.lucky,"
        " longest_run = max(longest_run, excluded.longest_run)",
        [
            (game_id, seat, t.points, t.chances, t.recalled, t.lucky, t.longest_run)
            for seat, t in tallies.items()
        ],
    )
    changes = {
        user_id: partial(Totals.with_round, tally=tallies[seat])
        for seat, user_id in (await _users(tx, game_id)).items()
        if seat in tallies
    }
    await totals.update(tx, guild_id, changes, now)


async def record_game(tx: Transaction, game_id: int, guild_id: int, view: View, now: float) -> None:
    """Records the win and ratings, or the solo score. `record_round` records the points."""
    if solo := counting.solo_score(view):
        await _record_solo(tx, game_id, guild_id, view, solo, now)
    elif counting.verdict(view) is Verdict.COUNTS:
        await _record_contest(tx, game_id, guild_id, view, now)
    await tx.execute("DELETE FROM forgotten_seats WHERE game_id = ?", (game_id,))


async def _record_contest(
    tx: Transaction, game_id: int, guild_id: int, view: View, now: float
) -> None:
    users, places = await _users(tx, game_id), view.places
    seats = [index for index, seat in enumerate(view.seats) if seat.human]
    ids, skills = dict(users), {}
    for seat, alias, *kept in await tx.execute_fetchall(
        "SELECT seat, alias, rating, doubt, rated_games FROM forgotten_seats WHERE game_id = ?",
        (game_id,),
    ):
        ids[seat], skills[alias] = alias, Skill(*kept)
    user_ids = [ids.get(seat, rivals.FORGOTTEN) for seat in seats]
    rated = await rivals.settle(tx, guild_id, user_ids, [places[seat] for seat in seats], skills)
    rows, changes = [], {}
    for seat, (skill, change) in zip(seats, rated, strict=True):
        outcome = counting.outcome(view, seat)
        rows.append((game_id, seat, outcome, places[seat], skill.rating, change, skill.provisional))
        if seat in users:
            changes[users[seat]] = partial(Totals.with_game, outcome=outcome, skill=skill)
    await tx.executemany(
        "INSERT INTO results (game_id, seat, outcome, place, rating, rating_change, provisional)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE"
        " SET outcome = ?3, place = ?4, rating = ?5, rating_change = ?6, provisional = ?7",
        rows,
    )
    await totals.update(tx, guild_id, changes, now)


async def _record_solo(
    tx: Transaction, game_id: int, guild_id: int, view: View, solo: Solo, now: float
) -> None:
    await tx.execute(
        "INSERT INTO solos VALUES (?, ?, ?, ?)", (game_id, counting.challenge(view.options), *solo)
    )
    if counting.is_classic(view.options):
        users = (await _users(tx, game_id)).values()
        changes = dict.fromkeys(users, partial(Totals.with_solo, solo=solo))
        await totals.update(tx, guild_id, changes, now)


async def _users(tx: Transaction, game_id: int) -> dict[int, int]:
    """User ids by seat. The view's ids may be out of date, if someone was just forgotten."""
    rows = await tx.execute_fetchall(
        "SELECT seat, user_id FROM seats WHERE game_id = ? AND user_id NOT NULL", (game_id,)
    )
    return {row[0]: row[1] for row in rows}
