"""/play, /matches and challenges."""
