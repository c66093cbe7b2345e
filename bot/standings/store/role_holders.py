"""Who has been given the champion's role, and who should have it."""

from typing import NamedTuple

from bot.standings.store.seasons import LATEST_TITLE
from bot.store.database import Database


class Holder(NamedTuple):
    user_id: int
    role_id: int


async def holders(db: Database, guild_id: int) -> set[Holder]:
    rows = await db.read(
        "SELECT user_id, role_id FROM role_holders WHERE guild_id = ?", (guild_id,)
    )
    return {Holder(*row) for row in rows}


async def latest_champions(db: Database, guild_id: int) -> list[int]:
    rows = await db.read(
        f"SELECT user_id FROM champions WHERE guild_id = ?1 AND season = ({LATEST_TITLE})",
        (guild_id,),
    )
    return [user_id for (user_id,) in rows]


async def add(db: Database, guild_id: int, holder: Holder) -> None:
    await db.write("INSERT OR IGNORE INTO role_holders VALUES (?, ?, ?)", (guild_id, *holder))


async def remove(db: Database, guild_id: int, holder: Holder) -> None:
    await db.write(
        "DELETE FROM role_holders WHERE guild_id = ? AND user_id = ? AND role_id = ?",
        (guild_id, *holder),
    )


async def remove_if_forgotten(db: Database, guild_id: int, holder: Holder) -> None:
    await db.write(
        "DELETE FROM role_holders WHERE guild_id = ?1 AND user_id = ?2 AND role_id = ?3"
        " AND NOT EXISTS (SELECT 1 FROM champions WHERE guild_id = ?1 AND user_id = ?2)",
        (guild_id, *holder),
    )
