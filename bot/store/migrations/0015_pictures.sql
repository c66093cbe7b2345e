-- For a pack of pictures, `pairs` has each picture's name and digest: [["Rex","9f3c..."],...].
ALTER TABLE packs ADD COLUMN of_pictures INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pack_drafts ADD COLUMN of_pictures INTEGER NOT NULL DEFAULT 0;
-- So that listing the packs never reads their pairs.
CREATE INDEX packs_by_kind ON packs (guild_id, of_pictures, name);

-- A card's face. It is kept while a pack, a draft or an open game has its digest.
CREATE TABLE pictures (
    guild_id INTEGER NOT NULL,
    digest TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (guild_id, digest)
);
