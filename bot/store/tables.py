"""The tables that are open, and where each one's board message is."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.lobby import Lobby
from bot.store import codec
from bot.store.database import Database


class Place(NamedTuple):
    """Which table, and where."""

    id: int
    guild_id: int
    channel_id: int


class Marks(NamedTuple):
    """What a restarted bot needs in order to find its messages. See the `tables` schema."""

    message_id: int | None = None
    nonce: int | None = None
    litter: tuple[int, ...] = ()
    strays: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class StoredTable:
    opened_at: float
    lobby: Lobby | None
    shown: int = 0
    marks: Marks = Marks()  # noqa: RUF009


async def add(db: Database, guild_id: int, channel_id: int, lobby: Lobby, now: float) -> Place:
    rows = await db.write(
        "INSERT INTO tables (guild_id, channel_id, opened_at, lobby) VALUES (?, ?, ?, ?)"
        " RETURNING id",
        (guild_id, channel_id, now, codec.dump_lobby(lobby)),
    )
    return Place(rows[0][0], guild_id, channel_id)


async def places(db: Database) -> list[tuple[Place, bool]]:
    """Every table, oldest first, and whether its board is behind what is saved."""
    rows = await db.read(
        "SELECT id, guild_id, channel_id, message_id IS NULL OR nonce IS NOT NULL"
        " OR litter != '[]' OR strays != '[]'"
        " OR id IN (SELECT id FROM games WHERE id = tables.id AND ended_at)"
        " OR EXISTS (SELECT 1 FROM actions WHERE game_id = id AND step > shown)"
        " FROM tables ORDER BY id"
    )
    return [(Place(*row[:3]), bool(row[3])) for row in rows]


async def load(db: Database, table_id: int) -> StoredTable:
    [(opened_at, lobby, shown, message_id, nonce, litter, strays)] = await db.read(
        "SELECT opened_at, lobby, shown, message_id, nonce, litter, strays"
        " FROM tables WHERE id = ?",
        (table_id,),
    )
    marks = Marks(message_id, nonce, tuple(json.loads(litter)), tuple(json.loads(strays)))
    return StoredTable(opened_at, lobby and codec.load_lobby(lobby), shown, marks)


async def save_lobby(db: Database, table_id: int, lobby: Lobby) -> None:
    await db.write("UPDATE tables SET lobby = ? WHERE id = ?", (codec.dump_lobby(lobby), table_id))


async def save_shown(db: Database, table_id: int, step: int) -> None:
    await db.write("UPDATE tables SET shown = ? WHERE id = ?", (step, table_id))


async def save_marks(db: Database, table_id: int, marks: Marks) -> None:
    litter, strays = json.dumps(marks.litter), json.dumps(marks.strays)
    await db.write(
        "UPDATE tables SET message_id = ?, nonce = ?, litter = ?, strays = ? WHERE id = ?",
        (marks.message_id, marks.nonce, litter, strays, table_id),
    )


async def remove(db: Database, table_id: int) -> None:
    await db.write("DELETE FROM tables WHERE id = ?", (table_id,))
