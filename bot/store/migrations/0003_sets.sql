-- A version that no match or league has pinned goes when its server replaces or removes it.
ALTER TABLE card_sets ADD COLUMN pinned INTEGER NOT NULL DEFAULT 1;

CREATE TABLE server_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    digest TEXT NOT NULL REFERENCES card_sets
) STRICT;
CREATE INDEX server_sets_by_guild ON server_sets (guild_id);
CREATE INDEX server_sets_by_digest ON server_sets (digest);

CREATE TABLE card_art (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    card TEXT NOT NULL,
    picture BLOB NOT NULL,
    UNIQUE (guild_id, game, card)
) STRICT;

-- The server whose cards a deck holds, if it holds any.
ALTER TABLE decks ADD COLUMN home TEXT;
