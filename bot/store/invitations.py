"""Who has notified whom in the last hour, and the messages that invite to a table."""

from typing import NamedTuple

from bot.game.seats import alias_of
from bot.store.database import Database, Transaction

_QUIET_SECONDS = 60 * 60


class Invitation(NamedTuple):
    message_id: int
    guild_id: int
    channel_id: int  # the table may be in one of its threads
    table_id: int


async def take_notification(
    tx: Transaction, guild_id: int, sender_id: int, receiver_id: int, now: float
) -> bool:
    """Whether one member may notify another now. If so, they cannot again for an hour."""
    await tx.execute("DELETE FROM notifications WHERE at <= ?", (now - _QUIET_SECONDS,))
    added = await tx.execute_fetchall(
        "INSERT OR IGNORE INTO notifications VALUES (?, ?, ?, ?) RETURNING 1",
        (guild_id, alias_of(sender_id), alias_of(receiver_id), now),
    )
    return bool(added)


async def add(db: Database, invitation: Invitation) -> None:
    await db.write("INSERT INTO invitations VALUES (?, ?, ?, ?)", invitation)


async def load_all(db: Database) -> list[Invitation]:
    return [Invitation(*row) for row in await db.report("SELECT * FROM invitations")]


async def remove(db: Database, invitation: Invitation) -> None:
    await db.write("DELETE FROM invitations WHERE message_id = ?", (invitation.message_id,))
