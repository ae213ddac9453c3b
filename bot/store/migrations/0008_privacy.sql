-- Every name that a member has had in a league, a rating or the audit log. Sentences hold those names,
-- and this is how a deletion finds them.
CREATE TABLE used_names (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX used_names_by_guild ON used_names (guild_id);
INSERT INTO used_names SELECT user_id, guild_id, name FROM member_names;

-- Servers that have removed the bot. `at` is a Unix time.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT;

CREATE INDEX challenges_by_host ON challenges (host_id);
