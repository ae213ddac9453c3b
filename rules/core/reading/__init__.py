"""Reads the printed text of a card into the effect language. A reading is right, or there is none."""
