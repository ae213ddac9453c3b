-- Pictures move to a table of their own, so that giving a card another id does not write its picture again.
ALTER TABLE card_art RENAME TO old_card_art;
CREATE TABLE card_art (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    card TEXT NOT NULL,
    UNIQUE (guild_id, game, card)
) STRICT;
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY REFERENCES card_art ON DELETE CASCADE,
    picture BLOB NOT NULL
) STRICT;
INSERT INTO card_art SELECT rowid, guild_id, game, card FROM old_card_art;
INSERT INTO pictures SELECT rowid, picture FROM old_card_art;
DROP TABLE old_card_art;
