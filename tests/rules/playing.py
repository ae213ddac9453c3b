"""Playing any game as a person would: read what is asked, press a label, read the log."""

from rules.core.engine.events import story, with_names

NAMES = ("Ann", "Bob")


class Sitting:
    """A match that is saved and reloaded at each change, so every test also tests the snapshot."""

    def __init__(self, match, fired=None):
        self.match = match
        self.events = []
        self.fired = set() if fired is None else fired
        self.reload()

    def reload(self):
        match = self.match
        self.events += match.events
        self.fired |= match.fired
        self.match = type(match).restore(match.game, match.pool, match.snapshot())
        assert self.match.events == [], "a rule spoke before it asked"
        assert self.match.snapshot() == match.snapshot(), "a rule changed the state before it asked"

    def log(self, seat):
        return [with_names(line.text, NAMES) for line in story(self.events, seat)]


class Player:
    """One seat of a sitting. It knows only what that seat is shown."""

    def __init__(self, sitting, seat):
        self.sitting = sitting
        self.seat = seat

    @property
    def enemy(self):
        return type(self)(self.sitting, 1 - self.seat)

    @property
    def view(self):
        return self.sitting.match.view(self.seat)

    @property
    def log(self):
        return self.sitting.log(self.seat)

    @property
    def result(self):
        return self.view.result

    @property
    def asked(self):
        """The kind of decision that the seat has to make, if any."""
        decision = self.view.decision
        return decision and decision.kind

    @property
    def decision(self):
        decision = self.view.decision
        assert decision, f"{NAMES[self.seat]} is asked nothing. The log ends: {self.log[-4:]}"
        return decision

    @property
    def prompt(self):
        return with_names(self.decision.prompt, NAMES)

    @property
    def choices(self):
        return [choice.label for choice in self.decision.choices]

    @property
    def refusals(self):
        return {refusal.subject: refusal.rule for refusal in self.view.refusals}

    def pick(self, *labels):
        """Press these together. A label may leave off a bracketed ending that no other choice needs."""
        left = dict(enumerate(self.choices))
        picks = []
        for label in labels:
            fitting = [at for at, text in left.items() if text == label] or [
                at for at, text in left.items() if self.abbreviates(label, text)
            ]
            assert len({left[at] for at in fitting}) == 1, f"{label!r} is not one of {self.choices}"
            picks.append(fitting[0])
            del left[fitting[0]]
        self.sitting.match.choose(self.seat, picks)
        self.sitting.reload()

    @staticmethod
    def abbreviates(label, text):
        return text.startswith(f"{label} (")

    def can(self, label):
        return any(text == label or self.abbreviates(label, text) for text in self.choices)

    @property
    def board(self):
        return self.view.visible.board

    @property
    def side(self):
        return self.board.sides[self.seat]

    def end_turn(self):
        self.pick("End turn")

    def set_habits(self, **habits):
        self.sitting.match.set_habits(self.seat, self.view.habits._replace(**habits))
        self.sitting.reload()
