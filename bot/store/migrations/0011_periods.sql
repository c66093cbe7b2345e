-- The month, such as '2031-04', and the season in which a game last added to the leaderboards. For
-- older games they are filled in on export.
ALTER TABLE games ADD COLUMN month TEXT;
ALTER TABLE games ADD COLUMN season INTEGER;

-- A game of several rounds can go on past the end of a month or a season. These are its rows of
-- `results` as they stood at that end.
CREATE TABLE earlier_results (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    month TEXT NOT NULL,
    season INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    points INTEGER NOT NULL,
    recalled INTEGER NOT NULL,
    chances INTEGER NOT NULL,
    lucky INTEGER NOT NULL,
    longest_run INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat, rounds)
) WITHOUT ROWID;

-- The month and the season in which a finished daily deal counted.
ALTER TABLE attempts ADD COLUMN month TEXT;
ALTER TABLE attempts ADD COLUMN season INTEGER;
UPDATE attempts SET month = substr(day, 1, 7), season = 1 + (
    SELECT count(*) FROM seasons WHERE guild_id = attempts.guild_id AND closed_at <= finished_at
) FROM races WHERE races.id = race_id AND day NOT NULL AND finished_at NOT NULL;

-- The alias of the admin who last removed this season's champion, and so cannot succeed them.
ALTER TABLE seasons ADD COLUMN remover INTEGER;
