"""Checks the database file before a start, and makes it ready."""

from datetime import UTC, datetime
from pathlib import Path

from bot.host.problems import Problem
from bot.store import schema
from bot.store.messages import mark_messages_unconfirmed

# More than a bot can use on average, and few enough that an id has at most 11 digits for 30 years.
# A spreadsheet shows a longer number as 1.2E+11.
_IDS_A_SECOND = 100
_EPOCH = datetime(2026, 1, 1, tzinfo=UTC).timestamp()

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
            with schema.changing(database) as file:
                mark_messages_unconfirmed(file)


def raise_ids(database: Path, now: float) -> None:
    """Makes every new AUTOINCREMENT id larger than any id that was given out before `now`.

    A backup, or a new file, does not know which ids are already on buttons in Discord. `now` must
    be Discord's time, because ids that a wrong clock has raised stay raised.
    """
    with schema.explained(database), schema.changing(database) as file:
        file.execute(
            "INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master WHERE type = 'table'"
            " AND sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)"
        )
        lowest = int((now - _EPOCH) * _IDS_A_SECOND)
        file.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (lowest,))


def _is_backup(database: Path) -> bool:
    """A database that Pelman has run on is in WAL mode, and a file from `pelman backup` is not.

    SQLite cannot be asked, because it uses any -wal file that it finds. Closing the file here
    would release the locks of any connection that this process has to it, so it must have none.
    """
    with database.open("rb") as file:
        header = file.read(20)
    return header.startswith(b"SQLite") and header[18:] == _NOT_WAL
