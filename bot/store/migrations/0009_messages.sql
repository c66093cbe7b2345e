-- Where each message is that the bot posts once or keeps up to date. `owner` is the name of the
-- table that has the row `owner_id`, and a trigger on that table deletes the message's row with it.
CREATE TABLE messages (
    owner TEXT NOT NULL,
    owner_id INTEGER NOT NULL,
    purpose TEXT NOT NULL,                          -- tells apart the messages of one owner
    channel_id INTEGER,
    message_id INTEGER,
    nonce INTEGER,                                  -- set while a new message is being posted
    checksum INTEGER,                               -- of the text that was posted with the nonce
    to_delete TEXT NOT NULL DEFAULT '[]',           -- ids of old copies, and of notices
    unconfirmed_nonces TEXT NOT NULL DEFAULT '[]',  -- of notices that may have been posted
    PRIMARY KEY (owner, owner_id, purpose)
) WITHOUT ROWID;

INSERT INTO messages
SELECT 'tables', id, '', channel_id, message_id, nonce, NULL, to_delete, unconfirmed_nonces
FROM tables WHERE channel_id IS NOT NULL;

INSERT INTO messages (owner, owner_id, purpose, channel_id, message_id, nonce)
SELECT 'live_races', race_id, '', channel_id, message_id, nonce FROM live_races;

INSERT INTO messages (owner, owner_id, purpose, message_id, nonce)
SELECT 'tournaments', tournament_id, purpose, message_id, nonce FROM tournament_messages;

-- A job's messages are numbered from 0. The ids of those already posted are not known.
WITH RECURSIVE done (id, number) AS (
    SELECT id, posted - 1 FROM jobs WHERE posted > 0
    UNION ALL SELECT id, number - 1 FROM done WHERE number > 0
)
INSERT INTO messages (owner, owner_id, purpose, message_id) SELECT 'jobs', id, number, 0 FROM done;
INSERT INTO messages (owner, owner_id, purpose, channel_id, nonce, checksum)
SELECT 'jobs', id, posted, channel_id, nonce, checksum FROM jobs WHERE nonce IS NOT NULL;

DROP TABLE tournament_messages;
ALTER TABLE live_races DROP COLUMN message_id;
ALTER TABLE live_races DROP COLUMN nonce;

-- DROP COLUMN misreads the comments in these two tables, so they are made again.
CREATE TABLE new_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER,
    kind TEXT NOT NULL DEFAULT 'ordinary',
    opened_at REAL NOT NULL,
    joined_at REAL,                         -- when someone last joined the lobby
    lobby TEXT,                             -- null once dealt
    shown INTEGER NOT NULL DEFAULT 0,       -- cards turned up to this step have had their time
    chosen_rows TEXT NOT NULL DEFAULT '[]'  -- the letter key that each seat has chosen
);
-- A private table did not store `shown`. Without it, every card turned so far would be shown again.
INSERT INTO new_tables
SELECT id, guild_id, channel_id, kind, opened_at, joined_at, lobby, iif(
    channel_id IS NULL, (SELECT coalesce(max(step), 0) FROM actions WHERE game_id = id), shown
), chosen_rows FROM tables;

CREATE TABLE new_jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    after TEXT,              -- the server's date that must end first
    delay INTEGER NOT NULL,  -- seconds to wait after that
    UNIQUE (guild_id, kind, subject)
);
INSERT INTO new_jobs SELECT id, guild_id, kind, subject, after, delay FROM jobs;

-- The ids of closed tables must not be used again, because their games and buttons have them.
DELETE FROM sqlite_sequence WHERE name IN ('new_tables', 'new_jobs');
INSERT INTO sqlite_sequence
SELECT 'new_' || name, seq FROM sqlite_sequence WHERE name IN ('tables', 'jobs');
DROP TABLE tables;
DROP TABLE jobs;
ALTER TABLE new_tables RENAME TO tables;
ALTER TABLE new_jobs RENAME TO jobs;
CREATE INDEX tables_in_channels ON tables (id) WHERE channel_id IS NOT NULL;
CREATE INDEX tables_by_server ON tables (guild_id, channel_id);

CREATE TRIGGER table_messages AFTER DELETE ON tables BEGIN
    DELETE FROM messages WHERE owner = 'tables' AND owner_id = old.id;
END;
CREATE TRIGGER race_messages AFTER DELETE ON live_races BEGIN
    DELETE FROM messages WHERE owner = 'live_races' AND owner_id = old.race_id;
END;
CREATE TRIGGER tournament_messages AFTER DELETE ON tournaments BEGIN
    DELETE FROM messages WHERE owner = 'tournaments' AND owner_id = old.id;
END;
CREATE TRIGGER closed_tournament_messages AFTER UPDATE OF closed ON tournaments WHEN new.closed BEGIN
    DELETE FROM messages WHERE owner = 'tournaments' AND owner_id = old.id;
END;
CREATE TRIGGER job_messages AFTER DELETE ON jobs BEGIN
    DELETE FROM messages WHERE owner = 'jobs' AND owner_id = old.id;
END;
