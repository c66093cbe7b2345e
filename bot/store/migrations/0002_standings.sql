-- What one game added to one person's record. Only `seats` says who that was, so forgetting them
-- changes nothing here. The tallies cover the rounds that counted.
CREATE TABLE results (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    rounds INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0,
    chances INTEGER NOT NULL DEFAULT 0,
    recalled INTEGER NOT NULL DEFAULT 0,
    lucky INTEGER NOT NULL DEFAULT 0,
    longest_run INTEGER NOT NULL DEFAULT 0,
    -- These five are set only when the game itself counted.
    outcome TEXT,
    place INTEGER,
    rating INTEGER,
    rating_change INTEGER,
    provisional INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

-- Finished solo games. Those with the same `challenge` can be compared.
CREATE TABLE solos (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    challenge TEXT NOT NULL,
    turns INTEGER NOT NULL,
    millis INTEGER NOT NULL
);

-- `period` is 'all', a month such as '2031-04' or a season's number. Each `by_` column orders one
-- leaderboard, highest first, and is null for a player who is not on it. With those in indexes of
-- their own, a page never reads the rows that it skips.
CREATE TABLE totals (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    period TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    points INTEGER NOT NULL,
    chances INTEGER NOT NULL,
    recalled INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    shared INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    doubt REAL NOT NULL,
    rated_games INTEGER NOT NULL,
    solo_turns INTEGER NOT NULL,
    solo_millis INTEGER NOT NULL,
    by_points INTEGER,
    by_wins INTEGER,
    by_rating INTEGER,
    by_recall INTEGER,
    by_solo INTEGER,
    PRIMARY KEY (guild_id, user_id, period)
) WITHOUT ROWID;
CREATE INDEX totals_by_points ON totals (guild_id, period, by_points DESC) WHERE by_points NOT NULL;
CREATE INDEX totals_by_wins ON totals (guild_id, period, by_wins DESC) WHERE by_wins NOT NULL;
CREATE INDEX totals_by_rating ON totals (guild_id, period, by_rating DESC) WHERE by_rating NOT NULL;
CREATE INDEX totals_by_recall ON totals (guild_id, period, by_recall DESC) WHERE by_recall NOT NULL;
CREATE INDEX totals_by_solo ON totals (guild_id, period, by_solo DESC) WHERE by_solo NOT NULL;

-- How a player has done against one other, and the rating points gained from them on balance.
-- Everyone who has been forgotten is `other_id` 0.
CREATE TABLE rivals (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    ahead INTEGER NOT NULL DEFAULT 0,
    level INTEGER NOT NULL DEFAULT 0,
    behind INTEGER NOT NULL DEFAULT 0,
    gained INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, other_id)
) WITHOUT ROWID;

-- Closed seasons. The one being played has the next number.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    closed_at REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;

-- Kept apart from the totals, so that forgetting a champion promotes nobody.
CREATE TABLE champions (
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, user_id)
) WITHOUT ROWID;

-- Servers that the bot is no longer in.
CREATE TABLE removals (
    guild_id INTEGER PRIMARY KEY,
    removed_at REAL NOT NULL
);
