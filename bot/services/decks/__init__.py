"""Players' decks."""
