-- An upload that waits for a yes, or a version that Undo would bring back. `replaces` is a digest.
CREATE TABLE held_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    digest TEXT NOT NULL,
    source TEXT NOT NULL,
    replaces TEXT,
    notes TEXT NOT NULL
) STRICT;
CREATE INDEX held_sets_by_guild ON held_sets (guild_id);

-- For each version of a server's set that is still wanted, what each of its ids has become.
CREATE TABLE set_versions (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    digest TEXT NOT NULL,
    ids TEXT NOT NULL,
    UNIQUE (guild_id, game, digest)
) STRICT;

-- Cards that have left a server's sets. `card` stands for the id in decks, rulings, limits and art.
CREATE TABLE lost_cards (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    card TEXT NOT NULL,
    profile TEXT NOT NULL,
    UNIQUE (guild_id, game, card)
) STRICT;

CREATE INDEX decks_by_home ON decks (json_extract(home, '$.guild_id')) WHERE home IS NOT NULL;
