"""Verbs that answer a card being played, or an effect that is about to happen."""

from typing import Literal

from rules.core.effects.terms import Step
from rules.core.text.voice import Voice
from rules.vcard.effects.vocabulary import announcing
from rules.vcard.model.state import Fx
from rules.vcard.turn import responses


class Cancel(Step):
    """The card that was answered is discarded without its effect."""

    example = '"cancel"'

    cancel: Literal[True, "snap", "effect"]
    """Written as just its name. "snap" stops only its Snap. "effect" stops what a `would` event is about."""

    def run(self, fx: Fx) -> None:
        ways = {"snap": responses.cancel_snap, "effect": announcing.cancel, True: responses.cancel_answered}
        ways[self.cancel](fx)

    def words(self, voice: Voice) -> str:
        if self.cancel == "effect":
            return f"{voice.does('cancel')} that effect on it"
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


TERMS = (Cancel, Copy)
