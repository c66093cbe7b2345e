"""Upgrades the database, and keeps a copy from before that for an older Pelman to go back to."""

import logging
import os
import shutil
import sqlite3
from pathlib import Path

from filelock import FileLock

from bot.host import database_file
from bot.host.backup import copy_database
from bot.host.problems import Problem
from bot.store import schema
from bot.store.write_lock import run_folder

log = logging.getLogger(__name__)

_KEPT_DAYS = 30  # a copy holds personal data, which `forget` does not reach
_MARK = "-before-upgrade-"
_SPARE_BYTES = 1_000_000  # for the upgrade itself, and for the first moves


def make_ready(database: Path, now: float) -> str | None:
    """Creates or upgrades the file. After an upgrade, returns what to tell the host."""
    with FileLock(run_folder(database) / "upgrade.lock"):  # several processes may start together
        old, new = database_file.check(database), len(schema.migrations())
        copy = _keep_copy(database.resolve(), old, now) if 0 < old < new else None
        database_file.make_ready(database)
    if copy is None:
        return None
    return (
        f"Upgraded the database from format {old} to {new}. To go back, run `pelman restore"
        f" {copy}` with the earlier Pelman. That copy is deleted after {_KEPT_DAYS} days."
    )


def copies(database: Path) -> list[Path]:
    file = database.resolve()
    return sorted(each for each in file.parent.iterdir() if each.name.startswith(file.name + _MARK))


def delete_old_copies(database: Path, now: float) -> None:
    try:
        for copy in copies(database):
            if now - copy.stat().st_mtime > _KEPT_DAYS * 86400:
                copy.unlink(missing_ok=True)
                log.info("Deleted %s, which was over %d days old.", copy, _KEPT_DAYS)
    except OSError as error:
        log.warning("Cannot delete the copy from before an upgrade (%s).", error)


def _keep_copy(database: Path, version: int, now: float) -> Path:
    """A format has one name, so an upgrade that keeps failing cannot fill the disk."""
    copy = Path(f"{database}{_MARK}{version}")
    unfinished = Path(f"{copy}-unfinished")
    try:
        unfinished.unlink(missing_ok=True)
        _require_room(database)
        unfinished.touch()
        shutil.copymode(database, unfinished)
        copy_database(database, unfinished)
        schema.inspect(unfinished)
        os.utime(unfinished, (now, now))  # the host's clock may be wrong
        return unfinished.replace(copy)
    except (OSError, sqlite3.Error, schema.UnusableDatabase) as error:
        unfinished.unlink(missing_ok=True)
        schema.inspect(database)  # raises if the original is the cause
        raise Problem(
            f"Cannot copy the database before its upgrade ({error}), so it has been left as it is."
            f" Check the free space in {database.parent}."
        ) from error


def _require_room(database: Path) -> None:
    files = (database, Path(f"{database}-wal"))
    needed = sum(file.stat().st_size for file in files if file.exists()) + _SPARE_BYTES
    if needed > (free := shutil.disk_usage(database.parent).free):
        raise Problem(
            "There is no room to copy the database before its upgrade, so it has been left as it"
            f" is. That needs {needed / 1e6:.1f} MB in {database.parent}, which has"
            f" {free / 1e6:.1f} MB free. Make room and start again."
        )
