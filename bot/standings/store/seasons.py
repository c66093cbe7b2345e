"""A server's seasons and their champions. Closing a season deletes nothing.

A season closes with no champion. Only Discord knows who is still in the server, so the job that
announces the season names its champions first.
"""

from calendar import monthrange
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.game.powers import Act, Power
from bot.game.refusal import Refused
from bot.game.seats import Person
from bot.standings.store.rankings import RANKINGS, AnyRanking, source_of
from bot.store import acts, jobs, servers
from bot.store.database import Database, Fetch, Transaction
from bot.store.servers import ServerSettings

CURRENT_SEASON = "SELECT coalesce(max(number), 0) + 1 FROM seasons WHERE guild_id = ?"

_ONE = "guild_id = ? AND number = ?"
_WEEK = 7 * 24 * 60 * 60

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
    acts: tuple[Act, ...]


async def current(db: Database, guild_id: int) -> int:
    [(number,)] = await db.read(CURRENT_SEASON, (guild_id,))
    return int(number)


async def close(db: Database, guild_id: int, number: int, admin: Person, now: float) -> None:
    """Closes season `number` now, unless it has been closed already."""
    async with db.transaction() as tx:
        settings = await close_if_due(tx, guild_id, now)
        [(open_season,)] = await tx.execute_fetchall(CURRENT_SEASON, (guild_id,))
        if number == open_season:
            act = await closing_act(tx.execute_fetchall, guild_id, number, admin)
            await _close(tx, guild_id, number, settings, now)
            await acts.record(tx, acts.Subject(guild_id, "season", number), act)
            return
    raise Refused("season_closed", season=number)


async def closing_act(fetch: Fetch, guild_id: int, number: int, admin: Person) -> Act:
    """What it would be to close the open season now."""
    monthly = await jobs.find(fetch, guild_id, END_MONTH)
    early = monthly or await former_end(fetch, guild_id, number)
    return Act(Power.CLOSE_EARLY if early else Power.CLOSE, admin)


async def former_end(fetch: Fetch, guild_id: int, number: int) -> float | None:
    """The latest end that a season had as a monthly one, before a setting moved it."""
    moves = (act for act in await acts_of(fetch, guild_id, number) if act.power is Power.MOVE_END)
    return max((float(act.detail) for act in moves if act.detail), default=None)


async def close_if_due(tx: Transaction, guild_id: int, now: float) -> ServerSettings:
    """Closes a monthly season whose month has ended, and schedules the end of this month.

    Every result calls this before it is counted, so none can reach a season that is late in
    closing. Returns the server's settings.
    """
    settings = await servers.settings_of(tx, guild_id)
    if settings.seasons != "monthly":
        await jobs.cancel(tx, guild_id, END_MONTH)
        return settings
    today, job = settings.today(now), await jobs.find(tx.execute_fetchall, guild_id, END_MONTH)
    if job and not job.is_due(settings, now):
        return settings
    [(number,)] = await tx.execute_fetchall(CURRENT_SEASON, (guild_id,))
    if job and await has_results(tx, guild_id, number):
        await _close(tx, guild_id, number, settings, now)
    _, days = monthrange(today.year, today.month)
    await jobs.schedule(tx, guild_id, END_MONTH, after=today.replace(day=days))
    return settings


async def end_of_month(fetch: Fetch, guild_id: int, settings: ServerSettings) -> float | None:
    """When the open season ends, if it is a monthly one."""
    job = await jobs.find(fetch, guild_id, END_MONTH)
    return settings.end_of(job.after) + job.delay if job and job.after else None


async def deciding(
    fetch: Fetch, guild_id: int, number: int, settings: ServerSettings
) -> AnyRanking:
    """The board that decides the open season. A choice in its last week is for the next season."""
    late = await _late_choices(fetch, guild_id, number, settings)
    return RANKINGS[late[0][1].split()[1] if late else settings.champion_by]


async def acts_of(fetch: Fetch, guild_id: int, number: int) -> tuple[Act, ...]:
    return await acts.load(fetch, acts.Subject(guild_id, "season", number))


