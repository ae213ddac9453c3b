"""Verbs for a Reinforcement that answers a Support."""

from typing import Literal

from rules.core.effects.terms import Step
from rules.core.text.voice import Voice
from rules.vcard.model.state import Fx
from rules.vcard.turn import responses


class Cancel(Step):
    """The Support or Mascot that was answered is discarded without its effect."""

    example = '"cancel"'

    cancel: Literal[True, "snap"]
    """Written as just its name. "snap" stops only the Snap of any card, which is played all the same."""

    def run(self, fx: Fx) -> None:
        (responses.cancel_snap if self.cancel == "snap" else responses.cancel_answered)(fx)

    def words(self, voice: Voice) -> str:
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
