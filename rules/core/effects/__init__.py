"""The parts of the effect language that every game shares."""
