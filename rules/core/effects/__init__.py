"""The effect language. A game supplies its vocabulary and its own verbs, and the rest is here."""
