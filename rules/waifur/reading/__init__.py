"""Reads the printed text of PROJECT:WAIFUR cards."""
