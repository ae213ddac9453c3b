-- Deleting a member then takes no longer on a server with more matches.
CREATE INDEX rated_matches_by_first ON rated_matches (first_id, guild_id);
CREATE INDEX rated_matches_by_second ON rated_matches (second_id, guild_id);
