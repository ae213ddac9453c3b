CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    record TEXT NOT NULL
) STRICT;

CREATE TABLE rulings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    author_id INTEGER NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX rulings_by_guild ON rulings (guild_id);

CREATE TABLE decks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    cards TEXT NOT NULL
) STRICT;
CREATE INDEX decks_by_user ON decks (user_id);

-- A player's latest list that is not yet a deck, so that mending it needs no second paste.
CREATE TABLE deck_imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL UNIQUE,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    list TEXT NOT NULL
) STRICT;
