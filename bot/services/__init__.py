"""Services decide and store. They know nothing of Discord."""
