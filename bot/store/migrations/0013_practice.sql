-- A race lasts for `minutes` or for `days`. A practice has neither, and one attempt. Its `deal` is
-- empty, because only its own board needs the order.
ALTER TABLE races ADD COLUMN days INTEGER;
ALTER TABLE races ADD COLUMN duel INTEGER NOT NULL DEFAULT 0;
ALTER TABLE races ADD COLUMN kind TEXT AS (
    CASE WHEN day NOT NULL THEN 'daily' WHEN duel THEN 'duel'
    WHEN coalesce(minutes, days) NOT NULL THEN 'race' ELSE 'practice' END
);
-- It was ended by the loss of its channel while an open board could still win, so nobody did.
ALTER TABLE races ADD COLUMN cut_short INTEGER NOT NULL DEFAULT 0;
-- A daily deal stays open until then, however the server's time zone changes.
ALTER TABLE races ADD COLUMN open_until REAL NOT NULL DEFAULT 0;

ALTER TABLE live_races ADD COLUMN opponent_id INTEGER;

-- The cards and the moves, for a review. It is set when no more cards can be turned.
ALTER TABLE attempts ADD COLUMN transcript BLOB;

-- When nobody could play in the servers of one shard, which is number `shard` of `shards`.
CREATE TABLE outages (
    began REAL NOT NULL,
    ended REAL NOT NULL,
    shard INTEGER NOT NULL,
    shards INTEGER NOT NULL
);
CREATE INDEX outages_by_end ON outages (ended);

-- A server's invitation to the daily deal.
CREATE TRIGGER server_messages AFTER DELETE ON servers BEGIN
    DELETE FROM messages WHERE owner = 'servers' AND owner_id = old.guild_id;
END;
