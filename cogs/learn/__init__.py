"""/learn and /help."""
