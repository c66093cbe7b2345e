"""Scores a tournament's table, in the transaction of the action that ends its game."""

from bot.game.state import Game
from bot.standings.store import scores
from bot.standings.store.rankings import Competition
from bot.standings.store.results import record_standings
from bot.standings.store.totals import ALL_TIME
from bot.store.database import Database, Transaction
from bot.tournaments.rules.scoring import Result, is_void, table_results
from bot.tournaments.rules.state import Finish, Status, Tournament

_TABLE = "tournament_id = ? AND round = ? AND number = ?"


async def record_tournament_table(
    tx: Transaction, game_id: int, guild_id: int, before: Game, after: Game, now: float
) -> None:
    """The `Recorder` of a tournament's tables. They count like other games, and are also scored."""
    await record_standings(tx, game_id, guild_id, before, after, now)
    if after.ending is None:
        return
    for *key, finish in await tx.execute_fetchall(
        "SELECT id, t.round, number, finish FROM tournament_tables t"
        " JOIN tournaments ON id = tournament_id WHERE game_id = ?",
        (game_id,),
    ):
        results = table_results(after.seats)
        if is_void(after.seats, cancelled=finish == Finish.CANCELLED):
            results = [Result(0, absent=True)] * len(results)
        await tx.executemany(
            f"UPDATE tournament_seats SET score = ?, absent = ? WHERE {_TABLE} AND seat = ?",
            [(*result, *key, seat) for seat, result in enumerate(results)],
        )
        earned = await tx.execute_fetchall(
            "SELECT user_id, score FROM tournament_seats JOIN tournament_players"
            f" USING (tournament_id, player) WHERE {_TABLE} AND user_id > 0 AND NOT absent"
            " AND status != ?",
            (*key, Status.RESIGNED),
        )
        by_user = {row[0]: row[1] for row in earned}
        await scores.add(tx, guild_id, Competition.TOURNAMENTS, by_user, now)


async def take_scores_back(tx: Transaction, tournament: Tournament, player: int) -> None:
    """Takes a player's rounds off the leaderboards. Other players' tie-breaks stay as they are."""
    for user_id, score, month, season in await tx.execute_fetchall(
        "SELECT user_id, score, month, season FROM tournament_seats"
        " JOIN tournament_players USING (tournament_id, player)"
        " JOIN tournament_tables USING (tournament_id, round, number) JOIN games ON id = game_id"
        " WHERE tournament_id = ? AND player = ? AND score NOT NULL AND NOT absent",
        (tournament.id, player),
    ):
        periods = (ALL_TIME, month, str(season))
        await scores.take_back(
            tx, tournament.guild_id, Competition.TOURNAMENTS, user_id, score, periods
        )


async def tournament_of(db: Database, game_id: int) -> int | None:
    rows = await db.read(
        "SELECT tournament_id FROM tournament_tables WHERE game_id = ?", (game_id,)
    )
    return next((tournament_id for (tournament_id,) in rows), None)


async def last_played_at(db: Database, tournament_id: int) -> float:
    [(ended_at,)] = await db.read(
        "SELECT max(ended_at) FROM tournament_tables JOIN games ON id = game_id"
        " WHERE tournament_id = ?",
        (tournament_id,),
    )
    return float(ended_at or 0)
