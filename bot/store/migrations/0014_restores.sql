-- `at` becomes a time of the bot's own clock. Nothing says how long the bot ran since a stored
-- departure, so its count begins again.
ALTER TABLE departures RENAME TO old_departures;
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    at REAL NOT NULL
) STRICT;
INSERT INTO departures
    SELECT guild_id, coalesce((SELECT CAST(value AS REAL) FROM facts WHERE name = 'uptime'), 0)
    FROM old_departures;
DROP TABLE old_departures;

-- The members and servers whose data has been deleted from this database, each as a hash of its id.
CREATE TABLE deletions (
    salt BLOB PRIMARY KEY,
    digest BLOB NOT NULL
) STRICT, WITHOUT ROWID;

-- The spans that a restore has undone, as Unix times. The first start after it sets `until`.
CREATE TABLE rollbacks (
    since REAL NOT NULL,
    until REAL
) STRICT;
