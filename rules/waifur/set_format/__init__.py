"""Reading set files and spreadsheets, and wording each card's text."""
