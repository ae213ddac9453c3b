"""Pictures that every game has, such as hands and decks."""
