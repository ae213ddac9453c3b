"""What set files and card spreadsheets have in common."""
