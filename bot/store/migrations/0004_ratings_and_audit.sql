-- The only place where ratings and the audit log keep a member's name.
CREATE TABLE member_names (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;

-- Rated in the order of their ids. `at` is a Unix time, here and in the audit log.
CREATE TABLE rated_matches (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    source TEXT NOT NULL,
    first_id INTEGER NOT NULL,
    second_id INTEGER NOT NULL,
    score REAL CHECK (score IN (0, 0.5, 1)),
    words TEXT NOT NULL,
    wins INTEGER,
    losses INTEGER,
    draws INTEGER,
    at INTEGER NOT NULL,
    UNIQUE (guild_id, game, source),
    CHECK (first_id != second_id)
) STRICT;
CREATE INDEX rated_matches_in_order ON rated_matches (guild_id, game, id);

-- Where each match that counts left each of its players, so a correction need not start from the beginning.
CREATE TABLE rating_steps (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    change INTEGER NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, user_id, match_id)
) STRICT, WITHOUT ROWID;

-- Each player's latest step.
CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    merit REAL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_merit ON ratings (guild_id, game, merit DESC, rating DESC);

CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    actor_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    action TEXT NOT NULL,
    why TEXT NOT NULL,
    league TEXT NOT NULL,
    subject_id INTEGER,
    first_player_id INTEGER,
    second_player_id INTEGER
) STRICT;
CREATE INDEX audit_by_guild ON audit (guild_id);
