"""Verbs that Burn spots, and remove a status from wherever it is."""

from collections.abc import Sequence
from typing import Literal

from rules.core.effects import lasting, memory
from rules.core.effects.players import PLAYERS, owner_words, seats
from rules.core.effects.selectors import Group, Pieces
from rules.core.effects.terms import TargetedStep
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import Option
from rules.core.text.voice import THAT, Voice
from rules.vcard.effects.verbs.in_play import MayEnd, report, vt_words, vts_of
from rules.vcard.mechanics import statuses, triggers
from rules.vcard.model.names import spot_name
from rules.vcard.model.state import ACTIVE, SPOTS, VT, Fx, Piece


def _may_burn(fx: Fx, seat: int, spot: int) -> bool:
    match, vt = fx.match, fx.match.state.sides[seat].spots[spot]
    if source := lasting.forbidder(match, "be_burned", ~seat, *([vt.uid] if vt else []), cause=fx):
        match.say_stopped(source, "the Burn")
        return False
    return bool(lasting.unprevented(match, ("burns",), PLAYERS[seat], 1, fx))


def _spot_option(fx: Fx, seat: int, spot: int) -> Option:
    return Option("spot" if seat == fx.seat else "enemy_spot", ref=spot)


def _burn_options(fx: Fx, seat: int) -> list[Option]:
    verb = "own_burn" if seat == fx.seat else "enemy_burn"
    return [Option(verb, ref=spot) for spot in fx.match.state.sides[seat].burned]


class _Burning(MayEnd, TargetedStep):
    def _burn(self, fx: Fx, seat: int, spot: int) -> None:
        if not _may_burn(fx, seat, spot):
            return
        fx.match.state.sides[seat].burned += (spot,)
        fx.match.say(f"{PLAYER[seat]}'s {spot_name(spot)} spot is Burned.")
        self._end_later(fx, ~seat, spot, f"have Burn on {spot_name(spot)}")
        triggers.emit_for(fx.match, "burn", seat, cause=fx.origin.seat)


class Burn(_Burning):
    """A status on an enemy spot: −2 PL for whoever stands there."""

    written_as = "burn"
    example = '{ burn = "occupied" }'

    burn: Literal["any", "occupied", "empty", "active", "backstage"]
    """Which spots the player picks one from."""
    of: Literal["own", "enemy"] = "enemy"
    """Whose spot."""

    def candidates(self, fx: Fx) -> list[int]:
        side = fx.match.state.sides[seats(fx, self.of)[0]]
        return [
            spot
            for spot in SPOTS
            if spot not in side.burned
            and self.burn
            in (
                "any",
                "occupied" if side.spots[spot] else "empty",
                "active" if spot == ACTIVE else "backstage",
            )
        ]

    def run(self, fx: Fx) -> None:
        (seat,) = seats(fx, self.of)
        for pick in fx.ask(_spot_option(fx, seat, spot) for spot in self.candidates(fx)):
            self._burn(fx, seat, pick.ref)

    def words(self, voice: Voice) -> str:
        state = f"{self.burn} " * (self.burn in ("occupied", "empty"))
        place = "Backstage " * (self.burn == "backstage")
        if self.burn == "active":
            spot = f"{'the enemy' if self.of == 'enemy' else voice.your} Active spot"
        elif self.of == "enemy":
            spot = f"an {state}enemy {place}spot"
        else:
            spot = f"one of {voice.your} {state}{place}spots"
        return self._for_so_long(f"{voice.does('Burn')} {spot}", voice)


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
        whose = vt_words(self.burn_spot_of, voice.naming_sides(), "burn_spot_of")
        return self._for_so_long(f"{voice.does('Burn')} the spot of {whose}", voice)


