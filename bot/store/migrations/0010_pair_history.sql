-- A member who has met pairs of a word list.
CREATE TABLE pack_players (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    pack TEXT NOT NULL,
    UNIQUE (guild_id, user_id, pack),
    FOREIGN KEY (guild_id, user_id) REFERENCES members ON DELETE CASCADE
);

-- One row for each pair of the list that they have met. `pair` is a hash of its text.
CREATE TABLE met_pairs (
    player_id INTEGER NOT NULL REFERENCES pack_players ON DELETE CASCADE,
    pair INTEGER NOT NULL,
    met_at INTEGER NOT NULL,
    missed INTEGER NOT NULL,            -- they still miss it
    -- The round in which they last missed it. Both are null if they never did.
    missed_game INTEGER,
    missed_round INTEGER,
    PRIMARY KEY (player_id, pair)
) WITHOUT ROWID;

-- A draft keeps its file, so that the preview can read it in another way.
ALTER TABLE pack_drafts ADD COLUMN file BLOB;
-- JSON: the columns, separator and encoding that were chosen.
ALTER TABLE pack_drafts ADD COLUMN choices TEXT NOT NULL DEFAULT '{}';
