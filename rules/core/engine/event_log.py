"""The log that rules write to. It also notes what each open by-hand step has done and revealed."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from rules.core.engine.cards import C, Pool
from rules.core.engine.events import Cause, Cited, Event, LogKind, Reason
from rules.core.engine.state import SEATS, Frame, State, with_item
from rules.core.text.wording import counted

S = TypeVar("S", bound=State)

_NO_FRAME = Frame("")


class EventLog(Generic[S, C]):
    __slots__ = ("cards", "events", "pool", "running", "sealed", "shown_from", "state")

    def __init__(self, pool: Pool[C], state: S) -> None:
        self.pool = pool
        self.cards = pool.cards
        self.state = state
        self.events: list[Event] = []
        self.running = _NO_FRAME
        self.sealed = False
        """Whether `mark_irreversible` has been called on this copy. It is not saved."""
        self.shown_from: set[int] = set()
        """The seats for which `mark_revealed` has been called on this copy. It is not saved."""

    def titles(self, cards: Iterable[str]) -> str:
        return ", ".join([self.cards[card].title for card in cards])

    def say(
        self,
        text: str,
        kind: LogKind = LogKind.EFFECT,
        entries: str = "",
        card: str = "",
        about: tuple[int, ...] = (),
        reasons: tuple[Reason, ...] = (),
    ) -> None:
        """The next three after `kind` are the line's `Cause`."""
        self.events.append(
            Event(kind, text, "", None, Cause(self.running.origin.card, card, entries, about), reasons)
        )
        if self.state.open_steps:
            self._credit_open_step(text)

    def say_stopped(self, source: Cited, what: str) -> None:
        line = source.stops(what)
        self.say(str(line), entries=line.entries, card=line.card)

    def log_private(
        self, owner: int, secret: str, public: str, kind: LogKind = LogKind.EFFECT, entries: str = ""
    ) -> None:
        self.events.append(Event(kind, public, secret, owner, Cause(self.running.origin.card, "", entries)))
        if self.state.open_steps and public:
            self._credit_open_step(public)

    def log_cards(
        self,
        owner: int,
        before: str,
        cards: Sequence[str],
        after: str = "",
        kind: LogKind = LogKind.EFFECT,
        entries: str = "",
    ) -> None:
        """The owner reads the cards' titles, and everyone else only how many there are."""
        if len(cards) == 1:
            named, unnamed = self.cards[cards[0]].title, "1 card"
        else:
            named, unnamed = self.titles(cards), counted(len(cards), "card")
        self.log_private(owner, f"{before}{named}{after}.", f"{before}{unnamed}{after}.", kind, entries)

    def announce(self, text: str, kind: LogKind = LogKind.ACTION, entries: str = "") -> None:
        """Say something that is not the effect of a step done by hand."""
        self.events.append(Event(kind, text, cause=Cause(entries=entries)))

    def _credit_open_step(self, effect: str) -> None:
        steps = self.state.open_steps
        if under_way := [at for at, step in enumerate(steps) if not step.waived]:
            step = steps[under_way[-1]]
            credited = step._replace(done=step.done._replace(effects=(*step.done.effects, effect)))
            self.state.open_steps = with_item(steps, under_way[-1], credited)

    def mark_irreversible(self) -> None:
        """Something hidden was seen, or play has moved on: the action can no longer be taken back."""
        if not self.sealed or self.state.open_steps:
            self.sealed = True
            self.mark_revealed(*SEATS)

    def mark_revealed(self, *owners: int) -> None:
        """A hidden card of theirs has become known to somebody. A draft may still go back."""
        self.shown_from.update(owners)
        if steps := self.state.open_steps:
            self.state.open_steps = tuple(
                step._replace(done=step.done._replace(sealed=True)) for step in steps
            )