def is_barred(season_acts: Iterable[Act], ranking: AnyRanking, user_id: int) -> bool:
    """Whether they closed the season early, or removed someone who was not behind them."""
    return any(
        act.power is Power.CLOSE_EARLY
        or (act.power is Power.ERASE and ranking in act.detail.split())
        for act in season_acts
        if act.is_by(user_id)
    )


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
        "SELECT ranking, titles, user_id, coalesce(name, ''), coalesce(username, '')"
        " FROM seasons"
        " LEFT JOIN (SELECT guild_id, season AS number, user_id FROM champions)"
        " USING (guild_id, number) LEFT JOIN members USING (guild_id, user_id)"
        " WHERE guild_id = ? AND number = ? ORDER BY user_id",
        (guild_id, number),
    )
    if not rows:
        return None
    ranking, titles, *_ = rows[0]
    people = {user_id: Person(user_id, *names) for _, _, user_id, *names in rows if user_id}
    season_acts = await acts_of(db.report, guild_id, number)
    return Season(number, RANKINGS[ranking], people, titles - len(people), season_acts)


async def latest_title(db: Database, guild_id: int) -> Season | None:
    [(number,)] = await db.report(LATEST_TITLE, (guild_id,))
    return await closed(db, guild_id, number or 0)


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


async def pass_title_on(tx: Transaction, guild_id: int, user_id: int) -> int | None:
    """Takes the latest title from a player, after their scores have been deleted.

    An admin who shared it with them loses it too. If nobody is left with it, a job passes it on.
    Returns the season's number if the player held the title.
    """
    holders = await tx.execute_fetchall(
        "SELECT number, ranking, user_id FROM seasons JOIN champions USING (guild_id)"
        f" WHERE guild_id = ?1 AND season = number AND number = ({LATEST_TITLE})",
        (guild_id,),
    )
    if not any(holder == user_id for *_, holder in holders):
        return None
    number, ranking, _ = holders[0]
    season_acts = await acts_of(tx.execute_fetchall, guild_id, number)
    lost = [
        (guild_id, number, holder)
        for *_, holder in holders
        if holder == user_id or is_barred(season_acts, RANKINGS[ranking], holder)
    ]
    await tx.executemany(
        "DELETE FROM champions WHERE guild_id = ? AND season = ? AND user_id = ?", lost
    )
    [(titles,)] = await tx.execute_fetchall(
        f"UPDATE seasons SET titles = titles - ? WHERE {_ONE} RETURNING titles",
        (len(lost), guild_id, number),
    )
    if titles == 0:
        await jobs.schedule(tx, guild_id, ANNOUNCE_SUCCESSORS, str(number))
    return int(number)


async def has_results(tx: Transaction, guild_id: int, number: int) -> bool:
    for table, score, condition in map(source_of, RANKINGS.values()):
        if await tx.execute_fetchall(
            f"SELECT 1 FROM {table} WHERE {condition} AND {score} NOT NULL LIMIT 1",
            (guild_id, str(number)),
        ):
            return True
    return False


async def _close(
    tx: Transaction, guild_id: int, number: int, settings: ServerSettings, now: float
) -> None:
    ranking = await deciding(tx.execute_fetchall, guild_id, number, settings)
    for act_id, _ in await _late_choices(tx.execute_fetchall, guild_id, number, settings):
        await tx.execute("UPDATE acts SET subject = subject + 1 WHERE id = ?", (act_id,))
    await tx.execute(
        "INSERT INTO seasons (guild_id, number, closed_at, ranking, titles) VALUES (?, ?, ?, ?, 0)",
        (guild_id, number, now, ranking),
    )
    await jobs.schedule(tx, guild_id, ANNOUNCE_CHAMPIONS, str(number))


async def _late_choices(
    fetch: Fetch, guild_id: int, number: int, settings: ServerSettings
) -> list[tuple[int, str]]:
    """The id and the detail of each choice of board that a monthly season's last week has had."""
    end = await end_of_month(fetch, guild_id, settings)
    if end is None:
        return []
    return await fetch(
        "SELECT id, detail FROM acts WHERE guild_id = ?1 AND kind = 'season' AND subject = ?2"
        " AND power = ?3 AND at >= ?4"
        " AND at > (SELECT coalesce(max(closed_at), 0) FROM seasons WHERE guild_id = ?1)"
        " ORDER BY id",
        (guild_id, number, Power.CHOOSE_BOARD, end - _WEEK),
    )
