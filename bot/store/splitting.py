"""Deletes servers from a copy of the database, to give each machine a file of its own."""

import sqlite3
from collections.abc import Callable


def server_tables(file: sqlite3.Connection) -> list[str]:
    """Returns the tables with a `guild_id`. A row of any other table is deleted with its parent."""
    rows = file.execute(
        "SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"
        " WHERE tables.type = 'table' AND columns.name = 'guild_id'"
    )
    return [name for (name,) in rows]


def keep_servers(file: sqlite3.Connection, keep: Callable[[int], bool]) -> None:
    """Deletes all the data of every server whose id `keep` rejects, and shrinks the file."""
    file.create_function("keep", 1, keep, deterministic=True)
    file.executescript("PRAGMA foreign_keys = ON; BEGIN; PRAGMA defer_foreign_keys = ON")
    for table in server_tables(file):
        file.execute(f'DELETE FROM "{table}" WHERE NOT keep(guild_id)')
    file.execute("COMMIT")
    file.execute("VACUUM")
