-- Public messages that the bot has set out to post, so that a second try can look for the first.
-- `at` is a Unix time, and `forget_at` is in the bot's own time.
CREATE TABLE tried_posts (
    digest TEXT PRIMARY KEY,
    at REAL NOT NULL,
    forget_at REAL NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tried_posts_by_age ON tried_posts (forget_at);
