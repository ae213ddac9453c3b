"""Grammar, checked strings and the base classes of set files."""
