"""The commands and presses of leagues."""
