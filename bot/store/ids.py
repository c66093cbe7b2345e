"""Keeps the ids on buttons from being used twice, whichever copy of the database is in use."""

import sqlite3
from datetime import UTC, datetime

# More than a bot can use on average, and few enough that an id has at most 11 digits for 30 years.
# A spreadsheet shows a longer number as 1.2E+11.
_IDS_A_SECOND = 100
_EPOCH = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


def raise_sequences(file: sqlite3.Connection, now: float) -> None:
    """Makes every new AUTOINCREMENT id larger than any id that was given out before `now`.

    A backup, or a new file, does not know which ids are already on buttons in Discord.
    """
    file.execute(
        "INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master WHERE type = 'table'"
        " AND sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)"
    )
    lowest = int((now - _EPOCH) * _IDS_A_SECOND)
    file.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (lowest,))
