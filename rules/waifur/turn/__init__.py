"""The turn: its flow, actions, legality and responses."""
