-- After a correction, the first match whose ratings have yet to be worked out again.
CREATE TABLE rating_backlog (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    match_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game)
) STRICT;
