CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    organiser_id INTEGER,               -- null once forgotten, or once the tournament closes
    rounds INTEGER NOT NULL,
    seats INTEGER NOT NULL,
    minutes INTEGER NOT NULL,
    preset TEXT NOT NULL,
    options TEXT NOT NULL,
    opened_at REAL NOT NULL,
    last_round INTEGER NOT NULL,
    round INTEGER NOT NULL DEFAULT 0,   -- 0 during the sign-up
    finish TEXT,                        -- why it is over
    closed INTEGER NOT NULL DEFAULT 0   -- whether its last message has been shown
);
CREATE INDEX tournaments_by_server ON tournaments (guild_id);
CREATE UNIQUE INDEX tournaments_one_at_a_time ON tournaments (guild_id) WHERE finish IS NULL;
CREATE INDEX tournaments_not_closed ON tournaments (id) WHERE NOT closed;

-- Only this table says who a player is, so forgetting someone changes no score.
CREATE TABLE tournament_players (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player INTEGER NOT NULL,
    user_id INTEGER,
    status TEXT NOT NULL,
    joined_in INTEGER NOT NULL,  -- the round in which they last pressed Join
    place INTEGER,               -- set when the tournament ends, unless it was cancelled
    PRIMARY KEY (tournament_id, player)
) WITHOUT ROWID;
CREATE INDEX tournament_players_by_user ON tournament_players (user_id) WHERE user_id NOT NULL;

CREATE TABLE tournament_tables (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    thread_id INTEGER,
    game_id INTEGER UNIQUE,
    seconds_played REAL NOT NULL,
    PRIMARY KEY (tournament_id, round, number)
) WITHOUT ROWID;

-- `seat` is also the player's seat in the table's game.
CREATE TABLE tournament_seats (
    tournament_id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    player INTEGER NOT NULL,
    score INTEGER,  -- in 120ths of a win, and null until the game ends
    absent INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, round, number, seat),
    FOREIGN KEY (tournament_id, round, number) REFERENCES tournament_tables ON DELETE CASCADE
) WITHOUT ROWID;

-- These two are emptied when the tournament closes.
CREATE TABLE tournament_threads (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    thread_id INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;

CREATE TABLE tournament_messages (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    purpose TEXT NOT NULL,
    message_id INTEGER,
    nonce INTEGER,  -- set while the message is being posted
    PRIMARY KEY (tournament_id, purpose)
) WITHOUT ROWID;
