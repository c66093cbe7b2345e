-- A server's word lists. `pairs` is JSON: [["dog","perro"],...]. It comes last, so that listing the
-- names never reads it.
CREATE TABLE packs (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    pairs TEXT NOT NULL,
    UNIQUE (guild_id, name)
);

-- Lists that wait for Save. `typed` is what was written in the form, and `pairs` is null if that
-- was refused.
CREATE TABLE pack_drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    created_at REAL NOT NULL,
    typed TEXT,
    pairs TEXT
);
CREATE INDEX pack_drafts_by_server ON pack_drafts (guild_id);
