ALTER TABLE players ADD COLUMN time_zone TEXT NOT NULL DEFAULT '';
ALTER TABLE member_names ADD COLUMN username TEXT NOT NULL DEFAULT '';

-- Discord does not tell the bot who holds a role, so it keeps a list of those that it must take back.
CREATE TABLE given_roles (
    guild_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    had_it INTEGER NOT NULL,
    PRIMARY KEY (guild_id, role_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX given_roles_by_user ON given_roles (user_id);
