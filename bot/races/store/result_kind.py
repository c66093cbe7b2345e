"""How races, duels and daily deals are exported, forgotten and deleted."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from bot.game.seats import alias_of
from bot.races.rules.racing import daily_points
from bot.races.store import attempts, deals, standings
from bot.races.store.records import Race
from bot.races.store.standings import HAS_RIVALS, PlacedAttempt
from bot.standings.store.totals import marks
from bot.store import jobs
from bot.store.database import Database

# Deleting a race also deletes its row in `live_races`.
TABLES = {"attempts": ("id", 100), "races": ("id", 100)}

HEADINGS = (
    "race", "kind", "day", "started_utc", "finished_utc", "user_id", "place", "turns", "par",
    "pairs_taken", "daily_points", "streak", "pack", "pairs", "month", "season",
)  # fmt: skip

# The kind of job that tells a running bot, which may be another process, that someone in a race has
# been forgotten. Its subject is the race's id. The value is stored.
RACE_CHANGED = "duel_ended"

_THEIRS = (
    "guild_id = ? AND user_id = ? AND (SELECT kind FROM races WHERE id = race_id) != 'practice'"
)

_AT_ONCE = 100


async def forget(db: Database, guild_id: int, user_id: int) -> None:
    """Their attempts become anonymous, and keep their places.

    Until a race ends it keeps their alias, so that being forgotten gives no second attempt and
    resets no limit.
    """
    open_races = await db.report(
        f"SELECT {deals.COLUMNS} FROM live_races CROSS JOIN races ON id = race_id"
        " WHERE guild_id = ?1 AND NOT ended AND (?2 IN (starter_id, opponent_id)"
        " OR id IN (SELECT race_id FROM attempts WHERE guild_id = ?1 AND user_id = ?2))",
        (guild_id, user_id),
    )
    await db.write(
        "UPDATE live_races SET starter_id = iif(starter_id = ?1, ?3, starter_id),"
        " opponent_id = nullif(opponent_id, ?1) WHERE ?1 IN (starter_id, opponent_id)"
        " AND (SELECT guild_id FROM races WHERE id = race_id) = ?2",
        (user_id, guild_id, alias_of(user_id)),
    )
    await db.write(
        "UPDATE OR IGNORE attempts SET user_id = ?, streak = NULL, transcript = NULL"
        f" WHERE {_THEIRS} AND NOT (SELECT ended FROM races WHERE id = race_id)",
        (alias_of(user_id), guild_id, user_id),
    )
    for race in map(deals.from_row, open_races):
        await _note_change(db, race)
    while await db.write(
        "UPDATE attempts SET user_id = NULL, streak = NULL, transcript = NULL WHERE id IN"
        f" (SELECT id FROM attempts WHERE {_THEIRS} LIMIT {_AT_ONCE}) RETURNING 1",
        (guild_id, user_id),
    ):
        pass


async def rows(db: Database, guild_id: int) -> AsyncIterator[Sequence[Sequence[Any]]]:
    """A row for each line of each race's standings, oldest race first."""
    races = await db.report(
        f"SELECT {deals.COLUMNS} FROM races WHERE guild_id = ? AND kind != 'practice'"
        # The opponent, who may be an admin, must not see the starter's score before they begin.
        f" AND (ended OR NOT duel OR {HAS_RIVALS}) ORDER BY id",
        (guild_id,),
    )
    for race in map(deals.from_row, races):
        everyone = await standings.everyone(db, race)
        while entries := list(islice(everyone, _AT_ONCE)):
            yield list(_rows(race, entries, await _periods(db, entries)))


async def _note_change(db: Database, race: Race) -> None:
    """A duel ends if it was waiting only for the person who has been forgotten."""
    async with db.transaction() as tx:
        unanswerable = await tx.execute_fetchall(
            "SELECT 1 FROM live_races JOIN races ON id = race_id"
            f" WHERE id = ? AND opponent_id IS NULL AND NOT {HAS_RIVALS}",
            (race.id,),
        )
        if race.duel and (unanswerable or await attempts.duel_is_done(tx, race)):
            await deals.end(tx, race)
        await jobs.schedule(tx, race.guild_id, RACE_CHANGED, str(race.id))


async def _periods(db: Database, entries: Sequence[PlacedAttempt]) -> dict[int, Sequence[Any]]:
    """The month and the season in which each attempt counted, by its id."""
    ids = [attempt.id for _, attempt in entries]
    rows = await db.report(
        f"SELECT id, month, season FROM attempts WHERE id IN ({marks(ids)})", ids
    )
    return {attempt_id: periods for attempt_id, *periods in rows}


def _rows(
    race: Race, entries: Sequence[PlacedAttempt], periods: Mapping[int, Sequence[Any]]
) -> Iterator[Sequence[Any]]:
    for place, attempt in entries:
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
