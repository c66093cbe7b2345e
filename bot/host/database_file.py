"""Checks the database file before a start, and makes it ready."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.host.problems import Problem
from bot.store import schema
from bot.store.ids import raise_sequences
from bot.store.messages import mark_messages_unconfirmed

# Bytes 18 and 19 of the header, in a database that is not in WAL mode.
_NOT_WAL = b"\x01\x01"


def check(database: Path, *, every_page: bool = False) -> int:
    """Returns the schema version, which is 0 if there is no file yet. It changes nothing."""
    schema.require_recent_sqlite()
    with schema.explained(database):
        if not database.exists():
            return 0
        wal = Path(f"{database.resolve()}-wal")
        if _is_backup(database) and wal.exists() and wal.stat().st_size:
            raise Problem(
                f"{database} is a backup, but {wal.name} beside it is from the earlier database and"
                " would overwrite it. Rename the backup, and run `pelman restore` with it."
            )
    return schema.inspect(database, every_page=every_page)


def make_ready(database: Path) -> None:
    """Creates or upgrades the file. If it is a backup, it is prepared for what happened since."""
    with schema.explained(database):
        restored = database.exists() and _is_backup(database)
        schema.prepare(database)
        if restored:
            with closing(schema.connect(database)) as file:
                mark_messages_unconfirmed(file)


def raise_ids(database: Path, now: float) -> None:
    """`now` must be Discord's time, because ids that a wrong clock has raised stay raised."""
    with schema.explained(database), closing(schema.connect(database)) as file:
        file.execute("BEGIN IMMEDIATE")
        raise_sequences(file, now)
        file.execute("COMMIT")


def wal_bug_warning() -> str | None:
    """Returns a warning if this SQLite can corrupt a file that two processes write to."""
    version = sqlite3.sqlite_version_info
    if version >= (3, 51, 3) or (3, 44, 6) <= version < (3, 45) or (3, 50, 7) <= version < (3, 51):
        return None
    return (
        f"SQLite {sqlite3.sqlite_version} can, in rare cases, damage a database that two processes"
        " write to. One process is safe. For more, use SQLite 3.51.3 or later, or a file for each."
    )


def _is_backup(database: Path) -> bool:
    """A database that Pelman has run on is in WAL mode, and a file from `pelman backup` is not.

    SQLite cannot be asked, because it uses any -wal file that it finds. Closing the file here
    would release the locks of any connection that this process has to it, so it must have none.
    """
    with database.open("rb") as file:
        header = file.read(20)
    return header.startswith(b"SQLite") and header[18:] == _NOT_WAL
