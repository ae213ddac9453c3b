"""PROJECT:WAIFUR. Numbered rulings in comments are those of docs/waifur.md."""
