-- When one member last notified another. Both are aliases, so that forgetting resets nothing.
CREATE TABLE notifications (
    guild_id INTEGER NOT NULL,
    sender INTEGER NOT NULL,
    receiver INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (guild_id, sender, receiver)
) WITHOUT ROWID;

-- The message that invites to a table, or points to its thread, until it has been deleted.
CREATE TABLE invitations (
    message_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL
);
CREATE INDEX invitations_by_server ON invitations (guild_id);

-- 0: the board of a race or a duel on which no card has been turned. 1: a player.
-- 2: a player who gave up their place by ending the race.
ALTER TABLE attempts ADD COLUMN status INTEGER NOT NULL DEFAULT 1;
ALTER TABLE attempts ADD COLUMN began_at REAL;  -- when its first card was turned
ALTER TABLE attempts ADD COLUMN seconds REAL;   -- from then to its finish, in a race of minutes
UPDATE attempts SET seconds = finished_at - races.started_at
FROM races WHERE races.id = race_id AND minutes AND finished_at NOT NULL;
UPDATE attempts SET status = 0
FROM races WHERE races.id = race_id AND kind = 'race' AND NOT ended AND finished_at IS NULL
AND NOT EXISTS (SELECT 1 FROM actions WHERE game_id = attempts.id AND step > 1);
DROP INDEX attempts_by_score;
CREATE INDEX attempts_by_score ON attempts (race_id, status, score, seconds, finished_at);

-- `starter_id` is now an alias once they have been forgotten.
ALTER TABLE live_races ADD COLUMN quiet INTEGER NOT NULL DEFAULT 0;  -- its opponent is not notified