class MoveBurn(TargetedStep):
    """A Burn goes to another spot on its side. If it was to end, it still does."""

    example = '{ move_burn = "enemy" }'
    move_burn: Literal["own", "enemy"]
    """On whose side."""

    def candidates(self, fx: Fx) -> list[int]:
        burned = fx.match.state.sides[seats(fx, self.move_burn)[0]].burned
        return [spot for spot in SPOTS if burned and spot not in burned]

    def run(self, fx: Fx) -> None:
        state, (seat,) = fx.match.state, seats(fx, self.move_burn)
        if not (free := self.candidates(fx)):
            return
        (old,) = fx.ask(_burn_options(fx, seat))
        (new,) = fx.ask((_spot_option(fx, seat, spot) for spot in free), "Move the Burn to which spot?")
        if _may_burn(fx, seat, new.ref):
            side, ending = state.sides[seat], (lasting.ENDS + "burn", ~seat, old.ref)
            side.burned = tuple(new.ref if spot == old.ref else spot for spot in side.burned)
            moved = {"amount": new.ref, "words": f"have Burn on {spot_name(new.ref)}"}
            state.lasting = tuple(
                each._replace(**moved) if each[:3] == ending else each  # type: ignore[arg-type]
                for each in state.lasting
            )
            fx.match.say(f"{PLAYER[seat]}'s Burn moves from {spot_name(old.ref)} to {spot_name(new.ref)}.")

    def words(self, voice: Voice) -> str:
        return (
            f"{voice.does('move')} a Burn on {owner_words(voice, self.move_burn)} side to another spot there"
        )


class Cleanse(TargetedStep):
    """Remove statuses from cards or spots. Later steps call how many were removed "that"."""

    example = '"cleanse"'
    cleanse: Literal[True, "all", "burn", "all_burn"]
    """Just its name for one of the player's choice, or "all". "burn" and "all_burn" are for Burns only."""
    of: Literal["own", "enemy", "any"] = "any"
    """On whose side."""
    at: Group | None = None
    """Only from these VTs and their spots."""

    def candidates(self, fx: Fx) -> list[Option]:
        options, vts = [], vts_of(self.at, fx) if self.at else []
        for seat in seats(fx, self.of):
            own = [vt for vt in vts if vt.seat == seat]
            pieces: Sequence[Piece] = own if self.at else fx.match.state.sides[seat].pieces()
            for piece in pieces if self.cleanse in (True, "all") else ():
                options += [
                    Option("status", name, piece.uid) for name in statuses.statuses_of(fx.match, piece)
                ]
            spots = [vt.spot for vt in own] if self.at else SPOTS
            options += [each for each in _burn_options(fx, seat) if each.ref in spots]
        return options

    def run(self, fx: Fx) -> None:
        options, removed = self.candidates(fx), 0
        for pick in options if self.cleanse in ("all", "all_burn") else fx.ask(options):
            if pick.verb != "status":
                statuses.remove_burn(fx.match, fx.seat ^ (pick.verb == "enemy_burn"), pick.ref)
                removed += 1
            elif (piece := fx.match.state.piece(pick.ref)) and statuses.reaches(fx, piece):
                report(fx, [piece], f"loses its {pick.card}", "")
                statuses.remove_status(fx.match, piece, pick.card)
                kind = pick.card if pick.card in fx.match.pool.marks else pick.card.lower()
                self.vocabulary.emit(fx, "lose_status", piece, amount=1, kind=kind)
                removed += 1
        memory.remember_amount(fx, removed)

    def leaves(self, voice: Voice) -> Voice:
        return voice.naming(THAT)

    def words(self, voice: Voice) -> str:
        what = {
            True: "a status effect",
            "all": "every status effect",
            "burn": "a Burn",
            "all_burn": "every Burn",
        }[self.cleanse]
        where = "" if self.of == "any" else f" from {owner_words(voice, self.of)} side"
        if self.at:
            if where:
                voice.refuse("give of or at, not both")
            where = f" at the spot of {vt_words(self.at, voice, 'at')}"
        return f"{voice.does('remove')} {what}{where}"


TERMS = (Burn, BurnSpotOf, MoveBurn, Cleanse)
