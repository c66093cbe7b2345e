"""Upgrades the database, and keeps a copy from before that for an older Pelman to go back to."""

import logging
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.host import database_file
from bot.host.backup import delete_unfinished
from bot.host.problems import Problem
from bot.store import copies, schema
from bot.store.write_lock import run_folder

log = logging.getLogger(__name__)

_KEPT_DAYS = 30
_SPARE_BYTES = 1_000_000  # for the upgrade itself, and for the first moves


def make_ready(database: Path, now: float) -> str | None:
    """Creates or upgrades the file. After an upgrade, returns what to tell the host."""
    with copies.lock(database):  # several processes may start together
        delete_unfinished(run_folder(database), older_than=0)  # only an upgrade copies there
        old, new = database_file.check(database), len(schema.migrations())
        copy = _keep_copy(database.resolve(), old, now) if 0 < old < new else None
        if copy:
            _rewrite(database, copy)
        database_file.make_ready(database)
    if copy is None:
        return None
    return (
        f"Upgraded the database from format {old} to {new}. To go back, stop Pelman, run `pelman"
        f" restore {copy}` with this version, and only then install the earlier one. That copy is"
        f" deleted after {_KEPT_DAYS} days."
    )


def delete_old_copies(database: Path, now: float) -> None:
    try:
        delete_unfinished(database.resolve().parent)
        with copies.lock(database):
            for copy in copies.beside(database, f"{copies.BEFORE_UPGRADE}*"):
                if now - copy.stat().st_mtime > _KEPT_DAYS * 86400:
                    copy.unlink()
                    log.info("Deleted %s, which was over %d days old.", copy, _KEPT_DAYS)
    except OSError as error:
        log.warning("Cannot delete an old copy of the database (%s).", error)


def _keep_copy(database: Path, version: int, now: float) -> Path:
    """A format has one name, so an upgrade that keeps failing cannot fill the disk."""
    schema.inspect(database)
    with schema.explained(database):
        _require_room(database)
        with closing(schema.connect(database)) as file:  # fails if an earlier Pelman has it open
            file.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    try:
        with copies.new_copy(database, run_folder(database)) as copy:
            os.utime(copy, (now, now))  # the host's clock may be wrong
            return copy.replace(f"{database}{copies.BEFORE_UPGRADE}{version}")
    except (OSError, sqlite3.Error, schema.UnusableDatabase) as error:
        raise Problem(
            f"Cannot copy the database before its upgrade ({error}), so it has been left as it is."
            f" Check the free space in {database.parent}."
        ) from error


def _rewrite(database: Path, copy: Path) -> None:
    """Earlier versions left deleted rows in the file, and the copy has none.

    `VACUUM` would need as much room again in the temporary folder, which in Docker is memory.
    """
    with (
        schema.explained(database),
        schema.changing(database) as file,
        closing(schema.connect(copy)) as clean,
    ):
        clean.backup(file)


def _require_room(database: Path) -> None:
    size = sum(file.stat().st_size for file in copies.beside(database, "", "-wal"))
    needed = 2 * size + _SPARE_BYTES  # for the copy, and for `_rewrite`
    if needed > (free := shutil.disk_usage(database.parent).free):
        raise Problem(
            "There is no room to copy the database before its upgrade, so it has been left as it"
            f" is. That needs {needed / 1e6:.1f} MB in {database.parent}, which has"
            f" {free / 1e6:.1f} MB free. Make room and start again."
        )
