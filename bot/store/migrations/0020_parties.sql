CREATE TABLE parties (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    pack TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    starts_at REAL NOT NULL,
    -- The rest are set when it ends. It has a month and a season only if it counted.
    ending TEXT,
    ended_at REAL,
    month TEXT,
    season INTEGER,
    missed_words TEXT NOT NULL DEFAULT '[]',   -- JSON: each front, back and count
    paused_schedule INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX parties_by_server ON parties (guild_id);

-- A party has a row here until its result has been shown.
CREATE TABLE live_parties (
    party_id INTEGER PRIMARY KEY REFERENCES parties ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    starter_user_id INTEGER,
    scheduled INTEGER NOT NULL,
    saved_at REAL NOT NULL,
    position INTEGER NOT NULL DEFAULT 0,    -- in the script's steps
    unanswered INTEGER NOT NULL DEFAULT 0,  -- questions in a row
    misses TEXT NOT NULL DEFAULT '[]',      -- JSON: each question's position and wrong answers
    script TEXT NOT NULL
);
CREATE TRIGGER party_messages AFTER DELETE ON live_parties BEGIN
    DELETE FROM messages WHERE owner = 'live_parties' AND owner_id = old.party_id;
END;

CREATE TABLE party_players (
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER,       -- null once forgotten
    rounds TEXT NOT NULL,  -- JSON: each round's points and milliseconds
    answered INTEGER NOT NULL,
    found INTEGER NOT NULL,
    run INTEGER NOT NULL,
    last_question INTEGER NOT NULL,
    -- These three are set when the party ends.
    place INTEGER,
    points INTEGER,
    millis INTEGER,
    PRIMARY KEY (party_id, number)
) WITHOUT ROWID;
CREATE INDEX party_players_by_user ON party_players (user_id, party_id);

-- A server that has set `party_time`.
CREATE TABLE party_schedules (
    guild_id INTEGER PRIMARY KEY,
    next_at REAL NOT NULL,
    unplayed INTEGER NOT NULL DEFAULT 0  -- scheduled parties in a row that nobody played
);
