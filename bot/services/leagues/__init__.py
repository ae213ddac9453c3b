"""Leagues. `results` records each match's result in a `LeagueState`, and `service` loads and saves that."""
