"""The games. Nothing here knows of Discord, SQL, pictures or the time."""
