"""Makes copies of the database, and keeps deleted data out of those that Pelman made by itself.

A copy may have any format, so what is here finds tables and columns by their names.
"""

import asyncio
import glob
import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from bot.store import schema
from bot.store.write_lock import run_folder

log = logging.getLogger(__name__)

UNFINISHED = "pelman-unfinished-"  # the start of a folder's name
BEFORE_UPGRADE = "-before-upgrade-"

# Any other column whose name ends in `_id` is searched for a member's id.
_NOT_PEOPLE = ("guild_id", "channel_id", "message_id", "owner_id", "game_id", "tournament_id")

# One at a time, so that large copies do not take every thread from the tables.
_eraser = ThreadPoolExecutor(1)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Gives a folder that only its owner can read. If a kill leaves it, a sweep deletes it."""
    with TemporaryDirectory(dir=parent, prefix=UNFINISHED) as folder:
        yield Path(folder)


@contextmanager
def new_copy(database: Path, folder: Path) -> Iterator[Path]:
    """Gives a checked copy that only its owner can read. Unless it is moved, it is deleted.

    It holds only live rows, and it is not in WAL mode. Making it blocks no writer.
    """
    with scratch_folder(folder) as scratch:
        (copy := scratch / "copy.db").touch(schema.PRIVATE)
        with closing(sqlite3.connect(schema.read_only_uri(database), uri=True)) as source:
            source.set_progress_handler(lambda: None, 10_000)  # lets Python notice a signal
            try:
                source.execute("VACUUM INTO ?", (str(copy),))
            except sqlite3.Error as error:
                if schema.error_code(error) == sqlite3.SQLITE_INTERRUPT:
                    raise KeyboardInterrupt from None
                raise
        with copy.open("r+b") as file:
            os.fsync(file)
        schema.inspect(copy)
        yield copy


def beside(database: Path, *endings: str) -> list[Path]:
    """Returns the files whose path is the database's with one of these glob patterns added."""
    file = database.resolve()
    return sorted(
        found for ending in endings for found in file.parent.glob(glob.escape(file.name) + ending)
    )


def automatic(database: Path) -> list[Path]:
    """Returns the copies that an upgrade, a restore or a rescue has left."""
    replaced = f"-replaced-*/{glob.escape(database.resolve().name)}"
    return beside(database, f"{BEFORE_UPGRADE}*[0-9]", "-rescued-*[0-9]", replaced)


def lock(database: Path) -> FileLock:
    """Hold it to make or to change an automatic copy."""
    return FileLock(run_folder(database) / "upgrade.lock")


def tables_with(file: sqlite3.Connection, column: str) -> list[str]:
    return [table for table, name, _ in _columns(file) if name == column]


def keep_servers(file: sqlite3.Connection, keep: Callable[[int], bool]) -> None:
    """Deletes each server whose id `keep` rejects. Other tables' rows go with their parents."""
    file.create_function("keep", 1, keep, deterministic=True)
    for table in tables_with(file, "guild_id"):
        file.execute(f"DELETE FROM {table} WHERE NOT keep(guild_id)")


def change(copy: Path, delete: Callable[[sqlite3.Connection], object]) -> None:
    """Runs `delete` on a copy in one transaction. No byte of what it deletes stays in the file."""
    before = copy.stat()
    with closing(schema.connect(copy)) as file:
        file.executescript("PRAGMA foreign_keys = ON; BEGIN; PRAGMA defer_foreign_keys = ON")
        delete(file)
        if not file.total_changes:
            return
        file.execute("COMMIT")
    try:
        with new_copy(copy, copy.parent) as clean:
            clean.replace(copy)
    finally:
        os.utime(copy, (before.st_atime, before.st_mtime))  # it says when the copy expires


async def erase_server(database: Path, guild_id: int) -> None:
    await _erase(database, lambda file: keep_servers(file, lambda other: other != guild_id))


async def erase_pack(database: Path, guild_id: int, name: str) -> None:
    def delete(file: sqlite3.Connection) -> None:
        for table, column in (("packs", "name"), ("pack_players", "pack")):
            if table in tables_with(file, column):
                where = f"guild_id = ? AND {column} = ?"
                file.execute(f"DELETE FROM {table} WHERE {where}", (guild_id, name))
        _delete_unused_pictures(file)

    await _erase(database, delete)


async def erase_drafts(database: Path) -> None:
    def delete(file: sqlite3.Connection) -> None:
        if "pack_drafts" in tables_with(file, "guild_id"):
            file.execute("DELETE FROM pack_drafts")
        _delete_unused_pictures(file)

    await _erase(database, delete)


async def erase_member(database: Path, guild_id: int | None, user_id: int) -> None:
    """With no `guild_id`, in every server. A row that cannot do without their id is deleted."""

    def delete(file: sqlite3.Connection) -> None:
        who = {"guild": guild_id, "user": user_id}
        lobbies = f"instr(lobby, :user) AND {_in_server(file, 'tables')}"
        file.execute(f"DELETE FROM tables WHERE {lobbies}", who)
        for table, column, required in _columns(file):
            if column.endswith("_id") and column not in _NOT_PEOPLE:
                how = f"DELETE FROM {table}" if required else f"UPDATE {table} SET {column} = NULL"
                file.execute(f"{how} WHERE {column} = :user AND {_in_server(file, table)}", who)

    await _erase(database, delete)


async def _erase(database: Path, delete: Callable[[sqlite3.Connection], object]) -> None:
    def erase() -> None:
        with lock(database):
            for copy in automatic(database):
                try:
                    schema.make_private(copy)
                    change(copy, delete)
                except (OSError, sqlite3.Error, schema.UnusableDatabase) as error:
                    log.warning("Delete %s, because Pelman cannot erase in it (%s).", copy, error)

    if automatic(database):
        await asyncio.get_running_loop().run_in_executor(_eraser, erase)


def _delete_unused_pictures(file: sqlite3.Connection) -> None:
    if "pictures" in tables_with(file, "digest"):
        file.execute(
            "DELETE FROM pictures WHERE NOT EXISTS (SELECT 1 FROM packs"
            " WHERE guild_id = pictures.guild_id AND of_pictures AND instr(pairs, digest))"
        )


def _columns(file: sqlite3.Connection) -> list[tuple[str, str, bool]]:
    """Returns each column's table and name, and whether it needs a value."""
    return file.execute(
        'SELECT tables.name, columns.name, "notnull" OR pk'
        " FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"
        " WHERE tables.type = 'table'"
    ).fetchall()


def _in_server(file: sqlite3.Connection, table: str) -> str:
    """Returns SQL for whether a row belongs to the server `:guild`."""
    if table in tables_with(file, "guild_id"):
        return "guild_id = coalesce(:guild, guild_id)"
    [(parent, key)] = file.execute(
        'SELECT "table", "from" FROM pragma_foreign_key_list(?) ORDER BY seq LIMIT 1', (table,)
    )
    return f"{key} IN (SELECT rowid FROM {parent} WHERE {_in_server(file, parent)})"
