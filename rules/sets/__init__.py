"""Sets from outside: read from spreadsheets and TOML, and checked."""
