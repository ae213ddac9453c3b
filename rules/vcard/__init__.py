"""VCard. Numbered rulings in comments are those of docs/vcard.md."""
