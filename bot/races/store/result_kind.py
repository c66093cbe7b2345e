"""How races, duels and daily deals are exported, forgotten and deleted."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from bot.game.seats import alias_of
from bot.races.rules.racing import daily_points
from bot.races.store import attempts, deals, standings
from bot.races.store.standings import Standings
from bot.standings.store.totals import marks
from bot.store import jobs
from bot.store.database import Database

# Deleting a race also deletes its row in `live_races`.
TABLES = {"attempts": ("id", 100), "races": ("id", 100)}

HEADINGS = (
    "race", "kind", "day", "started_utc", "finished_utc", "user_id", "place", "turns", "par",
    "pairs_taken", "daily_points", "streak", "pack", "pairs", "month", "season",
)  # fmt: skip

# The kind of job that tells a running bot, which may be another process. Its subject is the id.
DUEL_ENDED = "duel_ended"

_THEIRS = (
    "guild_id = ? AND user_id = ? AND (SELECT kind FROM races WHERE id = race_id) != 'practice'"
)

_AT_ONCE = 100


async def forget(db: Database, guild_id: int, user_id: int) -> None:
    """Their attempts become anonymous, and keep their places.

    Until a race ends it keeps their alias, so that being forgotten gives no second attempt.
    """
    for column in ("starter_id", "opponent_id"):
        await db.write(
            f"UPDATE live_races SET {column} = NULL WHERE {column} = ?"
            " AND (SELECT guild_id FROM races WHERE id = race_id) = ?",
            (user_id, guild_id),
        )
    await db.write(
        "UPDATE OR IGNORE attempts SET user_id = ?, streak = NULL, transcript = NULL"
        f" WHERE {_THEIRS} AND NOT (SELECT ended FROM races WHERE id = race_id)",
        (alias_of(user_id), guild_id, user_id),
    )
    await _end_duels(db, guild_id)
    while await db.write(
        "UPDATE attempts SET user_id = NULL, streak = NULL, transcript = NULL WHERE id IN"
        f" (SELECT id FROM attempts WHERE {_THEIRS} LIMIT {_AT_ONCE}) RETURNING 1",
        (guild_id, user_id),
    ):
        pass


async def rows(db: Database, guild_id: int) -> AsyncIterator[Sequence[Sequence[Any]]]:
    """A row for each line of each race's standings, oldest race first."""
    races = await db.report(
        f"SELECT {deals.COLUMNS} FROM races WHERE guild_id = ? AND kind != 'practice' ORDER BY id",
        (guild_id,),
    )
    for race in map(deals.from_row, races):
        number, pages = 0, 1
        while number < pages:
            page = await standings.page(db, race, number + 1, size=_AT_ONCE)
            number, pages = page.paging.number, page.paging.pages
            yield list(_rows(page, await _periods(db, page)))


async def _end_duels(db: Database, guild_id: int) -> None:
    """Ends those that were waiting only for someone who has been forgotten."""
    for row in await db.report(
        f"SELECT {deals.COLUMNS} FROM live_races CROSS JOIN races ON id = race_id"
        " WHERE guild_id = ? AND duel AND NOT ended",
        (guild_id,),
    ):
        duel = deals.from_row(row)
        async with db.transaction() as tx:
            if await attempts.end_duel_if_done(tx, duel):
                await jobs.schedule(tx, guild_id, DUEL_ENDED, str(duel.id))


async def _periods(db: Database, page: Standings) -> dict[int, Sequence[Any]]:
    """The month and the season in which each attempt counted, by its id."""
    ids = [attempt.id for _, attempt in page.entries]
    rows = await db.report(
        f"SELECT id, month, season FROM attempts WHERE id IN ({marks(ids)})", ids
    )
    return {attempt_id: periods for attempt_id, *periods in rows}


def _rows(page: Standings, periods: Mapping[int, Sequence[Any]]) -> Iterator[Sequence[Any]]:
    race = page.race
    for place, attempt in page.entries:
        finish = attempt.finish
        daily = finish if race.day else None
        yield (
            *(attempt.person.name, race.id, race.kind, race.day),
            *(_utc(race.started_at), finish and _utc(finish.at), attempt.person.id, place),
            *(finish and finish.turns, race.par, attempt.pairs),
            *(daily and daily_points(daily.turns, race.par), (daily and daily.streak) or None),
            *(race.options.pack, race.options.pairs, *periods.get(attempt.id, (None, None))),
        )


def _utc(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M:%S}"
