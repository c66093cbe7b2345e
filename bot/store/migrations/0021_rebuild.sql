-- It has a row while the cleaner has yet to rebuild the file. That is added in the commit of the
-- deletion, so no crash loses it, and a request that deletes nothing causes no rebuild.
CREATE TABLE rebuild (wanted INTEGER PRIMARY KEY);

CREATE TRIGGER member_deleted AFTER DELETE ON members BEGIN REPLACE INTO rebuild VALUES (1); END;
CREATE TRIGGER role_taken AFTER DELETE ON role_holders BEGIN REPLACE INTO rebuild VALUES (1); END;
CREATE TRIGGER pack_deleted AFTER DELETE ON packs BEGIN REPLACE INTO rebuild VALUES (1); END;
CREATE TRIGGER draft_deleted AFTER DELETE ON pack_drafts BEGIN REPLACE INTO rebuild VALUES (1); END;
CREATE TRIGGER picture_deleted AFTER DELETE ON pictures BEGIN REPLACE INTO rebuild VALUES (1); END;
CREATE TRIGGER server_deleted AFTER DELETE ON removals BEGIN REPLACE INTO rebuild VALUES (1); END;
