-- What it takes to run a fault again. It holds hands, so it is here and never in the log.
CREATE TABLE incidents (
    id INTEGER PRIMARY KEY,
    reference TEXT NOT NULL UNIQUE,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    record TEXT NOT NULL,
    snapshot BLOB NOT NULL
) STRICT;
CREATE INDEX incidents_by_match ON incidents (match_id);

-- An early copy of an unfinished match's record. It says who plays what and where, should the latest be damaged.
CREATE TABLE spare_records (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    record TEXT NOT NULL
) STRICT;
INSERT INTO spare_records SELECT id, record FROM matches WHERE NOT finished;

-- So that a player's matches on one server are found without reading those on the others.
ALTER TABLE seats ADD COLUMN guild_id INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET guild_id = (SELECT guild_id FROM matches WHERE id = match_id);
DROP INDEX seats_by_user;
CREATE INDEX seats_by_user ON seats (user_id, finished, guild_id, match_id);
