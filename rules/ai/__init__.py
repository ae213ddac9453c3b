"""Computer players, for any game."""

from rules.ai.greedy import careless_player, greedy_player
from rules.ai.planner import expert_player, planning_player
from rules.ai.seat import BUDGET, Player, Seat, random_player

PLAYERS: dict[str, Player] = {
    "random": random_player,
    "easy": careless_player,
    "normal": greedy_player,
    "hard": planning_player,
    "expert": expert_player,
}

__all__ = ["BUDGET", "PLAYERS", "Player", "Seat"]
