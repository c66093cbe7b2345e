-- Times are seconds since 1970, in UTC.

-- A row exists only for a server that has changed a setting.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
);

-- The name each player last played under.
CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- A table lasts from its lobby until its last message is shown. Its game takes the same id,
-- and AUTOINCREMENT keeps an old button from ever naming a new table.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    opened_at REAL NOT NULL,
    lobby TEXT,                         -- null once dealt
    shown INTEGER NOT NULL DEFAULT 0,   -- the last step that Discord accepted
    message_id INTEGER,
    nonce INTEGER,                      -- set while a new board is being posted
    litter TEXT NOT NULL DEFAULT '[]',  -- ids of the bot's own messages still to be deleted
    strays TEXT NOT NULL DEFAULT '[]'   -- nonces of notices that may have been posted
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    rules_version INTEGER NOT NULL,
    options TEXT NOT NULL,
    first_dealer INTEGER NOT NULL,
    started_at REAL NOT NULL,
    ended_at REAL
);
CREATE INDEX games_by_server ON games (guild_id);

-- A computer has a level, a person has a user id, and a forgotten person has neither.
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER,
    level TEXT,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id) WHERE user_id IS NOT NULL;

CREATE TABLE actions (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    step INTEGER NOT NULL,
    action TEXT NOT NULL,
    PRIMARY KEY (game_id, step)
) WITHOUT ROWID;

CREATE TABLE used_puzzles (
    guild_id INTEGER NOT NULL,
    puzzle_id TEXT NOT NULL,
    PRIMARY KEY (guild_id, puzzle_id)
) WITHOUT ROWID;
