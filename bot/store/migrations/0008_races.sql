-- One deal that members each play alone: a race, or a server's daily deal.
CREATE TABLE races (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    options TEXT NOT NULL,
    deal TEXT NOT NULL,                 -- the order of the cards, as an action
    par INTEGER NOT NULL,
    started_at REAL NOT NULL,
    minutes INTEGER,                    -- null for a daily deal
    day TEXT,                           -- a daily deal's date, such as '2031-04-15'
    next_day_ends_at REAL,              -- for a daily deal, by the time zone at `started_at`
    ended INTEGER NOT NULL DEFAULT 0    -- its results are final
);
CREATE UNIQUE INDEX races_by_server ON races (guild_id, day);

-- A race has a row here until its result has been shown. A daily deal has none.
CREATE TABLE live_races (
    race_id INTEGER PRIMARY KEY REFERENCES races ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    starter_id INTEGER,
    rematch_of INTEGER,
    seconds_left REAL NOT NULL,
    message_id INTEGER,
    nonce INTEGER                       -- set while the message is being posted
);

-- One member's board in one race. `id` is also the id of its table and of its game, which are
-- deleted when the race ends.
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    race_id INTEGER NOT NULL REFERENCES races,
    guild_id INTEGER NOT NULL,
    user_id INTEGER,                    -- once forgotten: an alias until the race ends, then null
    started_at REAL NOT NULL,
    pairs INTEGER NOT NULL DEFAULT 0,
    shared INTEGER NOT NULL DEFAULT 0,
    -- These four are set when the board is finished.
    finished_at REAL,
    turns INTEGER,
    marks TEXT,                         -- a letter for each turn
    streak INTEGER,                     -- in days, and only for a daily deal
    -- Lower is better. Everyone who finished comes before everyone who did not.
    score INTEGER AS (coalesce(turns, 1000000000 - pairs))
);
CREATE UNIQUE INDEX attempts_by_player ON attempts (guild_id, user_id, race_id);
CREATE INDEX attempts_by_score ON attempts (race_id, score, finished_at);
