"""Where the bot's messages are in Discord, so that a restart posts none of them twice."""

import json
import sqlite3
from typing import NamedTuple

from bot.store.database import Database

_COLUMNS = "channel_id, message_id, nonce, checksum, to_delete"


class MessageKey(NamedTuple):
    """A message belongs to a row of the database table `owner`, and is forgotten with that row."""

    owner: str
    owner_id: int
    purpose: str = ""


class MessageIds(NamedTuple):
    """What is needed to find a message again.

    `nonce` is set while a new message is being posted. After a restore from a backup it equals
    `message_id`, which means that a newer message may exist.
    """

    channel_id: int | None = None
    message_id: int | None = None
    nonce: int | None = None
    checksum: int | None = None  # of the text that was posted with `nonce`
    to_delete: tuple[int, ...] = ()  # a board's old copies


async def load(db: Database, key: MessageKey) -> MessageIds | None:
    rows = await db.read(
        f"SELECT {_COLUMNS} FROM messages WHERE owner = ? AND owner_id = ? AND purpose = ?", key
    )
    if not rows:
        return None
    return MessageIds(*rows[0][:4])._replace(to_delete=tuple(json.loads(rows[0][4])))


async def save(db: Database, key: MessageKey, ids: MessageIds) -> None:
    """Does nothing if the owner has been deleted."""
    await db.write(
        f"INSERT OR REPLACE INTO messages (owner, owner_id, purpose, {_COLUMNS})"
        f" SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 FROM {key.owner} WHERE rowid = ?2",
        (*key, *ids[:4], json.dumps(ids.to_delete)),
    )


def mark_messages_unconfirmed(file: sqlite3.Connection) -> None:
    """Prepares a backup for use: the bot will look for a newer copy of each message first.

    A crash during posting also leaves a nonce, but never one equal to `message_id`.
    """
    # A backup of an older format has these two columns in other tables.
    tables = file.execute(
        "SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"
        " WHERE tables.type = 'table' AND columns.name IN ('message_id', 'nonce')"
        " GROUP BY tables.name HAVING count(*) = 2"
    )
    for (table,) in tables.fetchall():
        file.execute(f'UPDATE "{table}" SET nonce = message_id WHERE nonce IS NULL AND message_id')
