"""The tables that are open, and where each one's board message is."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.game.lobby import Lobby
from bot.store import codec, messages
from bot.store.database import Database, Transaction
from bot.store.messages import MessageIds, MessageKey


class TableKey(NamedTuple):
    """Which table, and where. A table with no channel has a private board."""

    id: int
    guild_id: int
    channel_id: int | None

    @property
    def channel(self) -> int:
        """`channel_id`, for a table that is known to have one."""
        assert self.channel_id is not None
        return self.channel_id

    @property
    def board(self) -> MessageKey:
        return MessageKey("tables", self.id)


class ChosenRow(NamedTuple):
    """The letter key that a player last tapped, and the game's step at that time."""

    row: str
    step: int
    first_column: int = 1  # of the number keys that are shown, if not all fit


@dataclass(frozen=True, slots=True)
class StoredTable:
    opened_at: float
    lobby: Lobby | None
    down_step: int = 0  # the cards up to this step have had their time
    message_ids: MessageIds = MessageIds()  # noqa: RUF009
    kind: str = "ordinary"
    joined_at: float | None = None
    chosen_rows: Mapping[int, ChosenRow] = field(default_factory=dict)  # by seat


async def add(db: Database, guild_id: int, channel_id: int, lobby: Lobby, now: float) -> TableKey:
    rows = await db.write(
        "INSERT INTO tables (guild_id, channel_id, opened_at, lobby) VALUES (?, ?, ?, ?)"
        " RETURNING id",
        (guild_id, channel_id, now, codec.dump_lobby(lobby)),
    )
    return TableKey(rows[0][0], guild_id, channel_id)


async def add_dealt(
    tx: Transaction, guild_id: int, channel_id: int | None, kind: str, now: float
) -> TableKey:
    """Adds a table that has no lobby. Its game must be added in the same transaction."""
    [(table_id,)] = await tx.execute_fetchall(
        "INSERT INTO tables (guild_id, channel_id, kind, opened_at) VALUES (?, ?, ?, ?)"
        " RETURNING id",
        (guild_id, channel_id, kind, now),
    )
    return TableKey(table_id, guild_id, channel_id)


async def in_channels(db: Database) -> list[tuple[TableKey, bool]]:
    """Every table that has a channel, oldest first, and whether its board is out of date."""
    rows = await db.read(
        "SELECT id, guild_id, tables.channel_id, message_id IS NULL OR nonce IS NOT NULL"
        " OR to_delete != '[]'"
        " OR id IN (SELECT id FROM games WHERE id = tables.id AND ended_at)"
        " OR EXISTS (SELECT 1 FROM actions WHERE game_id = id AND step > shown)"
        " FROM tables INDEXED BY tables_in_channels"
        " LEFT JOIN messages ON owner = 'tables' AND owner_id = id"
        " WHERE tables.channel_id IS NOT NULL ORDER BY id"
    )
    return [(TableKey(*row[:3]), bool(row[3])) for row in rows]


async def with_member(db: Database, guild_id: int, user_id: int) -> list[int]:
    """The ids of the tables in a server's channels whose lobby or game this member has joined."""
    rows = await db.read(
        "SELECT id, lobby FROM tables WHERE guild_id = ? AND channel_id IS NOT NULL AND"
        " (lobby IS NOT NULL OR EXISTS (SELECT 1 FROM seats WHERE game_id = id AND user_id = ?))",
        (guild_id, user_id),
    )
    return [id_ for id_, lobby in rows if lobby is None or codec.load_lobby(lobby).has(user_id)]


async def count_in_server(db: Database, guild_id: int) -> int:
    """How many tables a server has in its channels."""
    [(count,)] = await db.read(
        "SELECT count(*) FROM tables WHERE guild_id = ? AND channel_id IS NOT NULL", (guild_id,)
    )
    return int(count)


async def find(db: Database, table_id: int) -> TableKey | None:
    rows = await db.read("SELECT id, guild_id, channel_id FROM tables WHERE id = ?", (table_id,))
    return TableKey(*rows[0]) if rows else None


async def load(db: Database, key: TableKey) -> StoredTable:
    [(opened_at, lobby, shown, kind, joined_at, chosen)] = await db.read(
        "SELECT opened_at, lobby, shown, kind, joined_at, chosen_rows FROM tables WHERE id = ?",
        (key.id,),
    )
    return StoredTable(
        opened_at,
        lobby and codec.load_lobby(lobby),
        shown,
        (key.channel_id and await messages.load(db, key.board)) or MessageIds(),
        kind,
        joined_at,
        {seat: ChosenRow(*row) for seat, *row in json.loads(chosen)},
    )


async def save_lobby(
    db: Database, table_id: int, lobby: Lobby, joined_at: float | None = None
) -> None:
    await db.write(
        "UPDATE tables SET lobby = ?, joined_at = coalesce(?, joined_at) WHERE id = ?",
        (codec.dump_lobby(lobby), joined_at, table_id),
    )


async def save_down_steps(db: Database, steps: Mapping[int, int]) -> None:
    """`steps` is by table id."""
    await db.write(
        "UPDATE tables SET shown = value FROM json_each(?) WHERE tables.id = CAST(key AS INTEGER)",
        (json.dumps(steps),),
    )


async def save_chosen_rows(db: Database, table_id: int, rows: Mapping[int, ChosenRow]) -> None:
    chosen = json.dumps([(seat, *row) for seat, row in rows.items()])
    await db.write("UPDATE tables SET chosen_rows = ? WHERE id = ?", (chosen, table_id))


async def move(db: Database, key: TableKey, channel_id: int) -> None:
    async with db.transaction() as tx:
        await tx.execute("UPDATE tables SET channel_id = ? WHERE id = ?", (channel_id, key.id))
        await tx.execute(
            "DELETE FROM messages WHERE owner = ? AND owner_id = ? AND purpose = ?", key.board
        )


async def remove(db: Database, table_id: int) -> None:
    await db.write("DELETE FROM tables WHERE id = ?", (table_id,))
