ALTER TABLE players ADD COLUMN remind_by_dm INTEGER NOT NULL DEFAULT 0;

-- A plain message has no component id to be found by, so a try keeps a checksum of what it said.
ALTER TABLE tried_posts ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
