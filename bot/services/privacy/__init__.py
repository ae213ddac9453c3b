"""Exporting and deleting the data of members and servers."""
