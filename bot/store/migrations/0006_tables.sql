-- A table may have no channel: its board is then a private message. SQLite cannot drop NOT NULL
-- from a column, so the table is made again.
CREATE TABLE new_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER,
    kind TEXT NOT NULL DEFAULT 'ordinary',          -- see bot/tables/kinds.py
    opened_at REAL NOT NULL,
    joined_at REAL,                                 -- when someone last joined the lobby
    lobby TEXT,                                     -- null once dealt
    shown INTEGER NOT NULL DEFAULT 0,               -- the last step that Discord accepted
    chosen_rows TEXT NOT NULL DEFAULT '[]',         -- [seat, row, step] for each letter key in use
    message_id INTEGER,
    nonce INTEGER,                                  -- set while a new board is being posted
    to_delete TEXT NOT NULL DEFAULT '[]',           -- ids of the bot's own messages
    unconfirmed_nonces TEXT NOT NULL DEFAULT '[]'   -- of notices that may have been posted
);
INSERT INTO new_tables (
    id, guild_id, channel_id, opened_at, lobby, shown, message_id, nonce, to_delete,
    unconfirmed_nonces
)
SELECT id, guild_id, channel_id, opened_at, lobby, shown, message_id, nonce, litter, strays
FROM tables;

-- The ids of closed tables must not be used again, because their games and buttons have them.
DELETE FROM sqlite_sequence WHERE name = 'new_tables';
INSERT INTO sqlite_sequence SELECT 'new_tables', seq FROM sqlite_sequence WHERE name = 'tables';
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;

-- With these, no query about channels reads the private tables, however many there are.
CREATE INDEX tables_in_channels ON tables (id) WHERE channel_id IS NOT NULL;
CREATE INDEX tables_by_server ON tables (guild_id, channel_id);
