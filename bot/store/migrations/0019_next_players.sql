-- Who came after a game's deal and pressed `Play next game`, until its rematch opens.
CREATE TABLE next_players (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
