"""The verbs of VCard's effect language."""
