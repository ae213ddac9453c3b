"""Drawing tools that know no game."""
