-- Public messages that the bot has set out to post, so that a second try can look for the first.
-- `at` is a Unix time, and `forget_at` is in the bot's own time.
CREATE TABLE tried_posts (
    digest TEXT PRIMARY KEY,
    at REAL NOT NULL,
    forget_at REAL NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tried_posts_by_age ON tried_posts (forget_at);

-- The matches that a server's limit leaves out, so that it can count the rest without reading a record.
CREATE INDEX uncounted_matches ON matches (guild_id, finished)
WHERE finished = 0 AND iif(json_valid(record), json_extract(record, '$.league') IS NOT NULL, 1);
