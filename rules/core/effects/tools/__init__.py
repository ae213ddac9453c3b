"""The by-hand tools that every game shares. Each asks what to do, and runs steps of the effect language."""
