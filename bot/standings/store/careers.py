"""Reads one player's figures in one server, for `/pelman stats`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.standings.rules.totals import Ranking, Totals
from bot.standings.store import leaderboards, scores
from bot.standings.store.rankings import Competition
from bot.standings.store.totals import ALL_TIME
from bot.store.database import Database

GAMES_CHARTED = 100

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


@dataclass(frozen=True, slots=True)
class Career:
    totals: Totals
    place: int | None  # by rating
    bests: Bests
    ratings: list[int]  # the rating before the latest games, and then after each of them
    titles: list[int]  # the seasons won
    competitions: dict[Competition, scores.Sum] = field(default_factory=dict)


async def career(db: Database, guild_id: int, user_id: int) -> Career | None:
    """None if the player has no result in this server."""
    listing = leaderboards.Listing(guild_id, Ranking.RATING, ALL_TIME)
    entry = await leaderboards.entry_of(db, listing, user_id)
    competitions = await scores.all_time(db, guild_id, user_id)
    if entry is None and not competitions:
        return None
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
