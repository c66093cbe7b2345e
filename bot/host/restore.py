"""`pelman restore`: puts a backup in the database's place, and keeps what was there."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from bot.host.backup import dated_name
from bot.host.locks import require_stopped
from bot.host.problems import Problem, unwritable
from bot.settings import Settings, shard_of
from bot.store import copies, schema


def restore(
    database: Path, backup: Path, *, keep: Callable[[int], bool] | None = None
) -> Path | None:
    """Returns the folder that now holds the replaced files, if there were any.

    `keep` chooses servers by id, and by default all are restored. `backup` is only read. Its format
    stays as it is until the next start, which may be that of an earlier Pelman.
    """
    database = database.resolve()
    _check(backup, database)
    with require_stopped(database):
        try:
            with copies.new_copy(backup, database.parent) as copy:
                if keep:
                    copies.change(copy, lambda file: copies.keep_servers(file, keep))
                replaced = _replace(database, copy)
            # These say when the bot was last online, which the backup knows nothing of.
            for online in copies.beside(database, "-online*"):
                online.unlink()
            return replaced
        except OSError as error:
            raise unwritable(database.parent, error) from error
        except sqlite3.Error as error:
            raise Problem(
                f"Cannot copy {backup} ({error}). Check the free space in {database.parent}."
            ) from error


def on_own_shards(settings: Settings) -> Callable[[int], bool]:
    """Returns a test of whether a server is on the shards that `settings` names."""
    if not (ids := settings.shard_ids):
        raise Problem("--own-shards needs PELMAN_SHARD_IDS and PELMAN_SHARD_COUNT. Set both.")
    return lambda guild_id: shard_of(guild_id, settings.shard_count) in ids


def _check(backup: Path, database: Path) -> None:
    if not backup.is_file():
        raise Problem(f"There is no file at {backup}. Name a copy that `pelman backup` made.")
    if not os.access(backup, os.R_OK):
        raise Problem(f"Cannot read {backup}. Give it to the user that Pelman runs as.")
    if backup.resolve() == database:
        raise Problem(f"{backup} is the database itself. Name a copy that `pelman backup` made.")
    try:
        version = schema.inspect(backup)
    except schema.DamagedDatabase as error:
        raise Problem(f"{backup} is damaged or is not a database. Choose another copy.") from error
    if not version:
        raise Problem(f"{backup} is empty. Choose another copy.")


def _replace(database: Path, copy: Path) -> Path | None:
    """If a file cannot be moved, those before it are moved back."""
    old_files = copies.beside(database, "", "-journal", "-shm", "-wal")[::-1]
    folder = dated_name(database, "replaced")
    schema.make_private(database)
    with ExitStack() as undo:
        if old_files:
            folder.mkdir()
            undo.callback(folder.rmdir)
        for file in old_files:
            undo.callback(file.rename(folder / file.name).rename, file)
        copy.rename(database)
        undo.pop_all()
    return folder if old_files else None
