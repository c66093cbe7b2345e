-- Pairs that a word list no longer has, which a running game may still deal. `old` and `new` are
-- hashes, as in `met_pairs`. `new` is the corrected pair, or null if the pair was dropped.
CREATE TABLE former_pairs (
    guild_id INTEGER NOT NULL,
    pack TEXT NOT NULL,
    old INTEGER NOT NULL,
    new INTEGER,
    UNIQUE (guild_id, pack, old),
    FOREIGN KEY (guild_id, pack) REFERENCES packs (guild_id, name) ON DELETE CASCADE
);
