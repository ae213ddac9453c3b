-- What decided the line, as JSON.
ALTER TABLE events ADD COLUMN cause TEXT;

-- The snapshot after each change, for sandboxes and reviews. A replay never reads them.
CREATE TABLE positions (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    snapshot BLOB NOT NULL,
    UNIQUE (match_id, number)
) STRICT;

-- A finished match's positions, one for each still, compressed together in place of their rows.
CREATE TABLE archived_positions (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    positions BLOB NOT NULL
) STRICT;

-- Ids are random, so that a shown one is found only through its post. Times are Unix times.
-- One that is attached to a ruling has no owner, and never expires.
CREATE TABLE sandboxes (
    id INTEGER PRIMARY KEY,
    user_id INTEGER,
    guild_id INTEGER,
    is_shown INTEGER NOT NULL,
    ruling_id INTEGER UNIQUE REFERENCES rulings ON DELETE CASCADE,
    expires_at INTEGER,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX sandboxes_by_user ON sandboxes (user_id, is_shown, expires_at);
CREATE INDEX sandboxes_by_guild ON sandboxes (guild_id);
CREATE INDEX sandboxes_by_expiry ON sandboxes (expires_at);

CREATE TABLE sandbox_steps (
    sandbox_id INTEGER NOT NULL REFERENCES sandboxes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    is_edit INTEGER NOT NULL,
    events TEXT NOT NULL,
    snapshot BLOB NOT NULL,
    UNIQUE (sandbox_id, number)
) STRICT;
