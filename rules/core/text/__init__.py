"""Grammar, printable characters and the checked base of set files."""
