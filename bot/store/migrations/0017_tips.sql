-- The terms that a panel has explained to a player, each of which it explains once.
CREATE TABLE explained_terms (
    user_id INTEGER NOT NULL,
    term TEXT NOT NULL,
    PRIMARY KEY (user_id, term)
) STRICT, WITHOUT ROWID;
