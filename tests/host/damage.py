"""Damages a database file as a failing disk would."""

import sqlite3
from contextlib import closing


def overwrite_page(path, table):
    """Fills the first page of `table` with nonsense, after moving the -wal file's pages there."""
    with closing(sqlite3.connect(path, timeout=30)) as file:
        while file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            pass
        [(size,)] = file.execute("PRAGMA page_size")
        [(page,)] = file.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)
