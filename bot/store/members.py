"""The names of the people who have played in a server."""

from collections.abc import Collection, Iterable

from bot.game.seats import Person
from bot.store.database import Database, Transaction


async def save(tx: Transaction, guild_id: int, people: Iterable[Person]) -> None:
    """Stores the names of people who are starting to play."""
    await tx.executemany(
        "INSERT INTO members (guild_id, user_id, name, username) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT DO UPDATE SET name = ?3, username = iif(?4 = '', username, ?4)",
        [(guild_id, person.id, person.name, person.username) for person in people],
    )


async def find(db: Database, guild_id: int, user_id: int) -> Person | None:
    rows = await db.read(
        "SELECT name, username FROM members WHERE guild_id = ? AND user_id = ?", (guild_id, user_id)
    )
    return Person(user_id, *rows[0]) if rows else None


async def refresh(db: Database, guild_id: int, person: Person) -> None:
    """Updates a stored name that has changed. It stores nothing for someone who has not played."""
    stored = person.id and await find(db, guild_id, person.id)
    if stored and (stored.name, stored.username) != (person.name, person.username):
        await db.write(
            "UPDATE members SET name = ?, username = ? WHERE guild_id = ? AND user_id = ?",
            (person.name, person.username, guild_id, person.id),
        )


async def sharing_a_name(db: Database, guild_id: int, user_ids: Collection[int]) -> set[int]:
    """Those of `user_ids` whose name another player in the server also has."""
    rows = await db.report(
        "SELECT user_id FROM members this"
        f" WHERE guild_id = ? AND user_id IN ({', '.join('?' * len(user_ids))}) AND EXISTS ("
        " SELECT 1 FROM members"
        " WHERE guild_id = this.guild_id AND name = this.name AND user_id != this.user_id)",
        (guild_id, *user_ids),
    )
    return {user_id for (user_id,) in rows}
