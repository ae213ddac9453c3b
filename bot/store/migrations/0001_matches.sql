-- Times are in seconds of the bot's own clock, which stands still while the bot is down.

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE players (
    user_id INTEGER PRIMARY KEY,
    always_ask INTEGER NOT NULL,
    pick_details INTEGER NOT NULL,
    text_only INTEGER NOT NULL
) STRICT;

-- Every version of a set that a match has used.
CREATE TABLE card_sets (
    digest TEXT PRIMARY KEY,
    source TEXT NOT NULL
) STRICT;

-- AUTOINCREMENT: an id is never reused, so an old button cannot reach a new row.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    host_id INTEGER NOT NULL,
    guest_id INTEGER,
    rematch_of INTEGER UNIQUE,
    due_at REAL NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX challenges_by_due ON challenges (due_at);
CREATE INDEX challenges_by_guild ON challenges (guild_id);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    pace TEXT NOT NULL,
    finished INTEGER NOT NULL,
    -- When the match next needs attention though nobody has pressed anything.
    due_at REAL,
    record TEXT NOT NULL,
    snapshot BLOB NOT NULL
) STRICT;
CREATE INDEX matches_by_due ON matches (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX matches_under_way ON matches (pace) WHERE NOT finished;

CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    deck TEXT NOT NULL,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id, finished, match_id);

-- The key is the last guard against applying a press twice.
CREATE TABLE moves (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    first_event INTEGER NOT NULL,
    answers TEXT NOT NULL,
    PRIMARY KEY (match_id, seat, sequence)
) STRICT, WITHOUT ROWID;

CREATE TABLE events (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    beat TEXT NOT NULL,
    public TEXT NOT NULL,
    secret TEXT NOT NULL,
    owner INTEGER,
    PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;
