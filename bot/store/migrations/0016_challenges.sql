-- When one member last notified another. Both are aliases, so that forgetting resets nothing.
CREATE TABLE notifications (
    sender INTEGER NOT NULL,
    receiver INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (sender, receiver)
) WITHOUT ROWID;

-- The message that invites to a table, or points to its thread, until it has been deleted.
CREATE TABLE invitations (
    message_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL
);
CREATE INDEX invitations_by_server ON invitations (guild_id);
