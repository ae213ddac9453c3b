-- A deck as it was when its owner showed it to a channel, for others to copy.
-- Ids are random, so that one is found only through its post. `number` orders a member's.
CREATE TABLE shown_decks (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    cards TEXT NOT NULL,
    home TEXT
) STRICT;
CREATE INDEX shown_decks_by_user ON shown_decks (user_id, number);
CREATE INDEX shown_decks_by_home ON shown_decks (json_extract(home, '$.guild_id')) WHERE home IS NOT NULL;
