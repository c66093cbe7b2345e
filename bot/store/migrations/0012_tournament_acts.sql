ALTER TABLE tournaments ADD COLUMN begun INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN rules_version INTEGER NOT NULL DEFAULT 2;
UPDATE tournaments SET begun = 1, rules_version = 1 WHERE round;

-- What moderators did. `player` and `target` are keys of `tournament_players`.
CREATE TABLE tournament_acts (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    power TEXT NOT NULL,
    player INTEGER NOT NULL,
    target INTEGER,
    game_id INTEGER,
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;

-- A table's time is now shared between its players, and kept by its game.
UPDATE actions SET action = json_insert(action, '$[#]', (
    SELECT 60 * minutes / (SELECT count(*) FROM seats WHERE seats.game_id = t.game_id)
    FROM tournament_tables t JOIN tournaments ON id = tournament_id
    WHERE t.game_id = actions.game_id
))
WHERE step = 1 AND json_valid(action) AND game_id IN (
    SELECT id FROM tournament_tables JOIN games ON id = game_id WHERE ended_at IS NULL
);
ALTER TABLE tournament_tables DROP COLUMN seconds_played;

-- A score that is given up is taken out of the month and the season in which it counted.
UPDATE games SET
    month = (
        SELECT max(period) FROM scores
        WHERE guild_id = games.guild_id AND competition = 'tournaments' AND instr(period, '-')
    ),
    season = 1 + (
        SELECT count(*) FROM seasons WHERE guild_id = games.guild_id AND closed_at <= ended_at
    )
WHERE ended_at NOT NULL AND id IN (
    SELECT game_id FROM tournament_tables JOIN tournaments t ON t.id = tournament_id
    WHERE finish IS NULL
);
