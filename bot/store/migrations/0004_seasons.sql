-- `ranking` is the leaderboard that decided the season. `titles` is how many champions it had,
-- including any who have been forgotten since.
ALTER TABLE seasons ADD COLUMN ranking TEXT NOT NULL DEFAULT 'points';
ALTER TABLE seasons ADD COLUMN titles INTEGER NOT NULL DEFAULT 1;
UPDATE seasons SET titles = max(1, (
    SELECT count(*) FROM champions WHERE guild_id = seasons.guild_id AND season = number
));

-- Sums from competitions other than ordinary games. `period` is as in `totals`.
CREATE TABLE scores (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    competition TEXT NOT NULL,
    period TEXT NOT NULL,
    score INTEGER NOT NULL,
    results INTEGER NOT NULL,  -- how many were added up
    PRIMARY KEY (guild_id, user_id, competition, period)
) WITHOUT ROWID;
CREATE INDEX scores_in_order ON scores (guild_id, competition, period, score DESC);

-- Work that must be done once. A row is deleted when its work is done.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    after TEXT,                         -- the server's date that must end first, if any
    delay INTEGER NOT NULL,             -- seconds to wait after that
    posted INTEGER NOT NULL DEFAULT 0,  -- how many of its messages Discord has accepted
    -- These three are set while a message is being posted, so that a restart can find it.
    channel_id INTEGER,
    nonce INTEGER,
    checksum INTEGER,
    UNIQUE (guild_id, kind, subject)
);

-- `retention.stored_servers` needs an index that starts with `guild_id` on each table that has one.
CREATE INDEX tables_by_server ON tables (guild_id);

-- How a game ended. It is null for a game in play, and is filled in for older games on export.
ALTER TABLE games ADD COLUMN ending TEXT;

-- The username tells apart two members with the same name.
ALTER TABLE members ADD COLUMN username TEXT NOT NULL DEFAULT '';
CREATE INDEX members_by_name ON members (guild_id, name);

-- Who was given a champion's role. Discord lists a role's members only with a privileged intent.
CREATE TABLE role_holders (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
) WITHOUT ROWID;
