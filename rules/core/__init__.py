"""What every game is built on: frames, questions, events, views, randomness and the effect language."""
