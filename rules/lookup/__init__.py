"""Card search and the rulebook."""
