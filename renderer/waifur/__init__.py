"""Pictures of PROJECT:WAIFUR."""
