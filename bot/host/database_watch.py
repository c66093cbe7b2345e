"""Looks for damage to the database while the bot runs, so that a start does not have to."""

import asyncio
import logging
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

import aiosqlite

from bot.host.backup import dated_name
from bot.store.database import Damage, Database
from bot.store.schema import is_damage, read_only_uri

log = logging.getLogger(__name__)

_POLL_SECONDS = 1
# The pause after a check is this many times its length, so checks use at most 0.5% of a core.
_PAUSE_FACTOR = 200


async def watch(db: Database, path: Path) -> None:
    """Checks every page at first, and again when the file has changed. Returns on damage."""
    checked_mtime, next_check = None, 0.0
    while not db.damage:
        # The file is missing or busy. `check_files` handles the first, and the second will pass.
        with suppress(OSError, sqlite3.Error):
            began, mtime = time.monotonic(), _modified_at(path)
            if mtime != checked_mtime and began >= next_check:
                if await _is_damaged(path):
                    db.mark_damaged(Damage.CORRUPT)
                checked_mtime = mtime
                next_check = began + _PAUSE_FACTOR * (time.monotonic() - began)
        await asyncio.sleep(_POLL_SECONDS)
        db.check_files()
    if db.damage is Damage.DELETED:
        await _rescue(db, dated_name(path, "rescued"))


def _modified_at(path: Path) -> int:
    return path.stat().st_mtime_ns


async def _is_damaged(path: Path) -> bool:
    """Uses a new connection, because the others have pages in their caches."""
    async with aiosqlite.connect(read_only_uri(path), uri=True) as file:
        try:
            await file.execute("PRAGMA cache_size = -256")
            rows = await file.execute_fetchall("PRAGMA quick_check(1)")
            return [verdict for (verdict,) in rows] != ["ok"]
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            return True
        finally:
            await file.interrupt()  # so that stopping the bot does not wait for a long check


async def _rescue(db: Database, target: Path) -> None:
    """The data of deleted files exists until the process closes them."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        await db.copy_to(target)
    except (OSError, sqlite3.Error) as error:
        log.error("Cannot save the deleted database as %s (%s).", target, error)
    else:
        log.warning(
            "The deleted database was saved. Stop Pelman and run: pelman restore %s", target
        )
