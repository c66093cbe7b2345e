-- What the rules still need of someone who was forgotten during a game. The row is deleted when
-- the game ends. `alias` is a negative number that many accounts share. From this format on, it is
-- also the `other_id` in `rivals` of someone who is forgotten.
CREATE TABLE forgotten_seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    alias INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    doubt REAL NOT NULL,
    rated_games INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
