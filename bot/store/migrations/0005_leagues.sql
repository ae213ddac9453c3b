CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    due_at REAL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX leagues_by_guild ON leagues (guild_id, ended, id DESC);
CREATE INDEX leagues_by_due ON leagues (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE league_entries (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (league_id, user_id)
) STRICT;
CREATE INDEX league_entries_by_user ON league_entries (user_id);

CREATE TABLE league_pairings (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (league_id, number)
) STRICT, WITHOUT ROWID;

-- Written with the change that they announce, and deleted once posted.
CREATE TABLE league_notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX league_notices_by_league ON league_notices (league_id);

CREATE INDEX matches_by_guild ON matches (guild_id, finished, id);
