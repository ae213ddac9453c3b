"""Verbs that change a piece where it stands: PL, Food, statuses and Bolster."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from rules.core.effects.language import Block, Step, TargetedStep, clauses
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import Option
from rules.core.text.wording import Voice, listed, signed
from rules.vcard.effects.conditions import side_of
from rules.vcard.effects.selectors import Selector, reaches, seats, touched_vts
from rules.vcard.mechanics import triggers
from rules.vcard.model.names import name_for, spot_name
from rules.vcard.model.state import SPOTS, VT, Due, Fx, Piece


def report(fx: Fx, pieces: Sequence[Piece], singular: str, plural: str) -> None:
    if pieces:
        names = listed([name_for(fx.match, piece, fx.origin.seat) for piece in pieces])
        fx.match.say(f"{names} {singular if len(pieces) == 1 else plural}.")


def _vts(selector: Selector, fx: Fx) -> list[VT]:
    return [piece for piece in selector.matches(fx) if isinstance(piece, VT)]


class ChangePL(Step):
    """A lasting change of PL."""

    pl: int = Field(ge=-99, le=99)
    """How much is gained, or if negative lost."""
    to: Selector
    """Which VTs."""

    def run(self, fx: Fx) -> None:
        vts = touched_vts(fx, self.to.choose(fx))
        for vt in vts:
            vt.modifier += self.pl
        report(fx, vts, f"gets {signed(self.pl)} PL", f"get {signed(self.pl)} PL")

    def possible(self, fx: Fx) -> bool:
        return bool(self.to.matches(fx))

    def words(self, voice: Voice) -> str:
        each = " each" if self.to.several else ""
        return f"{voice.does('give')} {signed(self.pl)} PL{each} to {self.to.words(voice)}"


class Feed(TargetedStep):
    """+1 PL until after combat, never for the source itself. `when_discarded` waits on that Food."""

    feed: Selector
    """Which VTs."""
    times: int = Field(default=1, ge=1, le=9)
    """How much Food each gets."""
    when_discarded: Block = ()
    """Steps for when that Food is discarded."""

    def candidates(self, fx: Fx) -> list[Piece]:
        return [vt for vt in self.feed.matches(fx) if vt.uid != fx.origin.piece]

    def run(self, fx: Fx) -> None:
        chosen = self.feed.choose(fx, self.candidates(fx), f"Feed {self.feed.words(Voice())}{self._times}.")
        vts = touched_vts(fx, chosen)
        for vt in vts:
            vt.food += self.times
            if self.when_discarded:
                triggers.delay(fx.match, Due.FOOD_GONE, vt.uid, fx.frame("when_discarded"))
        report(fx, vts, f"gets {self.times} Food", f"get {self.times} Food")

    def blocks(self) -> Mapping[str, Block]:
        return {"when_discarded": self.when_discarded}

    @property
    def _times(self) -> str:
        return {1: "", 2: " twice"}.get(self.times, f" {self.times} times")

    def words(self, voice: Voice) -> str:
        later = f". When that Food is discarded, {clauses(self.when_discarded, voice)}"
        now = f"{voice.does('Feed')} {self.feed.words(voice)}{self._times}"
        return now + later if self.when_discarded else now


class Decay(Step):
    """A status: the VT loses this much PL after each combat. Amounts add up."""

    decay: int = Field(ge=1, le=9)
    """The PL lost each time."""
    to: Selector
    """Which VTs."""

    def run(self, fx: Fx) -> None:
        for vt in touched_vts(fx, self.to.choose(fx)):
            if not vt.submerged:
                vt.decay += self.decay
            report(
                fx, [vt], "has Submerge, so gets no Decay" if vt.submerged else f"gets Decay {self.decay}", ""
            )

    def possible(self, fx: Fx) -> bool:
        return any(vt.bolstered or not vt.submerged for vt in _vts(self.to, fx))

    def words(self, voice: Voice) -> str:
        return f"{voice.does('give')} Decay {self.decay} to {self.to.words(voice)}"


class Submerge(Step):
    """A status: no new Ally can attach to the VT."""

    submerge: Selector
    """Which VTs."""

    def run(self, fx: Fx) -> None:
        for vt in touched_vts(fx, self.submerge.choose(fx)):
            vt.submerged = not vt.decay
            report(fx, [vt], "has Decay, so is not Submerged" if vt.decay else "is Submerged", "")

    def possible(self, fx: Fx) -> bool:
        return any(vt.bolstered or not (vt.decay or vt.submerged) for vt in _vts(self.submerge, fx))

    def words(self, voice: Voice) -> str:
        return f"{voice.does('Submerge')} {self.submerge.words(voice)}"


class Burn(TargetedStep):
    """A status on an enemy spot: −2 PL for whoever stands there."""

    burn: Literal["any", "occupied"]
    """Whether the spot may be empty or must hold a VT."""

    def candidates(self, fx: Fx) -> list[int]:
        enemy = side_of(fx, "opponent")
        return [
            spot for spot in SPOTS if spot not in enemy.burned and (self.burn == "any" or enemy.spots[spot])
        ]

    def run(self, fx: Fx) -> None:
        for pick in fx.ask(Option("enemy_spot", ref=spot) for spot in self.candidates(fx)):
            side_of(fx, "opponent").burned += (pick.ref,)
            fx.match.say(f"{PLAYER[1 - fx.seat]}'s {spot_name(pick.ref)} spot is Burned.")

    def words(self, voice: Voice) -> str:
        return f"{voice.does('Burn')} an {'occupied ' if self.burn == 'occupied' else ''}enemy spot"


class Cleanse(TargetedStep):
    """Remove one status, from any VT or spot."""

    cleanse: Literal[True]
    """Written as just its name."""

    def candidates(self, fx: Fx) -> list[Option]:
        options = []
        for seat in seats(fx, "any"):
            side = fx.match.state.sides[seat]
            options += [Option("status", ref=vt.uid) for vt in side.vts if vt.decay or vt.submerged]
            options += [Option("own_burn" if seat == fx.seat else "enemy_burn", ref=s) for s in side.burned]
        return options

    def run(self, fx: Fx) -> None:
        for pick in fx.ask(self.candidates(fx)):
            if pick.verb != "status":
                seat = fx.seat if pick.verb == "own_burn" else 1 - fx.seat
                side = fx.match.state.sides[seat]
                side.burned = tuple(spot for spot in side.burned if spot != pick.ref)
                fx.match.say(f"{PLAYER[seat]}'s {spot_name(pick.ref)} spot loses its Burn.")
            elif (vt := fx.match.state.vt(pick.ref)) and reaches(fx, vt):
                report(fx, [vt], f"loses its {'Decay' if vt.decay else 'Submerge'}", "")
                vt.decay, vt.submerged = 0, False

    def words(self, voice: Voice) -> str:
        return f"{voice.does('remove')} a status effect"


class Clear(TargetedStep):
    """Remove every status of one kind from the VTs on both sides."""

    clear: Literal["decay", "submerge"]
    """Which status."""

    def candidates(self, fx: Fx) -> list[Piece]:
        return Selector(vts="any", status=self.clear).matches(fx)

    def run(self, fx: Fx) -> None:
        vts = touched_vts(fx, self.candidates(fx))
        for vt in vts:
            vt.decay, vt.submerged = 0, False
        report(fx, vts, f"loses its {self.clear.title()}", f"lose their {self.clear.title()}")

    def words(self, voice: Voice) -> str:
        return f"{voice.does('remove')} all {self.clear.title()}"


class Bolster(Step):
    """The next enemy effect on the VT is cancelled."""

    bolster: Selector
    """Which VTs."""

    def run(self, fx: Fx) -> None:
        vts = touched_vts(fx, self.bolster.choose(fx))
        for vt in vts:
            vt.bolstered = True
        report(fx, vts, "is Bolstered", "are Bolstered")

    def possible(self, fx: Fx) -> bool:
        return any(not vt.bolstered for vt in _vts(self.bolster, fx))

    def words(self, voice: Voice) -> str:
        return f"{voice.does('Bolster')} {self.bolster.words(voice)}"


TERMS = (ChangePL, Feed, Decay, Submerge, Burn, Cleanse, Clear, Bolster)
