"""Adds, finds and ends races and daily deals."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from bot.game.actions import Deal
from bot.game.powers import Power
from bot.races.rules.equal_luck import par
from bot.races.store.records import Race, Status, Terms
from bot.store import acts, codec
from bot.store.database import Database, Transaction

COLUMNS = (
    "races.id, races.guild_id, options, par, races.started_at, minutes, day, ended, days, duel,"
    " open_until"
)


async def add(
    tx: Transaction,
    guild_id: int,
    terms: Terms,
    deal: Deal,
    now: float,
    *,
    day: date | None = None,
    next_day_ends_at: float | None = None,
) -> Race:
    """Stores `deal` as an order. If the server already has a race for `day`, returns that."""
    order = codec.dump_action(replace(deal, in_order=True))
    [row] = await tx.execute_fetchall(
        "INSERT INTO races"
        " (guild_id, options, deal, par, started_at, minutes, days, duel, day, next_day_ends_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        f" ON CONFLICT DO UPDATE SET day = day RETURNING {COLUMNS}",
        (
            *(guild_id, codec.dump_options(terms.options), order),
            *(par(deal.cards, terms.options.matching), now),
            *(terms.minutes, terms.days, terms.opponent_id is not None),
            *(day and day.isoformat(), next_day_ends_at),
        ),
    )
    return from_row(row)


async def load(db: Database, guild_id: int, race_id: int) -> Race | None:
    return await _first(db, "guild_id = ? AND id = ?", guild_id, race_id)


async def daily(db: Database, guild_id: int, day: date) -> Race | None:
    return await _first(db, "guild_id = ? AND day = ?", guild_id, day.isoformat())


async def open_dailies(db: Database, guild_id: int) -> list[Race]:
    """Those that have not ended, oldest first. Time zones allow no more than four at once."""
    rows = await db.read(
        f"SELECT {COLUMNS} FROM races WHERE guild_id = ? AND day NOT NULL"
        " ORDER BY day DESC LIMIT 4",
        (guild_id,),
    )
    return [race for race in map(from_row, reversed(rows)) if not race.ended]


async def has_daily_between(db: Database, guild_id: int, after: date, before: date) -> bool:
    days = after.isoformat(), before.isoformat()
    return await _first(db, "guild_id = ? AND day > ? AND day < ?", guild_id, *days) is not None


async def keep_open(db: Database, race: Race, until: float) -> None:
    await db.write(
        "UPDATE races SET open_until = max(open_until, ?) WHERE id = ?", (until, race.id)
    )


async def order_of(db: Database, race: Race) -> Deal:
    [(text,)] = await db.read("SELECT deal FROM races WHERE id = ?", (race.id,))
    deal = codec.load_action(text)
    assert isinstance(deal, Deal)
    return deal


async def end(tx: Transaction, race: Race) -> None:
    """An admin who removed one of its players, and then raced, has no place."""
    for act in await acts.load(tx.execute_fetchall, subject(race)):
        if act.power is Power.ERASE:
            racers = await tx.execute_fetchall(
                "SELECT id, user_id FROM attempts WHERE race_id = ? AND status AND user_id",
                (race.id,),
            )
            await tx.executemany(
                "UPDATE attempts SET status = ? WHERE id = ?",
                [
                    (Status.GAVE_UP, key)
                    for key, who in racers
                    if who == act.alias or act.is_by(who)
                ],
            )
    await tx.execute("UPDATE races SET ended = 1 WHERE id = ?", (race.id,))
    await tx.execute(
        "UPDATE attempts SET user_id = NULL WHERE guild_id = ? AND user_id < 0 AND race_id = ?",
        (race.guild_id, race.id),
    )


def subject(race: Race) -> acts.Subject:
    return acts.Subject(race.guild_id, "race", race.id)


def from_row(row: Sequence[Any]) -> Race:
    """`row` holds `COLUMNS`."""
    race_id, guild_id, options, turns, started_at, minutes, day, ended, days, duel, until = row
    options, day = codec.load_options(options), day and date.fromisoformat(day)
    return Race(
        race_id, guild_id, options, turns, started_at, minutes, day, bool(ended), days, bool(duel),
        until,
    )  # fmt: skip


async def _first(db: Database, condition: str, *values: object) -> Race | None:
    rows = await db.read(f"SELECT {COLUMNS} FROM races WHERE {condition} LIMIT 1", values)
    return from_row(rows[0]) if rows else None
