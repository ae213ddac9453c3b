"""Verbs that Burn spots, and remove a status from wherever it is."""

from typing import Literal

from rules.core.effects.players import owner_words, seats
from rules.core.effects.selectors import Pieces
from rules.core.effects.terms import TargetedStep
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import Option
from rules.core.text.voice import Voice
from rules.vcard.effects.conditions import side_of
from rules.vcard.effects.verbs.in_play import MayEnd, report, vt_words, vts_of
from rules.vcard.mechanics import statuses, triggers
from rules.vcard.model.names import spot_name
from rules.vcard.model.state import SPOTS, VT, Fx


class _Burning(MayEnd, TargetedStep):
    def _burn(self, fx: Fx, seat: int, spot: int) -> None:
        fx.match.state.sides[seat].burned += (spot,)
        fx.match.say(f"{PLAYER[seat]}'s {spot_name(spot)} spot is Burned.")
        self._end_later(fx, ~seat, spot, f"have Burn on {spot_name(spot)}")
        triggers.emit_for(fx.match, "burn", seat, cause=fx.origin.seat)


class Burn(_Burning):
    """A status on an enemy spot: −2 PL for whoever stands there."""

    written_as = "burn"
    example = '{ burn = "occupied" }'

    burn: Literal["any", "occupied", "empty"]
    """Whether the spot must hold a VT, must not, or may do either."""

    def candidates(self, fx: Fx) -> list[int]:
        enemy = side_of(fx, "opponent")
        fitting = (
            s for s in SPOTS if self.burn == "any" or bool(enemy.spots[s]) == (self.burn == "occupied")
        )
        return [spot for spot in fitting if spot not in enemy.burned]

    def run(self, fx: Fx) -> None:
        for pick in fx.ask(Option("enemy_spot", ref=spot) for spot in self.candidates(fx)):
            self._burn(fx, 1 - fx.seat, pick.ref)

    def words(self, voice: Voice) -> str:
        which = "" if self.burn == "any" else f"{self.burn} "
        return self._for_so_long(f"{voice.does('Burn')} an {which}enemy spot", voice)


class BurnSpotOf(_Burning):
    """Burn the spots that some VTs stand on, on either side."""

    written_as = "burn_spot_of"
    example = '{ burn_spot_of = { vts = "enemy", spot = "active" } }'

    burn_spot_of: Pieces
    """Which VTs."""

    def candidates(self, fx: Fx) -> list[VT]:
        sides = fx.match.state.sides
        return [vt for vt in vts_of(self.burn_spot_of, fx) if vt.spot not in sides[vt.seat].burned]

    def run(self, fx: Fx) -> None:
        for vt in self.burn_spot_of.choose(fx, self.candidates(fx)):
            self._burn(fx, vt.seat, vt.spot)

    def words(self, voice: Voice) -> str:
        whose = vt_words(self.burn_spot_of, voice, "burn_spot_of")
        return self._for_so_long(f"{voice.does('Burn')} the spot of {whose}", voice)


class Cleanse(TargetedStep):
    """Remove one status of the player's choice, from a card or a spot."""

    example = '"cleanse"'

    cleanse: Literal[True, "burn", "all_burn"]
    """Written as just its name. "burn" is for a Burn only, and "all_burn" for every one."""
    of: Literal["own", "enemy", "any"] = "any"
    """On whose side."""

    def candidates(self, fx: Fx) -> list[Option]:
        options = []
        for seat in seats(fx, self.of):
            side = fx.match.state.sides[seat]
            for piece in side.pieces() if self.cleanse is True else ():
                options += [
                    Option("status", name, piece.uid) for name in statuses.statuses_of(fx.match, piece)
                ]
            options += [Option("own_burn" if seat == fx.seat else "enemy_burn", ref=s) for s in side.burned]
        return options

    def run(self, fx: Fx) -> None:
        options = self.candidates(fx)
        for pick in options if self.cleanse == "all_burn" else fx.ask(options):
            if pick.verb != "status":
                statuses.remove_burn(fx.match, fx.seat ^ (pick.verb == "enemy_burn"), pick.ref)
            elif (piece := fx.match.state.piece(pick.ref)) and statuses.reaches(fx, piece):
                report(fx, [piece], f"loses its {pick.card}", "")
                statuses.remove_status(fx.match, piece, pick.card)
                kind = pick.card if pick.card in fx.match.pool.marks else pick.card.lower()
                self.vocabulary.emit(fx, "lose_status", piece, amount=1, kind=kind)

    def words(self, voice: Voice) -> str:
        what = {True: "a status effect", "burn": "a Burn", "all_burn": "every Burn"}[self.cleanse]
        return f"{voice.does('remove')} {what}" + f" from {owner_words(voice, self.of)} side" * (
            self.of != "any"
        )


TERMS = (Burn, BurnSpotOf, Cleanse)
