"""Each member's practices. The latest may be open, and the oldest are deleted."""

import json
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import Any

from bot.game.options import Options
from bot.races.rules.racing import MOST_PRACTICES_KEPT
from bot.races.store import attempts, deals
from bot.races.store.records import Race
from bot.store import codec
from bot.store.database import Database, Transaction

HEADINGS = ("user_id", "finished_utc", "pack", "pairs", "turns", "par")

_PRACTICES = "attempts CROSS JOIN races ON races.id = race_id AND kind = 'practice'"
_THEIRS = f"FROM {_PRACTICES} WHERE attempts.guild_id = ? AND user_id = ?"

_AT_ONCE = 100


async def add(
    tx: Transaction, attempt_id: int, who: tuple[int, int], options: Options, par: int, now: float
) -> None:
    """`who` is a server's id and a user id. The member's earlier practice ends as it stands."""
    for earlier_id, *row in await tx.execute_fetchall(
        f"SELECT attempts.id, {deals.COLUMNS} {_THEIRS} AND NOT ended", who
    ):
        await deals.end(tx, deals.from_row(row))
        await attempts.delete_board(tx, earlier_id)
    oldest = await tx.execute_fetchall(
        f"SELECT attempts.id, race_id {_THEIRS}"
        f" ORDER BY race_id DESC LIMIT {_AT_ONCE} OFFSET {MOST_PRACTICES_KEPT - 1}",
        who,
    )
    await _delete(tx, oldest)
    [row] = await tx.execute_fetchall(
        "INSERT INTO races (guild_id, options, deal, par, started_at) VALUES (?, ?, '', ?, ?)"
        f" RETURNING {deals.COLUMNS}",
        (who[0], json.dumps(options.non_defaults()), par, now),
    )
    await attempts.add(tx, attempt_id, deals.from_row(row), who[1], now)


async def latest(db: Database, guild_id: int, user_id: int) -> Race | None:
    rows = await db.report(
        f"SELECT {deals.COLUMNS} {_THEIRS} ORDER BY race_id DESC LIMIT 1", (guild_id, user_id)
    )
    return deals.from_row(rows[0]) if rows else None


async def forget(db: Database, guild_id: int, user_id: int) -> None:
    """Nobody else's place depends on a practice, so it is deleted whole."""
    while found := await db.report(
        f"SELECT attempts.id, race_id {_THEIRS} LIMIT {_AT_ONCE}", (guild_id, user_id)
    ):
        async with db.transaction() as tx:
            await _delete(tx, found)


async def rows(db: Database, guild_id: int) -> AsyncIterator[Sequence[Sequence[Any]]]:
    """A row for each finished practice, by member and then by time."""
    after = (0, 0)
    while found := await db.report(
        "SELECT race_id, options, name, user_id, datetime(finished_at, 'unixepoch'), turns, par"
        f" FROM {_PRACTICES} JOIN members USING (user_id)"
        " WHERE attempts.guild_id = ?1 AND members.guild_id = ?1 AND turns NOT NULL"
        f" AND (user_id, race_id) > (?2, ?3) ORDER BY user_id, race_id LIMIT {_AT_ONCE}",
        (guild_id, *after),
    ):
        yield [_row(codec.load_options(row[1]), *row[2:]) for row in found]
        after = found[-1][3], found[-1][0]


def _row(options: Options, name: str, user_id: int, at: str, turns: int, par: int) -> Sequence[Any]:
    return name, user_id, at, options.pack, options.pairs, turns, par


async def _delete(tx: Transaction, found: Iterable[Any]) -> None:
    """Each row has the id of an attempt and that of its practice."""
    ids = list(found)
    for table, column in (("tables", 0), ("games", 0), ("attempts", 0), ("races", 1)):
        await tx.executemany(f"DELETE FROM {table} WHERE id = ?", [(row[column],) for row in ids])
