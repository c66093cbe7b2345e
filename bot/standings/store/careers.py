"""Reads one player's figures in one server, for `/pelman stats`."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.options import Options
from bot.game.seats import Level
from bot.standings.rules.counting import Solo, is_classic
from bot.standings.rules.totals import Ranking, Totals
from bot.standings.store import leaderboards, scores
from bot.standings.store.rankings import Competition
from bot.standings.store.totals import ALL_TIME
from bot.store.database import Database

GAMES_CHARTED = 100
_MOST_SOLO_BESTS = 3

# CROSS JOIN makes SQLite start from the player's seats, and not from all of the server's games.
_THEIR_RESULTS = (
    "seats CROSS JOIN games ON id = seats.game_id CROSS JOIN results USING (game_id, seat)"
    " WHERE user_id = :user AND guild_id = :guild"
)


class Bests(NamedTuple):
    points: int  # in one game
    run: int  # pairs taken in a row
    rating: int


class HeadToHead(NamedTuple):
    """How often one player finished ahead of another, tied with them, and behind them."""

    ahead: int = 0
    level: int = 0
    behind: int = 0


class ComputerGame(NamedTuple):
    game_id: int
    seat: int  # the player's
    level: Level


@dataclass(frozen=True, slots=True)
class Career:
    totals: Totals
    place: int | None  # by rating
    bests: Bests
    ratings: list[int]  # the rating before the latest games, and then after each of them
    titles: list[int]  # the seasons won
    competitions: dict[Competition, scores.Sum]


async def career(db: Database, guild_id: int, user_id: int) -> Career:
    listing = leaderboards.Listing(guild_id, Ranking.RATING, ALL_TIME)
    entry = await leaderboards.entry_of(db, listing, user_id)
    competitions = await scores.all_time(db, guild_id, user_id)
    who = {"guild": guild_id, "user": user_id}
    [(points, run, rating)] = await db.report(
        # The rating before each game counts too, because the chart starts from it.
        "SELECT max(points), max(longest_run), max(max(rating, rating - rating_change))"
        f" FROM {_THEIR_RESULTS}",
        who,
    )
    latest = await db.report(
        f"SELECT rating, rating_change FROM {_THEIR_RESULTS} AND rating NOT NULL"
        f" ORDER BY ended_at DESC, id DESC LIMIT {GAMES_CHARTED}",
        who,
    )
    ratings = [after - change for after, change in latest[-1:]]
    ratings += [after for after, _ in reversed(latest)]
    titles = await db.report(
        "SELECT season FROM champions WHERE guild_id = :guild AND user_id = :user ORDER BY 1", who
    )
    return Career(
        entry.totals if entry else Totals(),
        entry.place if entry else None,
        Bests(points or 0, run or 0, rating or 0),
        ratings,
        [season for (season,) in titles],
        competitions,
    )


async def head_to_head(db: Database, guild_id: int, user_id: int, other_id: int) -> HeadToHead:
    rows = await db.read(
        "SELECT ahead, level, behind FROM rivals"
        " WHERE guild_id = ? AND user_id = ? AND other_id = ?",
        (guild_id, user_id, other_id),
    )
    return HeadToHead(*rows[0]) if rows else HeadToHead()


async def computer_games(db: Database, guild_id: int, user_id: int) -> list[ComputerGame]:
    """The player's games with computers that were played out, against the strongest first."""
    rows = await db.report(
        "SELECT DISTINCT id, seats.seat, computers.level FROM seats"
        " CROSS JOIN games ON id = seats.game_id"
        " CROSS JOIN seats AS computers ON computers.game_id = id AND computers.level NOT NULL"
        " WHERE seats.user_id = ? AND guild_id = ? AND ended_at"
        " AND coalesce(ending, 'played_out') = 'played_out' ORDER BY id DESC",
        (user_id, guild_id),
    )
    games = [ComputerGame(game_id, seat, Level(level)) for game_id, seat, level in rows]
    return sorted(games, key=lambda game: -list(Level).index(game.level))


async def solo_bests(db: Database, guild_id: int, user_id: int) -> list[tuple[Options, Solo]]:
    """For the solo games that they have played most often, apart from the classic one."""
    rows = await db.report(
        # SQLite takes the other columns from the row that has the minimum.
        "SELECT options, turns, millis, min(turns * 1e10 + millis) FROM seats"
        " CROSS JOIN solos USING (game_id) CROSS JOIN games ON id = game_id"
        " WHERE user_id = ? AND guild_id = ? GROUP BY challenge ORDER BY count(*) DESC, challenge",
        (user_id, guild_id),
    )
    bests = [(Options.of(json.loads(row[0])), Solo(*row[1:3])) for row in rows]
    return [best for best in bests if not is_classic(best[0])][:_MOST_SOLO_BESTS]
