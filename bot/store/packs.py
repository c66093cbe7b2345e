"""A server's word lists, and the drafts that wait to be saved as one."""

import json
from collections.abc import Sequence

from bot.game.refusal import Refused
from bot.store.database import Database

MOST_PACKS = 25
DRAFT_SECONDS = 24 * 60 * 60
_MOST_DRAFTS = 5  # for one server; each may be a megabyte

WordPairs = Sequence[Sequence[str]]


async def names(db: Database, guild_id: int) -> list[str]:
    rows = await db.read("SELECT name FROM packs WHERE guild_id = ? ORDER BY name", (guild_id,))
    return [name for (name,) in rows]


async def load(db: Database, guild_id: int, name: str) -> WordPairs | None:
    rows = await db.read(
        "SELECT pairs FROM packs WHERE guild_id = ? AND name = ?", (guild_id, name)
    )
    return json.loads(rows[0][0]) if rows else None


async def remove(db: Database, guild_id: int, name: str) -> WordPairs | None:
    """Deletes a list, and returns its pairs."""
    rows = await db.write(
        "DELETE FROM packs WHERE guild_id = ? AND name = ? RETURNING pairs", (guild_id, name)
    )
    return json.loads(rows[0][0]) if rows else None


def require_room(existing: Sequence[str], name: str) -> None:
    if name not in existing and len(existing) >= MOST_PACKS:
        raise Refused("too_many_packs", most=MOST_PACKS)


async def add_draft(
    db: Database, guild_id: int, name: str, pairs: WordPairs | None, typed: str | None, now: float
) -> int:
    """Returns the draft's id. The server's oldest draft is deleted if it has too many."""
    stored = pairs and json.dumps(pairs, ensure_ascii=False, separators=(",", ":"))
    async with db.transaction() as tx:
        [(draft_id,)] = await tx.execute_fetchall(
            "INSERT INTO pack_drafts (guild_id, name, created_at, typed, pairs)"
            " VALUES (?, ?, ?, ?, ?) RETURNING id",
            (guild_id, name, now, typed, stored),
        )
        await tx.execute(
            "DELETE FROM pack_drafts WHERE id IN"
            " (SELECT id FROM pack_drafts WHERE guild_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (guild_id, _MOST_DRAFTS),
        )
    return int(draft_id)


async def typed_draft(db: Database, guild_id: int, draft_id: int) -> tuple[str, str]:
    """A draft's name, and what was written in its form."""
    rows = await db.read(
        "SELECT name, typed FROM pack_drafts WHERE id = ? AND guild_id = ? AND typed NOT NULL",
        (draft_id, guild_id),
    )
    if not rows:
        raise Refused("stale")
    return rows[0][0], rows[0][1]


async def save_draft(db: Database, guild_id: int, draft_id: int, *, may_replace: bool) -> str:
    """Turns a draft into a list, and returns its name. After a refusal the draft is still there."""
    async with db.transaction() as tx:
        rows = await tx.execute_fetchall(
            "DELETE FROM pack_drafts WHERE id = ? AND guild_id = ? AND pairs NOT NULL"
            " RETURNING name, pairs",
            (draft_id, guild_id),
        )
        if not rows:
            raise Refused("stale")
        [(name, pairs)] = rows
        rows = await tx.execute_fetchall("SELECT name FROM packs WHERE guild_id = ?", (guild_id,))
        existing = [row[0] for row in rows]
        if name in existing and not may_replace:
            raise Refused("pack_added_meanwhile", name=name)
        require_room(existing, name)
        await tx.execute(
            "INSERT OR REPLACE INTO packs (guild_id, name, pairs) VALUES (?, ?, ?)",
            (guild_id, name, pairs),
        )
    return str(name)


async def delete_draft(db: Database, guild_id: int, draft_id: int) -> None:
    await db.write("DELETE FROM pack_drafts WHERE id = ? AND guild_id = ?", (draft_id, guild_id))


async def delete_old_drafts(db: Database, now: float) -> None:
    old = "SELECT guild_id, id FROM pack_drafts WHERE created_at <= ?"
    for guild_id, draft_id in await db.report(old, (now - DRAFT_SECONDS,)):
        await delete_draft(db, guild_id, draft_id)
