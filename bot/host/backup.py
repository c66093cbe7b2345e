"""`pelman backup`: a consistent copy of the database, made while games go on."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.host.problems import Problem
from bot.store.schema import UnusableDatabase, inspect


def back_up(database: Path, target: Path, *, replace: bool = False) -> None:
    """`target` appears whole and checked, or stays as it was."""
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
            _copy(live, copy)
            inspect(copy)
            copy.replace(target)
    except (OSError, sqlite3.Error, UnusableDatabase) as error:
        inspect(database)  # says so if the original is to blame
        cause = getattr(error, "strerror", None) or error
        raise Problem(
            f"Cannot write {target} ({cause}). Choose a folder that exists, has free space and"
            " can be written to."
        ) from error


def _copy(database: Path, copy: Path) -> None:
    with (
        closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as source,
        closing(sqlite3.connect(copy)) as destination,
    ):
        source.backup(destination)  # in one step, so from one snapshot, and no writer waits
        destination.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
