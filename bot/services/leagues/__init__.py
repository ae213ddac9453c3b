"""Leagues. `leagues` stores and times them; the other modules only edit a `LeagueState`."""
