"""The tables that are open, and where each one's board message is."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.lobby import Lobby
from bot.store import codec
from bot.store.database import Database


class TableKey(NamedTuple):
    """Which table, and where."""

    id: int
    guild_id: int
    channel_id: int


class MessageIds(NamedTuple):
    """What a restarted bot needs in order to find its messages. See the `tables` schema."""

    message_id: int | None = None
    nonce: int | None = None
    to_delete: tuple[int, ...] = ()
    unconfirmed_nonces: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class StoredTable:
    opened_at: float
    lobby: Lobby | None
    shown: int = 0
    message_ids: MessageIds = MessageIds()  # noqa: RUF009


async def add(db: Database, guild_id: int, channel_id: int, lobby: Lobby, now: float) -> TableKey:
    rows = await db.write(
        "INSERT INTO tables (guild_id, channel_id, opened_at, lobby) VALUES (?, ?, ?, ?)"
        " RETURNING id",
        (guild_id, channel_id, now, codec.dump_lobby(lobby)),
    )
    return TableKey(rows[0][0], guild_id, channel_id)


async def places(db: Database) -> list[tuple[TableKey, bool]]:
    """Every table, oldest first, and whether its board is behind what is saved."""
    rows = await db.read(
        "SELECT id, guild_id, channel_id, message_id IS NULL OR nonce IS NOT NULL"
        " OR litter != '[]' OR strays != '[]'"
        " OR id IN (SELECT id FROM games WHERE id = tables.id AND ended_at)"
        " OR EXISTS (SELECT 1 FROM actions WHERE game_id = id AND step > shown)"
        " FROM tables ORDER BY id"
    )
    return [(TableKey(*row[:3]), bool(row[3])) for row in rows]


async def load(db: Database, table_id: int) -> StoredTable:
    [(opened_at, lobby, shown, message_id, nonce, to_delete, unconfirmed_nonces)] = await db.read(
        "SELECT opened_at, lobby, shown, message_id, nonce, litter, strays"
        " FROM tables WHERE id = ?",
        (table_id,),
    )
    message_ids = MessageIds(
        message_id, nonce, tuple(json.loads(to_delete)), tuple(json.loads(unconfirmed_nonces))
    )
    return StoredTable(opened_at, lobby and codec.load_lobby(lobby), shown, message_ids)


async def save_lobby(db: Database, table_id: int, lobby: Lobby) -> None:
    await db.write("UPDATE tables SET lobby = ? WHERE id = ?", (codec.dump_lobby(lobby), table_id))


async def save_shown(db: Database, table_id: int, step: int) -> None:
    await db.write("UPDATE tables SET shown = ? WHERE id = ?", (step, table_id))


async def save_message_ids(db: Database, table_id: int, message_ids: MessageIds) -> None:
    to_delete, unconfirmed_nonces = (
        json.dumps(message_ids.to_delete),
        json.dumps(message_ids.unconfirmed_nonces),
    )
    await db.write(
        "UPDATE tables SET message_id = ?, nonce = ?, litter = ?, strays = ? WHERE id = ?",
        (message_ids.message_id, message_ids.nonce, to_delete, unconfirmed_nonces, table_id),
    )


async def remove(db: Database, table_id: int) -> None:
    await db.write("DELETE FROM tables WHERE id = ?", (table_id,))
