"""Verbs that move pieces about the board, and the moves of cards that are VCard's own."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.core.effects import lasting
from rules.core.effects.amounts import Positive
from rules.core.effects.selectors import Pieces, Selector, ask_pieces
from rules.core.effects.terms import Parsed, Step, TargetedStep
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import Option
from rules.core.text.voice import IT, Voice
from rules.vcard.effects.verbs.in_play import second_words, vt_words, vts_of
from rules.vcard.effects.vocabulary.selecting import host_words
from rules.vcard.mechanics import board, stats, statuses, triggers
from rules.vcard.model.names import name_for, name_of, spot_name
from rules.vcard.model.state import BACKSTAGE, VT, Ally, Fx, Other, Piece


def _movable(fx: Fx, vts: list[Piece]) -> list[VT]:
    return statuses.open_to(fx, vts, "move", "moving")


class Swap(Step):
    """Two VTs of one side trade spots."""

    example = '{ swap = "this", with = { vts = "own", spot = "active" } }'

    swap: Annotated[Any, Parsed("pieces or true")]
    """Just its name, for any two of the player's. Or a selector: of two, or of one if there is `with`."""
    other: Pieces | None = Field(default=None, alias="with")
    """The second VT."""

    @cached_property
    def _first(self) -> Selector:
        two: Selector = (
            self.vocabulary.language.read("pieces", {"vts": "own", "pick": 2})
            if self.swap is True
            else self.swap
        )
        return two

    def _partners(self, fx: Fx, vt: VT, among: list[VT]) -> Iterator[VT]:
        for each in among:
            alike = each.seat == vt.seat and each is not vt
            if alike and not lasting.forbidder(fx.match, "swap", each.uid, vt.uid, cause=fx):
                yield each

    def _able(self, fx: Fx) -> Iterator[VT]:
        firsts = vts_of(self._first, fx)
        seconds = vts_of(self.other, fx) if self.other else firsts
        return (vt for vt in firsts if any(self._partners(fx, vt, seconds)))

    def run(self, fx: Fx) -> None:
        if not (able := list(self._able(fx))):
            return
        before = fx.copy()
        vts = self._first.choose(fx, able)
        if self.other and vts:
            seconds = vts_of(self.other, before if self.other.is_bare("it") else fx)
            vts = vts[:1] + self.other.choose(fx, list(self._partners(fx, vts[0], seconds)))[:1]
            fx.bind(IT, [vt.uid for vt in vts])
        if len(vts) == 2 and vts[0].seat == vts[1].seat and len(_movable(fx, vts)) == 2:
            first, second = vts
            names = " and ".join([name_for(fx.match, vt, fx.seat) for vt in vts])
            fx.match.say(f"{names} swap spots.")
            board.move(fx.match, (first, second.spot), (second, first.spot), cause=fx.origin.seat)
            for vt in vts:
                triggers.emit(fx.match, "swapped", vt, cause=fx.origin.seat)
            seat = fx.origin.seat
            triggers.emit_for(fx.match, "swap", seat, kind="own" if first.seat == seat else "other")

    def possible(self, fx: Fx) -> bool:
        return any(self._able(fx))

    def leaves(self, voice: Voice) -> Voice:
        return self.vocabulary.language.read("pieces", {"vts": "own", "pick": 2}).leaves(voice)  # type: ignore[no-any-return]

    def words(self, voice: Voice) -> str:
        first = self._first
        if self.other:
            if not all(each.definite or each.count == 1 for each in (first, self.other)):
                voice.refuse("with with, each selector must be of one VT")
            second = second_words(first, self.other, voice.naming_sides())
            return f"{voice.does('Swap')} {vt_words(first, voice.naming_sides(), 'swap')} with {second}"
        if first.pick != 2 or first.whose == "any":
            voice.refuse("a swap needs two VTs of one side: give pick = 2, or with")
        return f"{voice.does('Swap')} {vt_words(first, voice.naming_sides(), 'swap')}"


class Move(Step):
    """A VT goes to an empty spot on its side."""

    example = '{ move = { vts = "own", pick = 1 } }'

    move: Pieces
    """Which VT."""

    def _empty(self, fx: Fx, vt: VT) -> list[Option]:
        verb, spots = "spot" if vt.seat == fx.seat else "enemy_spot", fx.match.state.sides[vt.seat].spots
        return [Option(verb, ref=spot) for spot in BACKSTAGE if spots[spot] is None]

    def run(self, fx: Fx) -> None:
        for vt in [piece for piece in self.move.choose(fx) if isinstance(piece, VT)][:1]:
            name = name_for(fx.match, vt, fx.seat)
            for pick in fx.ask(self._empty(fx, vt), f"Move {name} to an empty spot."):
                if _movable(fx, [vt]):
                    fx.match.say(f"{name} moves to {spot_name(pick.ref)}.")
                    board.move(fx.match, (vt, pick.ref), cause=fx.origin.seat)

    def possible(self, fx: Fx) -> bool:
        return any(self._empty(fx, vt) for vt in vts_of(self.move, fx))

    def words(self, voice: Voice) -> str:
        if not (self.move.definite or self.move.count == 1):
            voice.refuse("one VT moves at a time: give pick = 1, or use for_each")
        return f"{voice.does('move')} {vt_words(self.move, voice.naming_sides(), 'move')} to an empty spot"


