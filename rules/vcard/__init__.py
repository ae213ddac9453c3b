"""VCard. Numbered rulings in comments are those of rulebook.toml."""
