-- Each use of a power. `subject` is the id of a game, race, party or tournament, or a season's number.
CREATE TABLE acts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    power TEXT NOT NULL,
    user_id INTEGER NOT NULL,  -- their alias once forgotten, or 0 if that is not known
    target_id INTEGER,         -- 0 once forgotten
    detail TEXT NOT NULL DEFAULT '',
    at REAL
);
CREATE INDEX acts_by_subject ON acts (guild_id, kind, subject);

INSERT INTO acts (guild_id, kind, subject, power, user_id, target_id, detail)
SELECT guild_id, 'tournament', id, iif(power = 'stop', 'stop_table', power),
    coalesce(actor.user_id, 0), iif(a.target IS NULL, NULL, max(0, coalesce(hit.user_id, 0))),
    coalesce(game_id, '')
FROM tournament_acts a JOIN tournaments ON id = a.tournament_id
LEFT JOIN tournament_players actor ON (actor.tournament_id, actor.player) = (id, a.player)
LEFT JOIN tournament_players hit ON (hit.tournament_id, hit.player) = (id, a.target)
ORDER BY id, number;
DROP TABLE tournament_acts;

INSERT INTO acts (guild_id, kind, subject, power, user_id, detail)
SELECT guild_id, 'season', number, 'erase', remover, ranking FROM seasons WHERE remover NOT NULL;
ALTER TABLE seasons DROP COLUMN remover;
