"""The layout of the panel, the board and a match's other messages."""
