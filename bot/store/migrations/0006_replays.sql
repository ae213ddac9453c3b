-- What was to be seen after each change, as a difference from the one before.
CREATE TABLE stills (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    events INTEGER NOT NULL,
    delta TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;

-- A finished match's stills, events and moves, as one piece of compressed JSON in place of their rows.
CREATE TABLE archives (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    archive BLOB NOT NULL
) STRICT;

-- The match as it was before a move that can still be taken back.
CREATE TABLE checkpoints (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    snapshot BLOB NOT NULL,
    UNIQUE (match_id, number)
) STRICT;
