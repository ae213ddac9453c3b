"""Reads the printed text of VCard cards."""
