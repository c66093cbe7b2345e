"""Prepares a backup for use. Discord has messages that are newer than anything in it."""

import sqlite3


def mark_messages_unconfirmed(file: sqlite3.Connection) -> None:
    """Makes the bot look for a newer copy of each live message before it posts one.

    In every table that has both columns, a `nonce` means that a message may have been posted after
    that id. A crash during posting also leaves a nonce, but never one equal to `message_id`.
    """
    tables = file.execute(
        "SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"
        " WHERE tables.type = 'table' AND columns.name IN ('message_id', 'nonce')"
        " GROUP BY tables.name HAVING count(*) = 2"
    )
    for (table,) in tables.fetchall():
        file.execute(f'UPDATE "{table}" SET nonce = message_id WHERE nonce IS NULL AND message_id')
