"""A server's seasons and their champions. Closing a season deletes nothing.

A season closes with no champion. Only Discord knows who is still in the server, so the job that
announces the season names its champions first.
"""

from calendar import monthrange
from collections.abc import Collection
from typing import NamedTuple

from bot.game.refusal import Refused
from bot.game.seats import Person, alias_of
from bot.standings.store.rankings import RANKINGS, AnyRanking, source_of
from bot.store import jobs, servers
from bot.store.database import Database, Transaction
from bot.store.servers import ServerSettings

CURRENT_SEASON = "SELECT coalesce(max(number), 0) + 1 FROM seasons WHERE guild_id = ?"

_ONE = "guild_id = ? AND number = ?"

# Kinds of job.
END_MONTH = "end_month"
ANNOUNCE_CHAMPIONS = "announce_champions"  # its subject is the season's number
ANNOUNCE_SUCCESSORS = "announce_successors"  # the same, after a champion was removed
MOVE_ROLE = "move_role"

# A season without a champion leaves the latest title where it was.
LATEST_TITLE = "SELECT max(number) FROM seasons WHERE guild_id = ?1 AND titles > 0"


class Season(NamedTuple):
    """A closed season."""

    number: int
    ranking: AnyRanking  # the leaderboard that decided it
    champions: dict[int, Person]  # by user id
    forgotten: int  # how many more champions it had
    remover: int | None = None  # the alias of the admin who removed its champion


async def current(db: Database, guild_id: int) -> int:
    [(number,)] = await db.read(CURRENT_SEASON, (guild_id,))
    return int(number)


async def close(db: Database, guild_id: int, number: int, now: float) -> None:
    """Closes season `number` now, unless it has been closed already."""
    async with db.transaction() as tx:
        settings = await close_if_due(tx, guild_id, now)
        [(open_season,)] = await tx.execute_fetchall(CURRENT_SEASON, (guild_id,))
        if number == open_season:
            await _close(tx, guild_id, number, RANKINGS[settings.champion_by], now)
            return
    raise Refused("season_closed", season=number)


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
    _, days = monthrange(today.year, today.month)
    await jobs.schedule(tx, guild_id, END_MONTH, after=today.replace(day=days))
    return settings


async def closed_after_month_of(tx: Transaction, guild_id: int, moment: float) -> bool:
    """Whether the season that was open at `moment` has been closed, in a later month."""
    [(closed_at,)] = await tx.execute_fetchall(
        "SELECT min(closed_at) FROM seasons WHERE guild_id = ? AND closed_at > ?",
        (guild_id, moment),
    )
    if closed_at is None:
        return False
    settings = await servers.settings_of(tx, guild_id)
    return settings.today(closed_at).replace(day=1) > settings.today(moment)


async def catch_up(db: Database, guild_id: int, now: float) -> None:
    """Runs `close_if_due` in a transaction of its own."""
    async with db.transaction() as tx:
        await close_if_due(tx, guild_id, now)


async def closed(db: Database, guild_id: int, number: int) -> Season | None:
    """The season with this number, or None if it has not been closed."""
    rows = await db.report(
        "SELECT ranking, titles, remover, user_id, coalesce(name, ''), coalesce(username, '')"
        " FROM seasons"
        " LEFT JOIN (SELECT guild_id, season AS number, user_id FROM champions)"
        " USING (guild_id, number) LEFT JOIN members USING (guild_id, user_id)"
        " WHERE guild_id = ? AND number = ? ORDER BY user_id",
        (guild_id, number),
    )
    if not rows:
        return None
    ranking, titles, remover, *_ = rows[0]
    people = {user_id: Person(user_id, *names) for _, _, _, user_id, *names in rows if user_id}
    return Season(number, RANKINGS[ranking], people, titles - len(people), remover)


async def crown(db: Database, guild_id: int, season: Season, user_ids: Collection[int]) -> None:
    """Names the champions of a closed season, unless it has some already."""
    table, _, condition = source_of(season.ranking)
    key = (guild_id, season.number)
    async with db.transaction() as tx:
        if await tx.execute_fetchall(f"SELECT 1 FROM seasons WHERE {_ONE} AND titles > 0", key):
            return
        # Through the scores, so that nobody is stored who has been forgotten in the meantime.
        await tx.executemany(
            f"INSERT INTO champions SELECT guild_id, period, user_id FROM {table}"
            f" WHERE {condition} AND user_id = ?",
            [(guild_id, str(season.number), user_id) for user_id in user_ids],
        )
        await tx.execute(
            "UPDATE seasons SET titles = (SELECT count(*) FROM champions"
            f" WHERE guild_id = seasons.guild_id AND season = number) WHERE {_ONE}",
            key,
        )
        await jobs.schedule(tx, guild_id, MOVE_ROLE)


async def save_remover(db: Database, guild_id: int, user_id: int, admin_id: int) -> None:
    """Call it before an admin removes a player, so that the player's title cannot pass to them."""
    await db.write(
        f"UPDATE seasons SET remover = ?3 WHERE guild_id = ?1 AND number = ({LATEST_TITLE})"
        " AND number IN (SELECT season FROM champions WHERE guild_id = ?1 AND user_id = ?2)",
        (guild_id, user_id, alias_of(admin_id)),
    )


async def pass_title_on(tx: Transaction, guild_id: int, user_id: int) -> int | None:
    """Takes the latest title from a player, after their scores have been deleted.

    Unless it was shared, a job passes it on. Returns the season's number if the player
    held the title.
    """
    held = await tx.execute_fetchall(
        f"DELETE FROM champions WHERE guild_id = ?1 AND user_id = ?2 AND season = ({LATEST_TITLE})"
        " RETURNING season",
        (guild_id, user_id),
    )
    for (number,) in held:
        [(titles,)] = await tx.execute_fetchall(
            f"UPDATE seasons SET titles = titles - 1 WHERE {_ONE} RETURNING titles",
            (guild_id, number),
        )
        if titles == 0:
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
    await jobs.schedule(tx, guild_id, ANNOUNCE_CHAMPIONS, str(number))


async def _has_results(tx: Transaction, guild_id: int, number: int) -> bool:
    for table, score, condition in map(source_of, RANKINGS.values()):
        if await tx.execute_fetchall(
            f"SELECT 1 FROM {table} WHERE {condition} AND {score} NOT NULL LIMIT 1",
            (guild_id, str(number)),
        ):
            return True
    return False
