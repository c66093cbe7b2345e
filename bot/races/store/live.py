"""Races whose result has not been shown yet: their clocks and their public messages."""

from dataclasses import dataclass

from bot.game.refusal import Refused
from bot.game.seats import Person, alias_of
from bot.races.rules.racing import MOST_OPEN_RACES
from bot.races.store import deals
from bot.races.store.records import Challenge, Race
from bot.races.store.standings import HAS_RIVALS
from bot.store import members
from bot.store.database import Database, Fetch, Transaction


@dataclass(frozen=True, slots=True)
class StoredLiveRace:
    race: Race
    channel_id: int
    seconds_left: float  # a race that lasts for days does not save it
    rematch_of: int | None = None


async def add(tx: Transaction, live: StoredLiveRace, challenge: Challenge) -> None:
    starter_id = challenge.starter.id or 0
    [(started,)] = await tx.execute_fetchall(
        "SELECT count(*) FROM live_races CROSS JOIN races ON id = race_id"
        " WHERE starter_id IN (?, ?) AND guild_id = ? AND NOT ended",
        (starter_id, alias_of(starter_id), live.race.guild_id),
    )
    if started >= MOST_OPEN_RACES:
        raise Refused("too_many_races", most=MOST_OPEN_RACES)
    await members.save(tx, live.race.guild_id, [challenge.starter])
    await tx.execute(
        "INSERT INTO live_races"
        " (race_id, channel_id, rematch_of, seconds_left, starter_id, opponent_id, quiet)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            *(live.race.id, live.channel_id, live.rematch_of, live.seconds_left),
            *(starter_id, challenge.opponent_id, challenge.quiet),
        ),
    )


async def challenge(fetch: Fetch, race: Race) -> Challenge:
    rows = await fetch(
        "SELECT opponent_id, quiet, starter_id, user_id, coalesce(name, ''), coalesce(username, '')"
        " FROM live_races LEFT JOIN members ON guild_id = ? AND user_id = starter_id"
        " WHERE race_id = ?",
        (race.guild_id, race.id),
    )
    return Challenge(Person(*rows[0][3:]), *rows[0][:3]) if rows else Challenge()


async def unanswered_duel(
    db: Database, guild_id: int, starter_id: int, opponent_id: int
) -> int | None:
    """The channel of such a duel, also if its starter has been forgotten."""
    rows = await db.read(
        "SELECT channel_id FROM live_races CROSS JOIN races ON id = race_id WHERE guild_id = ?"
        f" AND starter_id IN (?, ?) AND opponent_id = ? AND NOT ended AND NOT {HAS_RIVALS}",
        (guild_id, starter_id, alias_of(starter_id), opponent_id),
    )
    return rows[0][0] if rows else None


async def load_all(db: Database) -> list[StoredLiveRace]:
    rows = await db.read(
        f"SELECT channel_id, seconds_left, rematch_of, {deals.COLUMNS}"
        " FROM live_races CROSS JOIN races ON id = race_id"
    )
    return [StoredLiveRace(deals.from_row(row[3:]), *row[:3]) for row in rows]


async def save_clock(tx: Transaction, race_id: int, seconds_left: float) -> None:
    await tx.execute(
        "UPDATE live_races SET seconds_left = ? WHERE race_id = ?", (seconds_left, race_id)
    )


async def remove(db: Database, race_id: int) -> None:
    await db.write("DELETE FROM live_races WHERE race_id = ?", (race_id,))


async def race_each_other(db: Database, guild_id: int, user_id: int, other_id: int) -> bool:
    """Whether two members are both players in a race that is open."""
    takes_part = (
        "EXISTS (SELECT 1 FROM attempts WHERE attempts.guild_id = ?1 AND user_id = {0}"
        " AND attempts.race_id = races.id AND status)"
    )
    return bool(
        await db.read(
            "SELECT 1 FROM live_races CROSS JOIN races ON id = race_id WHERE guild_id = ?1"
            f" AND NOT ended AND {takes_part.format('?2')} AND {takes_part.format('?3')}",
            (guild_id, user_id, other_id),
        )
    )
