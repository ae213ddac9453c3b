"""Computer players, for any game."""

from rules.ai.greedy import greedy_player
from rules.ai.seat import Player, Seat, random_player

PLAYERS: dict[str, Player] = {"random": random_player, "normal": greedy_player}

__all__ = ["PLAYERS", "Player", "Seat"]
