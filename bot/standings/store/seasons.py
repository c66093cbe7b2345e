"""A server's seasons and their champions. Closing a season deletes nothing."""

from calendar import monthrange
from typing import NamedTuple

from bot.game.refusal import Refused
from bot.game.seats import Person
from bot.standings.rules.totals import PROVISIONAL_GAMES, Ranking
from bot.standings.store.rankings import RANKINGS, AnyRanking, source_of
from bot.store import jobs, servers
from bot.store.database import Database, Transaction
from bot.store.servers import ServerSettings

CURRENT_SEASON = "SELECT coalesce(max(number), 0) + 1 FROM seasons WHERE guild_id = ?"

# Kinds of job.
END_MONTH = "end_month"
ANNOUNCE_CHAMPIONS = "announce_champions"  # its subject is the season's number
ANNOUNCE_SUCCESSORS = "announce_successors"  # the same, after a champion was removed
MOVE_ROLE = "move_role"

# A season without a champion leaves the latest title where it was.
LATEST_TITLE = "SELECT max(number) FROM seasons WHERE guild_id = ?1 AND titles > 0"


class Closed(NamedTuple):
    number: int
    points: int  # each champion's score on the leaderboard that decided the season


class Season(NamedTuple):
    """A closed season."""

    number: int
    ranking: AnyRanking  # the leaderboard that decided it
    champions: dict[int, Person]  # by user id
    forgotten: int  # how many more champions it had


async def current(db: Database, guild_id: int) -> int:
    [(number,)] = await db.read(CURRENT_SEASON, (guild_id,))
    return int(number)


async def close(db: Database, guild_id: int, now: float, *, announce: bool = True) -> Closed:
    """Closes the season now. One that would have no champion stays open, so a repeat is safe."""
    async with db.transaction() as tx:
        settings = await close_if_due(tx, guild_id, now)
        [(number,)] = await tx.execute_fetchall(CURRENT_SEASON, (guild_id,))
        ranking = RANKINGS[settings.champion_by]
        best = await _best_score(tx, guild_id, number, ranking)
        if best:
            await _close(tx, guild_id, number, ranking, now)
            if announce:
                await jobs.schedule(tx, guild_id, ANNOUNCE_CHAMPIONS, str(number))
            return Closed(number, best)
    if ranking is Ranking.POINTS:
        raise Refused("empty_season", season=number)
    raise Refused("no_champion", season=number, ranking=ranking)


async def close_if_due(tx: Transaction, guild_id: int, now: float) -> ServerSettings:
    """Closes a monthly season whose month has ended, and schedules the end of this month.

    Every result calls this before it is counted, so none can reach a season that is late in
    closing. Returns the server's settings.
    """
    settings = await servers.settings_of(tx, guild_id)
    if settings.seasons != "monthly":
        await jobs.cancel(tx, guild_id, END_MONTH)
        return settings
    today, last_day = settings.today(now), await jobs.scheduled_after(tx, guild_id, END_MONTH)
    if last_day and today <= last_day:
        return settings
    [(number,)] = await tx.execute_fetchall(CURRENT_SEASON, (guild_id,))
    if last_day and await _has_results(tx, guild_id, number):
        await _close(tx, guild_id, number, RANKINGS[settings.champion_by], now)
        await jobs.schedule(tx, guild_id, ANNOUNCE_CHAMPIONS, str(number))
    _, days = monthrange(today.year, today.month)
    await jobs.schedule(tx, guild_id, END_MONTH, after=today.replace(day=days))
    return settings


async def catch_up(db: Database, guild_id: int, now: float) -> None:
    """Runs `close_if_due` in a transaction of its own."""
    async with db.transaction() as tx:
        await close_if_due(tx, guild_id, now)


async def closed(db: Database, guild_id: int, number: int) -> Season | None:
    """The season with this number, or None if it has not been closed."""
    rows = await db.report(
        "SELECT ranking, titles, user_id, coalesce(name, ''), coalesce(username, '') FROM seasons"
        " LEFT JOIN (SELECT guild_id, season AS number, user_id FROM champions)"
        " USING (guild_id, number) LEFT JOIN members USING (guild_id, user_id)"
        " WHERE guild_id = ? AND number = ? ORDER BY user_id",
        (guild_id, number),
    )
    if not rows:
        return None
    ranking, titles, *_ = rows[0]
    people = {user_id: Person(user_id, *names) for _, _, user_id, *names in rows if user_id}
    return Season(number, RANKINGS[ranking], people, titles - len(people))


async def champions(db: Database, guild_id: int, season: int) -> list[str]:
    """The names of a season's champions."""
    found = await closed(db, guild_id, season)
    return [person.name for person in found.champions.values()] if found else []


async def pass_title_on(tx: Transaction, guild_id: int, user_id: int) -> int | None:
    """Takes the latest title from a player, after their scores have been deleted.

    Unless it was shared, the best of the others get it. Returns the season's number if the player
    held the title.
    """
    held = await tx.execute_fetchall(
        f"DELETE FROM champions WHERE guild_id = ?1 AND user_id = ?2 AND season = ({LATEST_TITLE})"
        " RETURNING season",
        (guild_id, user_id),
    )
    for (number,) in held:
        [(titles, ranking)] = await tx.execute_fetchall(
            "UPDATE seasons SET titles = titles - 1 WHERE guild_id = ? AND number = ?"
            " RETURNING titles, ranking",
            (guild_id, number),
        )
        if titles == 0:
            await _name_champions(tx, guild_id, number, RANKINGS[ranking])
            await jobs.schedule(tx, guild_id, ANNOUNCE_SUCCESSORS, str(number))
        return int(number)
    return None


async def _close(
    tx: Transaction, guild_id: int, number: int, ranking: AnyRanking, now: float
) -> None:
    await tx.execute(
        "INSERT INTO seasons (guild_id, number, closed_at, ranking, titles) VALUES (?, ?, ?, ?, 0)",
        (guild_id, number, now, ranking),
    )
    await _name_champions(tx, guild_id, number, ranking)


async def _name_champions(tx: Transaction, guild_id: int, number: int, ranking: AnyRanking) -> None:
    if best := await _best_score(tx, guild_id, number, ranking):
        table, score, condition = source_of(ranking)
        named = await tx.execute_fetchall(
            f"INSERT INTO champions SELECT guild_id, period, user_id FROM {table}"
            f" WHERE {condition} AND {score} = ? RETURNING 1",
            (guild_id, str(number), best),
        )
        await tx.execute(
            "UPDATE seasons SET titles = ? WHERE guild_id = ? AND number = ?",
            (len(list(named)), guild_id, number),
        )
        await jobs.schedule(tx, guild_id, MOVE_ROLE)


async def _best_score(tx: Transaction, guild_id: int, number: int, ranking: AnyRanking) -> int:
    """The score that wins the season, or 0. A provisional rating cannot win."""
    table, score, condition = source_of(ranking)
    if ranking is Ranking.RATING:
        condition += f" AND rated_games >= {PROVISIONAL_GAMES}"
    [(best,)] = await tx.execute_fetchall(
        f"SELECT max({score}) FROM {table} WHERE {condition} AND {score} NOT NULL",
        (guild_id, str(number)),
    )
    return int(best or 0)


async def _has_results(tx: Transaction, guild_id: int, number: int) -> bool:
    for table, score, condition in map(source_of, RANKINGS.values()):
        if await tx.execute_fetchall(
            f"SELECT 1 FROM {table} WHERE {condition} AND {score} NOT NULL LIMIT 1",
            (guild_id, str(number)),
        ):
            return True
    return False
