"""The match as plain data, and the machine that runs rules on it."""
