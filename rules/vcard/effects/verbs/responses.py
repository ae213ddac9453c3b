"""Verbs that answer a card being played, or an effect that is about to happen."""

from typing import Literal

from rules.core.effects.selectors import Pieces
from rules.core.effects.terms import Step, TargetedStep
from rules.core.text.voice import Voice
from rules.vcard.effects.verbs.in_play import vt_words, vts_of
from rules.vcard.effects.vocabulary import announcing
from rules.vcard.model.names import name_for
from rules.vcard.model.state import VT, Fx
from rules.vcard.turn import responses


class Cancel(Step):
    """The card that was answered is discarded without its effect."""

    example = '"cancel"'

    cancel: Literal[True, "snap", "effect", "ability"]
    """Just its name. "snap" stops only its Snap. "effect" stops what `would` or `would_lock` is about, for
    that card, and "ability" all that is left of that ability."""

    def run(self, fx: Fx) -> None:
        ways = {
            True: responses.cancel_answered,
            "snap": responses.cancel_snap,
            "effect": announcing.cancel,
            "ability": announcing.cancel_ability,
        }
        ways[self.cancel](fx)

    def words(self, voice: Voice) -> str:
        if self.cancel == "effect":
            return f"{voice.does('cancel')} that effect for that card"
        if self.cancel == "ability":
            return f"{voice.does('cancel')} the rest of that ability"
        if self.cancel == "snap":
            return f"{voice.does('cancel')} its Snap"
        return f"{voice.does('cancel')} it and {voice.does('discard')} it"


class Copy(Step):
    """This card is played as the Support that it answered, which still resolves."""

    example = '"duplicate"'

    duplicate: Literal[True]
    """Written as just its name."""

    def run(self, fx: Fx) -> None:
        responses.copy_answered(fx)

    def words(self, voice: Voice) -> str:
        return f"{voice.does('play')} this card as a copy of it"


class Redirect(TargetedStep):
    """The effect that is about to act on one VT acts on another."""

    example = '{ redirect = { vts = "own", pick = 1 } }'
    redirect: Pieces
    """The other VT."""

    def candidates(self, fx: Fx) -> list[VT]:
        event = fx.origin.event
        if not (event and isinstance(fx.match.state.piece(event.uid), VT)):
            return []
        return [vt for vt in vts_of(self.redirect, fx) if vt.uid != event.uid]

    def run(self, fx: Fx) -> None:
        for vt in self.redirect.choose(fx, self.candidates(fx))[:1]:
            announcing.redirect(fx, vt)
            fx.match.say(f"The effect goes to {name_for(fx.match, vt, fx.seat)} instead.")

    def words(self, voice: Voice) -> str:
        if not (self.redirect.definite or self.redirect.count == 1):
            voice.refuse("an effect goes to one VT: give pick = 1")
        return f"{voice.does('redirect')} that effect to {vt_words(self.redirect, voice, 'redirect')}"


TERMS = (Cancel, Copy, Redirect)
