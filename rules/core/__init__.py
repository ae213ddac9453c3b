"""What every game stands on: frames, questions, events, views, chance and the effect language."""
