"""/card, /cards, /rule and a server's rulings."""
