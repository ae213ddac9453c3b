"""The conditions that are PROJECT:WAIFUR's own. All of them read public facts only."""

from typing import Literal

from rules.core.effects.filters import Kind, article
from rules.core.effects.terms import Condition, Part
from rules.core.engine.state import Held
from rules.core.text.voice import Voice
from rules.waifur.model.events import EVENTS, PROGRAMS
from rules.waifur.model.state import Action, Fx, Item

Queued = Literal["any", "melee", "ranged", "download", "effect"]
_QUEUED = {"any": "ATTACK", "melee": "MELEE ATTACK", "ranged": "RANGED ATTACK"}


class AboutTheQueue(Part):
    what: Kind | None = None
    """A filter that the action's card must match."""

    def newest(self, fx: Fx, kind: Queued) -> Item | None:
        """Of the enemy's actions. An attack that is going to miss does not count."""
        for item in reversed(fx.match.state.queue):
            if item.attack:
                fits = kind in ("any", item.attack) and not item.misses
            else:
                fits = (
                    kind == "download"
                    if item.action is Action.DOWNLOAD
                    else kind == "effect" and bool(item.frame)
                )
            if (
                fits
                and item.seat != fx.seat
                and (not self.what or self.what.admits(fx, Held(item.card, item.seat, "")))
            ):
                return item
        return None

    def action_words(self, kind: Queued, voice: Voice) -> str:
        return f"enemy {_QUEUED.get(kind, kind)}" + (
            f" of {self.what.a(voice, PROGRAMS)}" if self.what else ""
        )


class Incoming(AboutTheQueue, Condition):
    """An enemy action is on the QUEUE."""

    written_as = "incoming"
    example = '{ incoming = "melee" }'

    incoming: Queued
    """An attack that is "melee", "ranged" or of "any" kind, a "download", or another "effect"."""

    def holds(self, fx: Fx) -> bool:
        return self.newest(fx, self.incoming) is not None

    def words(self, voice: Voice) -> str:
        return f"{article(self.action_words(self.incoming, voice))} is on the QUEUE"


class InPhase(Condition):
    """The turn is in this phase."""

    example = '{ phase = "action" }'

    phase: Literal["start", "action", "end"]
    """Which."""

    def holds(self, fx: Fx) -> bool:
        return fx.match.state.phase == self.phase

    def words(self, voice: Voice) -> str:
        return f"it is the {self.phase.upper()}-PHASE"


_KINDS = {
    kind: words
    for name in ("attack", "upgrade", "pdmg", "waifur_deleted", "delete")
    for kind, words in EVENTS[name].kinds.items()
    if kind
}


class Was(Condition):
    """The event that set the effect off was of this kind."""

    example = '{ was = "cross" }'

    was: Literal["melee", "ranged", "cross", "attack", "effect", "pdmg", "cdmg", "cancel", "waifur"]
    """One of the event's kinds."""

    def holds(self, fx: Fx) -> bool:
        return fx.origin.event is not None and fx.origin.event.kind == self.was

    def words(self, voice: Voice) -> str:
        return f"that was {_KINDS[self.was]}"


TERMS = (Incoming, InPhase, Was)
