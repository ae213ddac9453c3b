"""The verbs of PROJECT:WAIFUR's effect language. Most are the rulebook's common actions."""