class Devolve(TargetedStep):
    """Take a VT's top evolution off it."""

    example = '{ devolve = { vts = "enemy", pick = 1 }, to = "hand" }'

    devolve: Pieces
    """Which VTs."""
    to: Literal["deck", "hand", "discard"] = "deck"
    """Where the card goes. The deck is shuffled."""

    def candidates(self, fx: Fx) -> list[Piece]:
        return [vt for vt in vts_of(self.devolve, fx) if vt.evolutions]

    def run(self, fx: Fx) -> None:
        match = fx.match
        told = {"deck": "is shuffled into the deck", "hand": "returns to hand", "discard": "is discarded"}
        for vt in statuses.open_to(fx, self.devolve.choose(fx, self.candidates(fx)), "devolve", "devolving"):
            if not vt.evolutions:  # The effect was redirected to it.
                continue
            match.say(f"{PLAYER[vt.seat]}'s {match.cards[vt.top].title} {told[self.to]}.")
            card = board.devolve(match, vt, fx.origin.seat)
            self.vocabulary.places[self.to].put(match, vt.seat, 0, [card], True)

    def words(self, voice: Voice) -> str:
        verb, where = {
            "deck": ("shuffle", " into its owner's deck"),
            "hand": ("return", " to its owner's hand"),
        }.get(self.to, ("discard", ""))
        return f"{voice.does(verb)} the top card of {vt_words(self.devolve, voice, 'devolve')}{where}"


class MoveAlly(TargetedStep):
    """An Ally, or any other card that is on a VT, goes to another VT on its own side."""

    example = '{ move_ally = "own" }'

    move_ally: Annotated[Any, Parsed("side or pieces")]
    """Whose Ally, "own" or "enemy", or a selector of one."""
    to: Pieces | None = None
    """The VT that it goes to, if not any."""

    def _new_hosts(self, fx: Fx, ally: Ally | Other) -> list[VT]:
        vts = vts_of(self.to, fx) if self.to else fx.match.state.sides[ally.seat].vts
        return [vt for vt in vts if board.can_take(fx.match, vt, ally)]

    def candidates(self, fx: Fx) -> list[Ally | Other]:
        attached = (each for each in self.move_ally.matches(fx) if isinstance(each, Ally | Other))
        return [each for each in attached if self._new_hosts(fx, each)]

    def run(self, fx: Fx) -> None:
        match, before = fx.match, fx.copy()
        for ally in self.move_ally.choose(fx, self.candidates(fx))[:1]:
            prompt = f"Move {name_of(match, ally)} to which VT?"
            (host,) = ask_pieces(self.vocabulary, fx, self._new_hosts(before, ally), 1, prompt)
            if statuses.reaches(fx, ally):
                match.say(f"{name_for(match, ally, fx.origin.seat)} moves to {name_of(match, host)}.")
                board.reattach(match, ally, host, fx.origin.seat)

    def leaves(self, voice: Voice) -> Voice:
        return self.move_ally.leaves(voice)  # type: ignore[no-any-return]

    def words(self, voice: Voice) -> str:
        ally = self.move_ally
        ally.must_be(frozenset({"ally", "other"}), voice, "move_ally")
        if not (ally.definite or ally.count == 1) or (
            self.to and not (self.to.definite or self.to.pick == 1)
        ):
            voice.refuse("one Ally moves to one VT at a time: give pick = 1, or use for_each")
        to = vt_words(self.to, voice.naming_sides(), "to") if self.to else "another VT on its side"
        return f"{voice.does('move')} {ally.words(voice.naming_sides())} to {to}"


class RecoverAlly(Step):
    """Attach an Ally from the discard pile to one of the player's VTs. This is not playing it."""

    example = '{ recover_ally = { vts = "own", pick = 1 } }'

    recover_ally: Pieces
    """The VT that it goes on."""

    def means(self) -> Any:
        return {"put_into_play": {"in": "discard", "type": "Ally", "pick": 1}, "onto": self.recover_ally}


class Recycle(Step):
    """Shuffle the top of the discard pile into the deck."""

    example = "{ recycle = 2 }"

    recycle: Positive
    """How many cards."""

    def means(self) -> Any:
        return {"send": {"in": "discard", "top": self.recycle}, "to": "deck"}


class Fuel(TargetedStep):
    """A cost: discard an Ally from this VT."""

    example = '"fuel"'

    fuel: Literal[True]
    """Written as just its name."""

    def candidates(self, fx: Fx) -> list[Ally]:
        vt = fx.match.state.vt(fx.origin.piece, fx.seat)
        return stats.allies_of(fx.match, vt) if vt else []

    def run(self, fx: Fx) -> None:
        for ally in ask_pieces(
            self.vocabulary, fx, self.candidates(fx), 1, "Discard an Ally from it as Fuel."
        ):
            fx.match.say(f"{name_of(fx.match, ally)} is discarded as Fuel.")
            board.discard_piece(fx.match, ally, fx.origin.seat)
            triggers.emit(fx.match, "become_fuel", ally)
            if host := fx.match.state.vt(ally.host):
                triggers.emit(fx.match, "fuel", host)

    def words(self, voice: Voice) -> str:
        return f"Fuel ({voice.does('discard')} an Ally from {host_words(voice)})"


TERMS = (Swap, Move, Devolve, MoveAlly, RecoverAlly, Recycle, Fuel)
