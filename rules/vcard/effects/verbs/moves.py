"""Verbs that move pieces about the board, or off it."""

from typing import Literal

from rules.core.effects.language import Step, TargetedStep
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import Option
from rules.core.text.wording import Voice
from rules.vcard.effects.conditions import side_of
from rules.vcard.effects.selectors import Selector, reaches, seats, touched_vts
from rules.vcard.mechanics import board, stats, triggers, zones
from rules.vcard.model.cards import Type
from rules.vcard.model.names import name_for, name_of, spot_name
from rules.vcard.model.options import distinct, piece_option
from rules.vcard.model.state import BACKSTAGE, NEVER, VT, Ally, Due, Fx, Piece

_TWO_OWN_VTS = Selector(vts="own", pick=2)


class Swap(Step):
    """Two of the player's VTs trade spots."""

    swap: Literal[True]
    """Written as just its name."""

    def run(self, fx: Fx) -> None:
        if self.possible(fx):
            first, second = (vt for vt in _TWO_OWN_VTS.choose(fx) if isinstance(vt, VT))
            names = " and ".join([name_for(fx.match, vt, fx.seat) for vt in (first, second)])
            fx.match.say(f"{names} swap spots.")
            board.move(fx.match, (first, second.spot), (second, first.spot))

    def possible(self, fx: Fx) -> bool:
        return len(side_of(fx).vts) > 1

    def words(self, voice: Voice) -> str:
        return f"{voice.does('Swap')} two of {voice.your} VTs"


class Move(Step):
    """One of the player's VTs goes to an empty spot."""

    move: Selector
    """Which VT."""

    def _empty(self, fx: Fx) -> list[Option]:
        return [Option("spot", ref=spot) for spot in BACKSTAGE if side_of(fx).spots[spot] is None]

    def run(self, fx: Fx) -> None:
        own = [piece for piece in self.move.choose(fx) if isinstance(piece, VT) and piece.seat == fx.seat]
        for vt in own[:1]:
            for pick in fx.ask(self._empty(fx), f"Move {name_of(fx.match, vt)} to an empty spot."):
                fx.match.say(f"{name_of(fx.match, vt)} moves to {spot_name(pick.ref)}.")
                board.move(fx.match, (vt, pick.ref))

    def possible(self, fx: Fx) -> bool:
        return bool(self.move.matches(fx) and self._empty(fx))

    def words(self, voice: Voice) -> str:
        return f"{voice.does('move')} {self.move.words(voice)} to an empty spot"


class Send(Step):
    """Take pieces off the board, to their owner's hand, deck or discard pile."""

    send: Selector
    """Which pieces."""
    to: Literal["hand", "deck", "deck_top", "discard"]
    """Where. "deck" shuffles them in."""

    def run(self, fx: Fx) -> None:
        match = fx.match
        for piece in self.send.choose(fx):
            if match.state.piece(piece.uid) is None or not reaches(fx, piece):
                continue
            match.say(f"{name_for(match, piece, fx.origin.seat)} {_SENT[self.to]}.")
            self._put_away(fx, piece)
            if isinstance(piece, VT):
                if piece.face_down:
                    match.mark_irreversible()
                board.fill_active(match, piece.seat)
                triggers.release(match, Due.FOOD_GONE, piece.uid)

    def _put_away(self, fx: Fx, piece: Piece) -> None:
        side, cards = fx.match.state.sides[piece.seat], board.remove_piece(fx.match, piece)
        match self.to:
            case "hand":
                side.hand += cards
                fx.match.end_pass_ahead(piece.seat)
            case "deck":
                zones.shuffle_in(fx.match, side, cards)
            case "deck_top":
                zones.put_on_top(side, cards)
            case "discard":
                side.discard += cards

    def possible(self, fx: Fx) -> bool:
        return bool(self.send.matches(fx))

    def words(self, voice: Voice) -> str:
        what = self.send.words(voice)
        owner = voice.your if self.send.whose in ("own", "this") else "its owner's"
        return {
            "hand": f"{voice.does('return')} {what} to {owner} hand",
            "deck": f"{voice.does('shuffle')} {what} into {owner} deck",
            "deck_top": f"{voice.does('put')} {what} on top of {owner} deck",
            "discard": f"{voice.does('discard')} {what}",
        }[self.to]


_SENT = {
    "hand": "returns to hand",
    "deck": "is shuffled into the deck",
    "deck_top": "goes on top of the deck",
    "discard": "is discarded",
}


