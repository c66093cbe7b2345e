"""`pelman backup`: a consistent copy of the database, made while games continue."""

import shutil
import sqlite3
import time
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.host.problems import Problem
from bot.store import copies
from bot.store.schema import UnusableDatabase, inspect

_EARLIER_UNFINISHED = ".pelman-"  # earlier versions left these after SIGTERM too
_LONGEST_COPY_SECONDS = 3600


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
        delete_unfinished(target.parent)
        with copies.new_copy(live, target.parent) as copy:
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


def delete_unfinished(folder: Path, older_than: float = _LONGEST_COPY_SECONDS) -> None:
    """Deletes the half-made copies that a killed process or a power cut has left in a folder."""
    for start in (copies.UNFINISHED, _EARLIER_UNFINISHED):
        for left in folder.glob(f"{start}{'?' * 8}"):
            with suppress(OSError):  # it has just been finished, or it is another user's
                if time.time() - left.stat().st_mtime >= older_than:
                    shutil.rmtree(left)
