"""Where the messages of a tournament are, so that a restart posts none of them twice."""

from bot.store.database import Database

# A message's id, and the nonce of a post that is not yet known to have arrived.
MessageIds = tuple[int | None, int | None]


async def load(db: Database, tournament_id: int, purpose: str) -> MessageIds | None:
    rows = await db.read(
        "SELECT message_id, nonce FROM tournament_messages WHERE tournament_id = ? AND purpose = ?",
        (tournament_id, purpose),
    )
    return (rows[0][0], rows[0][1]) if rows else None


async def save(db: Database, tournament_id: int, purpose: str, ids: MessageIds) -> None:
    await db.write(
        "INSERT OR REPLACE INTO tournament_messages"
        " SELECT id, ?, ?, ? FROM tournaments WHERE id = ? AND NOT closed",
        (purpose, *ids, tournament_id),
    )
