"""This game's selectors, conditions and verbs."""
