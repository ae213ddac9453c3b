"""What a player or spectator is shown."""
