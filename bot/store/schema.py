"""Checks a database file and brings it up to this version's schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from importlib.resources import files
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"Pelm")

# Another process of the same bot may be in the middle of a migration.
_WAIT_SECONDS = 30


class UnusableDatabase(Exception):
    """The message is one line for the host, with the cause and the fix."""


def migrations() -> list[str]:
    """The scripts in order. A file at schema version N has had the first N."""
    found = (files("bot.store") / "migrations").iterdir()
    return [path.read_text("utf-8") for path in sorted(found, key=lambda path: path.name)]


def inspect(path: Path) -> int:
    """The schema version of a sound file, which is opened only for reading."""
    uri = f"{path.resolve().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(uri, uri=True, timeout=_WAIT_SECONDS)) as file:
            owner, version, objects = file.execute(
                "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if objects and owner != APPLICATION_ID:
                raise UnusableDatabase(
                    f"{path} is another program's database. Set PELMAN_DATABASE to another file."
                )
            if version > len(migrations()):
                raise UnusableDatabase(
                    f"{path} is from a newer Pelman (format {version}; this one reads up to"
                    f" {len(migrations())}). Upgrade Pelman, or restore an older backup."
                )
            if file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise _damaged(path)
            return int(version)
    except sqlite3.OperationalError as error:
        raise _unwritable(path, error) from error
    except sqlite3.DatabaseError as error:
        raise _damaged(path) from error


def prepare(path: Path) -> None:
    """Creates or upgrades the file. One that is refused is left untouched."""
    try:
        if path.exists():
            inspect(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, isolation_level=None, timeout=_WAIT_SECONDS)) as file:
            file.execute("PRAGMA journal_mode = WAL")
            _migrate(file)
    except (OSError, sqlite3.OperationalError) as error:
        raise _unwritable(path, error) from error


def _migrate(file: sqlite3.Connection) -> None:
    scripts = migrations()
    file.execute("BEGIN IMMEDIATE")
    (version,) = file.execute("PRAGMA user_version").fetchone()
    for script in scripts[version:]:
        for statement in _statements(script):
            file.execute(statement)
    # Written even when unchanged, so that a read-only file fails now and not at the first move.
    file.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    file.execute(f"PRAGMA user_version = {len(scripts)}")
    file.execute("COMMIT")


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and so give up the lock that keeps a migration whole."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def _damaged(path: Path) -> UnusableDatabase:
    return UnusableDatabase(
        f"{path} is damaged or is not a database, and has been left as it is."
        " Restore a backup, or move it away to start afresh."
    )


def _unwritable(path: Path, error: Exception) -> UnusableDatabase:
    return UnusableDatabase(
        f"Cannot use {path} ({error}). Give Pelman's user write access to {path.parent} and check"
        " its free space, or set PELMAN_DATABASE to another file."
    )