class Devolve(TargetedStep):
    """Shuffle a VT's top evolution into its owner's deck."""

    devolve: Selector
    """Which VTs."""

    def candidates(self, fx: Fx) -> list[Piece]:
        return [vt for vt in self.devolve.matches(fx) if isinstance(vt, VT) and vt.evolutions]

    def run(self, fx: Fx) -> None:
        match = fx.match
        for vt in touched_vts(fx, self.devolve.choose(fx, self.candidates(fx))):
            match.say(f"{PLAYER[vt.seat]}'s {match.cards[vt.top].title} is shuffled into the deck.")
            zones.shuffle_in(match, match.state.sides[vt.seat], [vt.top])
            vt.evolutions, vt.evolved_on = vt.evolutions[:-1], NEVER

    def words(self, voice: Voice) -> str:
        return f"{voice.does('shuffle')} the top card of {self.devolve.words(voice)} into its owner's deck"


class MoveAlly(TargetedStep):
    """An Ally goes to another VT on its own side."""

    move_ally: Literal["own", "enemy"]
    """Whose Ally."""

    def _new_hosts(self, fx: Fx, ally: Ally) -> list[VT]:
        return [
            vt for vt in board.hosts(fx.match, ally.seat, fx.match.cards[ally.card]) if vt.uid != ally.host
        ]

    def candidates(self, fx: Fx) -> dict[Option, Ally]:
        (seat,) = seats(fx, self.move_ally)
        allies = distinct(fx.match.state.sides[seat].allies)
        return {piece_option(ally): ally for ally in allies if self._new_hosts(fx, ally)}

    def run(self, fx: Fx) -> None:
        match, movable = fx.match, self.candidates(fx)
        for pick in fx.ask(movable):
            ally = movable[pick]
            hosts = {piece_option(vt): vt for vt in self._new_hosts(fx, ally)}
            (host,) = fx.ask(hosts, f"Move {name_of(match, ally)} to which VT?")
            ally.host = host.ref
            match.say(f"{name_for(match, ally, fx.origin.seat)} moves to {name_of(match, hosts[host])}.")

    def words(self, voice: Voice) -> str:
        if self.move_ally == "enemy":
            return f"{voice.does('move')} an enemy Ally to another enemy VT"
        return f"{voice.does('move')} one of {voice.your} Allies to another of {voice.your} VTs"


class RecoverAlly(TargetedStep):
    """Attach an Ally from the discard pile to one of the player's VTs. This is not playing it."""

    recover_ally: Selector
    """The VT that it goes on."""

    def _hosts(self, fx: Fx, card: str) -> list[Piece]:
        able = board.hosts(fx.match, fx.seat, fx.match.cards[card])
        return [vt for vt in self.recover_ally.matches(fx) if vt in able]

    def candidates(self, fx: Fx) -> list[Option]:
        return [
            Option("card", card)
            for card in sorted(set(side_of(fx).discard))
            if fx.match.cards[card].type is Type.ALLY and self._hosts(fx, card)
        ]

    def run(self, fx: Fx) -> None:
        match = fx.match
        for pick in fx.ask(self.candidates(fx)):
            name = match.cards[pick.card].name
            hosts = self.recover_ally.choose(fx, self._hosts(fx, pick.card), f"Attach {name} to which VT?")
            for host in hosts[:1]:
                assert isinstance(host, VT)
                side_of(fx).discard.remove(pick.card)
                board.attach(match, host, pick.card)
                match.say(f"{name} comes back from the discard pile, on {name_of(match, host)}.")

    def words(self, voice: Voice) -> str:
        host = self.recover_ally.words(voice)
        return f"{voice.does('attach')} an Ally from {voice.your} discard pile to {host}"


class Fuel(TargetedStep):
    """A cost: discard an Ally from this VT."""

    fuel: Literal[True]
    """Written as just its name."""

    def candidates(self, fx: Fx) -> dict[Option, Ally]:
        vt = fx.match.state.vt(fx.origin.piece, fx.seat)
        return {piece_option(ally): ally for ally in distinct(stats.allies_of(fx.match, vt))} if vt else {}

    def run(self, fx: Fx) -> None:
        allies = self.candidates(fx)
        for pick in fx.ask(allies, "Discard an Ally from it as Fuel."):
            fx.match.say(f"{name_of(fx.match, allies[pick])} is discarded as Fuel.")
            board.discard_piece(fx.match, allies[pick])

    def words(self, voice: Voice) -> str:
        return f"Fuel ({voice.does('discard')} an Ally from {voice.this})"


TERMS = (Swap, Move, Send, Devolve, MoveAlly, RecoverAlly, Fuel)
