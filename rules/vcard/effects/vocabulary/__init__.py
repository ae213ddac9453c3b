"""What VCard tells the effect language about itself."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.core.effects import lasting
from rules.core.effects.filters import article
from rules.core.effects.patterns import EventPattern
from rules.core.effects.players import PLAYERS
from rules.core.effects.selectors import Selector, ask_pieces
from rules.core.effects.vocabulary import CARDS, Mark, Place, Vocabulary, Zone
from rules.core.engine.questions import Option
from rules.core.engine.state import GameEvent, Held, Thing, with_item
from rules.core.text.voice import Voice
from rules.core.text.wording import listed
from rules.vcard.effects.vocabulary import announcing, events, rule_changes, selecting
from rules.vcard.effects.vocabulary import zones as places
from rules.vcard.mechanics import board, statuses, triggers, zones
from rules.vcard.model import options
from rules.vcard.model.cards import BASIC_LEVEL, Type, VCard
from rules.vcard.model.names import name_for, name_of, spot_name
from rules.vcard.model.state import VT, Fx, Piece, VCardMatch
from rules.vcard.turn import actions

_SENT = {
    "hand": "returns to hand",
    "deck": "is shuffled into the deck",
    "deck_top": "goes on top of the deck",
    "deck_bottom": "goes to the bottom of the deck",
    "discard": "is discarded",
    "removed": "is removed from the game",
}


class VCardVocabulary(Vocabulary):
    heads, bare, properties = selecting.HEADS, selecting.BARE, selecting.PROPERTIES
    zones, discards, quantities, told = places.ZONES, places.DISCARD, places.QUANTITIES, places.TOLD
    places = places.PLACES
    moments = events.MOMENTS
    events = events.EVENTS
    stats, traits, marks = rule_changes.STATS, rule_changes.TRAITS, rule_changes.MARKS
    actions, harms, ignorable = rule_changes.ACTIONS, rule_changes.HARMS, rule_changes.IGNORABLE
    subjects = {  # noqa: RUF012
        "this": "This card, or its VT. For a player's event, the player.",
        "own": "The player, or any of their cards.",
        "another": "Any other of the player's cards.",
        "enemy": "The opponent, or any of their cards.",
        "any": "Either player, or any card.",
    }
    own = "own"
    piece_kinds = movable = selecting.PIECES
    every_step_sets_it = True
    draw_words = ("draw", CARDS)
    put_into_play = ("put", "into play", "into play on {}")
    type_names = (*(kind.value.lower() for kind in Type), "support")
    discard_place = "discard"
    bearer = Voice(this="this card", host="this VT")

    def option(self, piece: Piece) -> Option:
        return options.piece_option(piece)

    def distinct(self, match: VCardMatch, pieces: list[Piece]) -> list[Piece]:
        return options.distinct(pieces, match.state.lasting)

    def names(self, match: VCardMatch, pieces: Sequence[Piece], actor: int) -> str:
        return listed([name_for(match, piece, actor) for piece in pieces])

    def touches(self, fx: Fx, piece: Piece) -> bool:
        return statuses.reaches(fx, piece)

    def announce(
        self, fx: Fx, selector: Selector, among: list[Piece] | None, choose: Callable[[], list[Piece]]
    ) -> list[Piece]:
        return announcing.announce(fx, selector, among, choose)

    def emit(self, fx: Fx, name: str, subject: Thing, *, amount: int = 0, kind: str = "") -> None:
        if isinstance(subject, VT):
            triggers.emit(fx.match, name, subject, amount=amount, kind=kind, cause=fx.origin.seat)

    def concerns(self, by: str, fx: Fx, event: GameEvent) -> bool:
        if by == "any" or (event.seat != fx.seat):
            return by in ("any", "enemy")
        piece = self.events[event.name].piece
        if by in ("own", "enemy") or piece is None:
            return by != "enemy"
        itself = fx.origin.piece
        if piece is selecting.VTS and (vt := fx.match.state.vt(itself, fx.seat)):
            itself = vt.uid
        return (event.uid == itself) == (by == "this")

    def subject_words(self, pattern: EventPattern, voice: Voice) -> str:
        match pattern.whose:
            case "this":
                is_vts = pattern.event.piece is selecting.VTS
                return pattern.provided(voice, selecting.host_words(voice) if is_vts else voice.this)
            case "own" | "another":
                which = "one" if pattern.whose == "own" else "another"
                return f"{which} of your {pattern.noun(voice, plural=True)}"
            case "enemy":
                return article(pattern.noun(voice, whose="enemy"))
        return f"any {pattern.noun(voice)}"

    def allowed_change(self, fx: Fx, piece: VT, stat: str, amount: int) -> int:
        return statuses.allowed_change(fx.match, piece, amount, fx) if stat == "pl" else amount

    def changed(self, fx: Fx, piece: VT, stat: str, amount: int) -> None:
        if stat == "pl":
            statuses.pl_changed(fx.match, piece, amount, fx)

    def may_be_marked(self, fx: Fx, thing: Any, mark: Mark) -> bool:
        return thing.uid < 0 or not mark.is_status or statuses.may_gain(fx, thing, mark.name)

    def draw(self, fx: Fx, count: int) -> list[str]:
        return zones.draw(fx.match, fx.seat, count, fx)

    def open(self, fx: Fx, zone: Zone, seat: int, count: int) -> None:
        if count or seat != fx.seat:
            fx.match.mark_irreversible()
        else:
            fx.match.mark_revealed(seat)
        zones.refill_deck(fx.match, seat, count or 1, fx.origin.serial)

    def searched(self, fx: Fx, seat: int) -> None:
        triggers.emit_for(fx.match, "search", fx.seat, kind="own" if seat == fx.seat else "other")

    def saw(self, fx: Fx, cards: Sequence[Held], seats: Sequence[int]) -> None:
        for owner, side in enumerate(fx.match.state.sides):
            count = sum(card.seat == owner and card.zone == "deck" for card in cards)
            for seat in seats:
                side.known_top = with_item(side.known_top, seat, max(side.known_top[seat], count))

    def took(self, fx: Fx, card: Held, *, picked: bool) -> None:
        side = fx.match.state.sides[card.seat]
        if card.zone == "hand":
            zones.left_hand(fx.match, card.seat, card.top)
        elif card.zone == "deck" and side.known_top != (0, 0):
            # Whoever did not choose cannot tell which of the cards that they knew has gone.
            side.known_top = tuple(
                0 if picked and seat != fx.seat else max(0, known - 1)
                for seat, known in enumerate(side.known_top)
            )

    def shuffle_deck(self, match: VCardMatch, seat: int) -> None:
        zones.shuffle_deck(match, match.state.sides[seat])

    def may_move(self, fx: Fx, cards: list[Held], place: Place) -> list[Held]:
        if not cards or (cards[0].zone, place.name) != ("hand", "discard"):
            return cards
        return cards[: lasting.unprevented(fx.match, ("discards",), PLAYERS[cards[0].seat], len(cards), fx)]

    def moved(self, fx: Fx, cards: Sequence[Held], arrived: Sequence[Held]) -> None:
        source, to = cards[0].zone, arrived[0].zone
        if source == "hand" and to == "deck":
            zones.left_hand_unseen(fx.match, cards[0].seat)
        name = {"discard": "recover", "hand": "discard", "deck": "mill"}.get(source)
        if name and (source == "discard") != (to == "discard"):
            for card in arrived:
                triggers.emit_for(fx.match, name, card.seat, card=card.top, cause=fx.origin.seat)

    def send_piece(self, fx: Fx, piece: Piece, place: Place, pile: int) -> list[Held]:
        match, shown = fx.match, piece.shown or bool(place.zone.public)
        if not statuses.reaches(fx, piece) or statuses.is_stopped(match, "leave", piece, fx, "leaving play"):
            return []
        if not lasting.unprevented(match, ("removal",), piece, 1, fx):
            return []
        match.say(f"{name_for(match, piece, fx.origin.seat)} {_SENT[place.name]}.")
        cards = board.remove_piece(match, piece, place.zone.name, fx.origin.seat)
        place.put(match, piece.seat, 0, cards, shown)
        if isinstance(piece, VT):
            if piece.face_down:
                match.mark_irreversible()
            board.fill_active(match, piece.seat)
            triggers.release(match, triggers.FOOD_GONE, piece.uid)
        return [Held(card, piece.seat, place.zone.name, shown=shown) for card in cards]

    def locate_source(self, fx: Fx) -> list[Held]:
        origin, event = fx.origin, fx.origin.event
        if event and (event.name, event.uid) == ("leave", origin.piece) and event.kind != "discard":
            return []
        discarded = origin.card in fx.match.state.sides[origin.seat].discard
        return [Held(origin.card, origin.seat, "discard")] * discarded

    def _hosts(self, fx: Fx, card: VCard, onto: Selector | None) -> list[VT]:
        """The VTs that an Ally, an evolution or a card of the set's own type could go on."""
        match, vts = fx.match, fx.match.state.sides[fx.seat].vts
        if card.attaches:
            vts = board.hosts(match, fx.seat, card)
        elif card.level:
            vts = [vt for vt in vts if not vt.face_down and board.can_evolve(match.state, vt, card)]
        else:
            return []
        return [vt for vt in onto.matches(fx) if vt in vts] if onto else vts

    def can_enter(self, fx: Fx, card: Held, onto: Selector | None) -> bool:
        printed = fx.match.cards[card.top]
        if onto is None and printed.level == BASIC_LEVEL:
            return not all(fx.match.state.sides[fx.seat].spots)
        alone = printed.type is Type.MASCOT or (printed.rules is not None and printed.rules.sits != "vt")
        if alone and printed.rules and board.is_full(fx.match, fx.seat, printed):
            return False
        return (alone and onto is None) or bool(self._hosts(fx, printed, onto))

    def enter(self, fx: Fx, card: Held, onto: Selector | None, take: Callable[[], None]) -> int:
        """This is not playing it, so its Snap does not happen."""
        match, printed, side = fx.match, fx.match.cards[card.top], fx.match.state.sides[fx.seat]
        spot = actions.ask_spot(match, fx.seat, printed) if printed.level == BASIC_LEVEL else None
        hosts, prompt = self._hosts(fx, printed, onto), f"Put {printed.title} on which VT?"
        if hosts and onto and onto.random is not None:
            hosts = onto.choose(fx, hosts)
        host = next(iter(ask_pieces(self, fx, hosts, 1, prompt)), None) if hosts else None
        take()
        where = f" on {name_of(match, host)}" if host else "" if spot is None else f" in {spot_name(spot)}"
        match.say(f"{printed.title} comes into play from the {self.zones[card.zone].words}{where}.")
        piece: Piece
        if spot is not None:
            piece = board.place(match, fx.seat, printed.id, spot)
        elif host and printed.level:
            board.evolve(match, piece := host, printed.id)
            triggers.emit(match, "evolve", host)
        elif printed.rules:
            piece = board.add_other(match, fx.seat, printed, host.uid if host else 0)
        elif host:
            piece = board.attach(match, host, printed.id)
        else:
            if side.mascot:
                match.say(f"{name_of(match, side.mascot)} is replaced.")
            piece = board.add_mascot(match, fx.seat, printed.id)
        return piece.uid


VOCABULARY = VCardVocabulary()
