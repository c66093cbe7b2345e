"""Checks a database file and brings it up to this version's schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from bot.store.write_lock import WriteLock

APPLICATION_ID = int.from_bytes(b"Pelm")
PRIVATE = 0o600  # the mode of the database and of its copies

# Another process of the same bot may be in the middle of a migration.
_WAIT_SECONDS = 30

_OLDEST_SQLITE = (3, 35)  # the first with RETURNING


class UnusableDatabase(Exception):
    """The message is one line for the host, with the cause and the fix."""


class DamagedDatabase(UnusableDatabase):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged or is not a database, and has been left as it is. Run"
            " `pelman restore` with a backup, or move it away to start with no data."
        )


def migrations() -> list[str]:
    """Returns the scripts in order. A file at schema version N has had the first N."""
    found = (files("bot.store") / "migrations").iterdir()
    return [path.read_text("utf-8") for path in sorted(found, key=lambda path: path.name)]


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UnusableDatabase(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Pelman needs 3.35 or later."
            " Upgrade the system, or use Docker or a Python from `uv python install`."
        )


def read_only_uri(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def inspect(path: Path, *, every_page: bool = True) -> int:
    """Returns the schema version, or raises `UnusableDatabase`. It never changes the data.

    Checking `every_page` takes time in proportion to the file's size.
    """
    require_recent_sqlite()
    # A read-only connection cannot undo the write that a killed process left in a -journal file.
    with explained(path):
        unfinished = Path(f"{path.resolve()}-journal").exists()
    uri = path.resolve().as_uri() if unfinished else read_only_uri(path)
    with (
        explained(path),
        closing(sqlite3.connect(uri, uri=True, timeout=_WAIT_SECONDS)) as file,
    ):
        owner, version, objects = file.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if objects and owner != APPLICATION_ID:
            raise UnusableDatabase(
                f"{path} is another program's database. Give Pelman a file of its own."
            )
        if version > len(migrations()):
            raise UnusableDatabase(
                f"{path} is from a newer Pelman (format {version}; this one reads up to"
                f" {len(migrations())}). Upgrade Pelman, or restore an older backup."
            )
        if every_page and file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamagedDatabase(path)
        return int(version)


def prepare(path: Path) -> None:
    """Creates or upgrades the file. A file that is refused is not changed."""
    require_recent_sqlite()
    with explained(path):
        if path.exists() and inspect(path, every_page=False) < len(migrations()):
            inspect(path)  # an upgrade could make damage worse
        with changing(path) as file:
            make_private(path)
            file.execute("PRAGMA journal_mode = WAL")
            _migrate(file)


def make_private(path: Path) -> None:
    """Takes all access from everyone but the owner. A later -wal file inherits that."""
    for file in (Path(f"{path.resolve()}{ending}") for ending in ("", "-wal", "-shm")):
        with suppress(OSError):  # it does not exist, or it is another user's
            file.chmod(file.stat().st_mode & PRIVATE)


def connect(path: Path) -> sqlite3.Connection:
    """Opens a blocking connection with no implicit transactions, for work outside of play."""
    file = sqlite3.connect(path, isolation_level=None, timeout=_WAIT_SECONDS)
    file.execute("PRAGMA secure_delete = ON")
    return file


@contextmanager
def changing(path: Path) -> Iterator[sqlite3.Connection]:
    """Like `connect`, for a file that a running bot may be writing to."""
    with closing(WriteLock(path)) as lock:
        if not lock.acquire(_WAIT_SECONDS):
            raise sqlite_error(sqlite3.SQLITE_BUSY, "another Pelman holds its lock")
        with closing(connect(path)) as file:
            yield file


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure to use the file into an `UnusableDatabase`."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        if error_code(error) == sqlite3.SQLITE_BUSY:
            raise UnusableDatabase(
                f"{path} is locked by another program, such as an earlier Pelman or a database"
                " browser. Close that program and try again."
            ) from error
        raise UnusableDatabase(
            f"Cannot use {path} ({error}). Give Pelman's user write access to {path.parent} and"
            " check its free space, or set PELMAN_DATABASE to another file."
        ) from error
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        raise DamagedDatabase(path) from error


def error_code(error: Exception) -> int:
    """Returns SQLite's primary result code, or SQLITE_ERROR if the error is not SQLite's own."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


def sqlite_error(code: int, text: str) -> sqlite3.Error:
    """Returns an error that is handled in the same way as SQLite's own with that code."""
    error = sqlite3.OperationalError(text)
    error.sqlite_errorcode = code
    return error


def is_damage(error: Exception) -> bool:
    return error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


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
    """Splits a script. `executescript` would commit first, so the upgrade would not be atomic."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
