"""A server's word lists and packs of pictures, and the drafts that wait to be saved as one."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from bot.game.refusal import Refused
from bot.game.word_pairs import Pairs, pair_key
from bot.store import jobs, pair_history
from bot.store.database import Database, Transaction

MOST_PACKS = 25
DRAFT_SECONDS = 24 * 60 * 60
NO_VERSION = 0  # that of a list that does not exist
_MOST_DRAFTS = 5  # for one server; each may be several megabytes


class StoredList(NamedTuple):
    """A button carries the `version` that was shown, so that it never acts on another.

    In a pack `of_pictures`, a pair is a picture's name and its digest.
    """

    name: str
    pairs: Pairs
    version: int
    of_pictures: bool = False


class StoredDraft(NamedTuple):
    """What was `typed` in the form, or else the `file`. It has no `pairs` if it was refused."""

    name: str
    typed: str | None
    file: bytes | None
    choices: Mapping[str, Any]
    pairs: Pairs
    of_pictures: bool = False


async def names(db: Database, guild_id: int, *, of_pictures: bool | None = None) -> list[str]:
    """Those of both kinds, unless `of_pictures` is given."""
    rows = await db.read(
        "SELECT name FROM packs INDEXED BY packs_by_kind"
        " WHERE guild_id = ? AND of_pictures = coalesce(?, of_pictures) ORDER BY name",
        (guild_id, of_pictures),
    )
    return [name for (name,) in rows]


async def find(db: Database, guild_id: int, name: str) -> StoredList | None:
    rows = await db.read(
        "SELECT pairs, of_pictures FROM packs WHERE guild_id = ? AND name = ?", (guild_id, name)
    )
    if not rows:
        return None
    [(stored, of_pictures)] = rows
    return await asyncio.to_thread(
        lambda: StoredList(name, _loaded(stored), _version(stored), bool(of_pictures))
    )


async def list_size(db: Database, guild_id: int, name: str) -> int:
    """How many pairs a word list has, or 0 if there is no such list."""
    rows = await db.report(
        "SELECT json_array_length(pairs) FROM packs"
        " WHERE guild_id = ? AND name = ? AND NOT of_pictures",
        (guild_id, name),
    )
    return int(rows[0][0]) if rows else 0


async def current_pairs(db: Database, guild_id: int, name: str) -> dict[int, tuple[str, str]]:
    """A list's pairs by their `pair_key`, and also by the keys that they had before corrections."""
    stored = await find(db, guild_id, name)
    pairs = stored.pairs if stored else ()
    by_key = await asyncio.to_thread(lambda: {pair_key(pair): pair for pair in pairs})
    moved = await pair_history.corrected_keys(db, guild_id, name)
    return {old: by_key[new] for old, new in moved if new in by_key} | by_key


def require_room(existing: Sequence[str], name: str) -> None:
    if name not in existing and len(existing) >= MOST_PACKS:
        raise Refused("too_many_packs", most=MOST_PACKS)


async def save(
    db: Database,
    guild_id: int,
    name: str,
    pairs: Pairs,
    *,
    over_version: int,
    draft_id: int,
    former_keys: Mapping[int, int | None] | None = None,
) -> None:
    """Saves a list and deletes its draft. After a refusal the draft is still there.

    `former_keys` is as for `pair_history.note_former`.
    """
    stored, keys = await asyncio.to_thread(lambda: (_dumped(pairs), list(map(pair_key, pairs))))
    async with db.transaction() as tx:
        drafts = await tx.execute_fetchall(
            "DELETE FROM pack_drafts WHERE id = ? AND guild_id = ? RETURNING of_pictures",
            (draft_id, guild_id),
        )
        if not drafts:
            raise Refused("list_preview_gone")
        await _require_version(tx, guild_id, name, over_version)
        rows = await tx.execute_fetchall("SELECT name FROM packs WHERE guild_id = ?", (guild_id,))
        require_room([row[0] for row in rows], name)
        await tx.execute(
            "INSERT INTO packs (guild_id, name, pairs, of_pictures) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT DO UPDATE SET pairs = ?3, of_pictures = ?4",
            (guild_id, name, stored, drafts[0][0]),
        )
        await pair_history.note_former(tx, guild_id, name, former_keys or {}, keys)


async def remove(db: Database, guild_id: int, name: str, version: int) -> None:
    async with db.transaction() as tx:
        await _require_version(tx, guild_id, name, version)
        await tx.execute("DELETE FROM packs WHERE guild_id = ? AND name = ?", (guild_id, name))
        await tx.execute(  # or they would keep its pictures for another day
            "DELETE FROM pack_drafts WHERE guild_id = ? AND name = ? AND of_pictures",
            (guild_id, name),
        )
        await jobs.schedule(tx, guild_id, pair_history.TIDY, name)


async def add_draft(db: Database, guild_id: int, draft: StoredDraft, now: float) -> int:
    """Returns the draft's id. The server's oldest draft is deleted if it has too many."""
    choices, pairs = json.dumps(draft.choices), await asyncio.to_thread(_dumped, draft.pairs)
    async with db.transaction() as tx:
        [(draft_id,)] = await tx.execute_fetchall(
            "INSERT INTO pack_drafts"
            " (guild_id, created_at, name, typed, file, choices, pairs, of_pictures)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (guild_id, now, draft.name, draft.typed, draft.file, choices, pairs, draft.of_pictures),
        )
        await tx.execute(
            "DELETE FROM pack_drafts WHERE id IN"
            " (SELECT id FROM pack_drafts WHERE guild_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (guild_id, _MOST_DRAFTS),
        )
    return int(draft_id)


async def load_draft(db: Database, guild_id: int, draft_id: int) -> StoredDraft:
    rows = await db.read(
        "SELECT name, typed, file, choices, coalesce(pairs, '[]'), of_pictures FROM pack_drafts"
        " WHERE id = ? AND guild_id = ?",
        (draft_id, guild_id),
    )
    if not rows:
        raise Refused("list_preview_gone")
    [(name, typed, file, choices, stored, of_pictures)] = rows
    pairs = await asyncio.to_thread(_loaded, stored)
    return StoredDraft(name, typed, file, json.loads(choices), pairs, bool(of_pictures))


async def delete_draft(db: Database, guild_id: int, draft_id: int) -> None:
    await db.write("DELETE FROM pack_drafts WHERE id = ? AND guild_id = ?", (draft_id, guild_id))


async def delete_old_drafts(db: Database, now: float) -> None:
    old = "SELECT guild_id, id FROM pack_drafts WHERE created_at <= ?"
    for guild_id, draft_id in await db.report(old, (now - DRAFT_SECONDS,)):
        await delete_draft(db, guild_id, draft_id)


async def _require_version(tx: Transaction, guild_id: int, name: str, version: int) -> None:
    rows = await tx.execute_fetchall(
        "SELECT pairs FROM packs WHERE guild_id = ? AND name = ?", (guild_id, name)
    )
    if next((_version(stored) for (stored,) in rows), NO_VERSION) != version:
        raise Refused("list_changed", name=name)


def _version(stored: str) -> int:
    return crc32(stored.encode()) + 1


def _loaded(stored: str) -> Pairs:
    return tuple((front, back) for front, back in json.loads(stored))


def _dumped(pairs: Pairs) -> str:
    return json.dumps(pairs, ensure_ascii=False, separators=(",", ":"))
