"""`pelman backup`: a consistent copy of the database, made while games continue."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.host.problems import Problem
from bot.store.schema import UnusableDatabase, inspect, read_only_uri


def back_up(database: Path, target: Path, *, replace: bool = False) -> None:
    """Writes a complete and checked copy to `target`, or leaves `target` as it was."""
    if not database.is_file():
        raise Problem(f"There is no database at {database}. Set PELMAN_DATABASE as for the bot.")
    live = database.resolve()
    if str(target.resolve()) in (f"{live}{ending}" for ending in ("", "-wal", "-shm")):
        raise Problem(f"{target} is the database itself. Choose another name.")
    if target.is_dir():
        raise Problem(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
    if target.exists() and not replace:
        raise Problem(f"{target} already exists. Choose another name, or add --replace.")
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".pelman-") as scratch:
            copy = Path(scratch, target.name)
            copy_database(live, copy)
            inspect(copy)
            copy.replace(target)
    except (OSError, sqlite3.Error, UnusableDatabase) as error:
        inspect(database)  # raises if the original is the cause
        cause = getattr(error, "strerror", None) or error
        raise Problem(
            f"Cannot write {target} ({cause}). Choose a folder that exists, has free space and"
            " can be written to."
        ) from error


def dated_name(database: Path, word: str) -> Path:
    """Returns an unused path beside the database, such as `pelman.db-rescued-20310401-120000`."""
    stem = f"{database.resolve()}-{word}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (Path(f"{stem}-{number}" if number else stem) for number in count())
    return next(name for name in names if not name.exists())


def copy_database(database: Path, copy: Path) -> None:
    """Copies a database and what its -wal file holds into one file."""
    with (
        closing(sqlite3.connect(read_only_uri(database), uri=True)) as source,
        closing(sqlite3.connect(copy)) as destination,
    ):
        source.backup(destination)  # one step reads one snapshot, and blocks no writer
        destination.execute("PRAGMA journal_mode = DELETE")
