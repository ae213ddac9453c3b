"""What PROJECT:WAIFUR tells the effect language about itself."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.core.effects import lasting, memory
from rules.core.effects.filters import article
from rules.core.effects.patterns import EventPattern
from rules.core.effects.properties import Property
from rules.core.effects.selectors import Selector, ask_pieces
from rules.core.effects.vocabulary import CARD, Noun, Place, Vocabulary, Zone
from rules.core.engine import chance
from rules.core.engine.questions import Option
from rules.core.engine.state import GameEvent, Held, Thing
from rules.core.text.voice import Voice
from rules.waifur.effects.vocabulary import rule_changes, selecting
from rules.waifur.effects.vocabulary import zones as places
from rules.waifur.mechanics import board, stats, triggers, zones
from rules.waifur.model.events import EVENTS, OF_ATTACKERS, PROGRAMS, WAIFUR
from rules.waifur.model.names import name_for, name_of, names_for
from rules.waifur.model.state import HOME, NO_SLOT, SCORE_CARDS, Fx, Installed, Unit, Waifur, WaifurMatch
from rules.waifur.turn import installing, legality, resolving

THIS_WAIFUR = "this waifur"

_KINDS: dict[Noun | None, frozenset[str]] = {WAIFUR: selecting.A_WAIFUR, PROGRAMS: selecting.A_PROGRAM}
_KINDS_OF_IT = {
    **dict.fromkeys(("attack", "hit"), selecting.A_WAIFUR),
    **dict.fromkeys(("attacked", "was_hit", "destroyed"), selecting.A_PROGRAM),
    "link": selecting.UNITS,
}
"""For the events whose "it" is not of the same kind as their subject."""


class WaifurVocabulary(Vocabulary):
    heads, bare, properties = selecting.HEADS, selecting.BARE, selecting.PROPERTIES
    zones, discards, quantities, told = places.ZONES, places.COOLDOWN, places.QUANTITIES, places.TOLD
    places = places.PLACES
    events, moments = EVENTS, rule_changes.MOMENTS
    stats, traits, marks = rule_changes.STATS, rule_changes.TRAITS, rule_changes.MARKS
    actions, harms, ignorable = rule_changes.ACTIONS, rule_changes.HARMS, rule_changes.IGNORABLE
    subjects = {  # noqa: RUF012
        "this": "The card itself or, for another kind of card's event, its waifur or her programs.",
        "own": "Its waifur, or any program on her.",
        "ally": "The player, or any of their cards.",
        "another_ally": "Any other of the player's cards.",
        "enemy": "The opponent, or any of their cards.",
        "any": "Either player, or any card.",
    }
    own = "ally"
    piece_kinds = selecting.UNITS
    movable = selecting.A_PROGRAM
    every_step_sets_it = False
    draw_words = ("DRAW", Noun("", ""))
    put_into_play = ("INSTALL", "", "onto {}")
    type_names = selecting.TYPE_NAMES
    discard_place = "cooldown3"
    bearer = Voice(this="this card", host=THIS_WAIFUR, kinds=selecting.UNITS)

    def option(self, piece: Unit) -> Option:
        return board.unit_option(piece)

    def names(self, match: WaifurMatch, pieces: Sequence[Unit], actor: int) -> str:
        return names_for(match, pieces, actor)

    def touches(self, fx: Fx, piece: Unit) -> bool:
        return not lasting.is_immune(fx, piece)

    def emit(self, fx: Fx, name: str, subject: Thing, *, amount: int = 0, kind: str = "") -> None:
        if isinstance(subject, Unit):
            triggers.emit(fx.match, name, subject, amount=amount, kind=kind, cause=fx.origin.seat)

    def kinds_having(self, property_: Property, wanted: Any) -> frozenset[str]:
        if property_.name != "type":
            return selecting.ANY
        return frozenset({CARD, *("waifur" if each == "waifur" else "program" for each in wanted)})

    def kinds_of_event(self, pattern: EventPattern, voice: Voice) -> tuple[frozenset[str], frozenset[str]]:
        event = pattern.event
        kinds = _KINDS.get(event.piece) or (voice.kinds if pattern.whose == "this" else selecting.UNITS)
        kinds = pattern.what.narrowed(kinds) if pattern.what else kinds
        return kinds | {CARD}, _KINDS_OF_IT.get(event.name, kinds)

    def is_about(self, event: GameEvent, thing: Thing) -> bool:
        if isinstance(thing, Waifur) and event.name in OF_ATTACKERS:
            return event.slot == thing.slot
        return super().is_about(event, thing)

    def concerns(self, by: str, fx: Fx, event: GameEvent) -> bool:
        origin, (slot,) = fx.origin, fx.bound.get(HOME) or (NO_SLOT,)
        kind = Waifur if fx.match.cards[origin.card].hp else Installed
        source = fx.match.state.unit(origin.piece) or kind(origin.piece, fx.seat, slot, origin.card)
        return triggers.concerns(by, source, event)

    def subject_words(self, pattern: EventPattern, voice: Voice) -> str:
        by, piece, on_waifur = pattern.whose, pattern.event.piece, voice.this == THIS_WAIFUR
        if by in ("ally", "enemy"):
            return article(pattern.noun(voice, whose=by))
        if by == "any":
            return f"any {pattern.noun(voice)}"
        if by == "another_ally":
            elsewhere = piece is PROGRAMS and on_waifur
            return (
                f"an {pattern.noun(voice, whose='ally')} on another waifur"
                if elsewhere
                else f"another {pattern.noun(voice, whose='ally')}"
            )
        if piece is WAIFUR:
            return pattern.provided(voice, voice.host)
        if by == "this" and not (piece is PROGRAMS and on_waifur):
            return pattern.provided(voice, voice.this)
        return f"{article(pattern.noun(voice))} on {voice.host}"

    def changed(self, fx: Fx, piece: Unit, stat: str, amount: int) -> None:
        if stat in EVENTS["gain_stat"].kinds:
            self.emit(fx, "gain_stat" if amount > 0 else "lose_stat", piece, amount=abs(amount), kind=stat)

    def pile_words(self, match: WaifurMatch, card: Held) -> str:
        zone = self.zones[card.zone]
        if zone.pile_of:
            return f"{zone.words} under {name_of(match, match.state.waifur[card.pile])}"
        return f"COOLDOWN{card.pile // 2 + 1}" if zone.public else zone.words

    def settle(self, fx: Fx) -> None:
        board.settle(fx.match, fx.seat)

    def draw(self, fx: Fx, count: int) -> list[str]:
        return zones.draw(fx.match, fx.seat, count, fx)

    def can_draw(self, fx: Fx, count: int) -> bool:
        return len(fx.match.state.sides[fx.seat].deck) >= count

    def open(self, fx: Fx, zone: Zone, seat: int, count: int) -> None:
        fx.match.mark_irreversible()
        if not count and seat == fx.seat:
            fx.match.state.sides[seat].searched = True

    def searched(self, fx: Fx, seat: int) -> None:
        triggers.emit_for(fx.match, "search", fx.seat)

    def shuffle_deck(self, match: WaifurMatch, seat: int) -> None:
        chance.shuffle(match.state, match.state.sides[seat].deck)

    def room_in(self, match: WaifurMatch, place: Place, seat: int) -> int | None:
        return SCORE_CARDS - len(match.state.sides[seat].score) if place.name == "score" else None

    def moved(self, fx: Fx, cards: Sequence[Held], arrived: Sequence[Held]) -> None:
        match, first, to, facts = (
            fx.match,
            cards[0],
            arrived[0],
            {"amount": len(cards), "cause": fx.origin.seat},
        )
        if first.zone == "score" or (first.zone == "hand" and to.zone.startswith("cooldown")):
            triggers.emit_for(match, "score" if first.zone == "score" else "discard", first.seat, **facts)
        if first.zone == "score" and to.zone == "hand":
            triggers.offer_arrivals(match, "taken_from_score", first.seat, [each.top for each in arrived])
        if to.zone in ("charge", "cache"):
            self.emit(fx, to.zone, match.state.waifur[to.pile], amount=len(cards))

    def send_piece(self, fx: Fx, piece: Unit, place: Place, pile: int) -> list[Held]:
        """It is not deleted, so nothing that waits for that is set off."""
        match = fx.match
        if not isinstance(piece, Installed) or self.room_in(match, place, piece.seat) == 0:
            return []
        if not self.touches(fx, piece) or board.is_stopped(match, "leave", piece, fx, "leaving the field"):
            return []
        where = place.words.format(whose="its owner's") or f"into {place.zone.words}"
        match.say(f"{name_for(match, piece, fx.origin.seat)} goes {where}.")
        memory.keep_numbers(match, piece)
        match.state.programs.remove(piece)
        pile = place.put(match, piece.seat, pile, [piece.card], piece.face_up)
        return [Held(piece.card, piece.seat, place.zone.name, pile, piece.face_up)]

    def locate_source(self, fx: Fx) -> list[Held]:
        state, seat, card = fx.match.state, fx.origin.seat, fx.origin.card
        if triggers.FROM_HAND in fx.bound:
            return [Held(card, seat, "hand")] * (card in state.sides[seat].hand)
        event = fx.origin.event
        return selecting.in_cooldown(
            fx, seat, card, event if event and event.uid == fx.origin.piece else None
        )

    def _installers(self, fx: Fx, onto: Selector | None) -> list[Waifur]:
        named = (onto or self.host).matches(fx)
        return [
            each for each in named if isinstance(each, Waifur) and (onto is not None or each.seat == fx.seat)
        ]

    def has_a_place(self, fx: Fx, onto: Selector | None) -> bool:
        return bool(self._installers(fx, onto))

    def _hosts(self, fx: Fx, card: Held, onto: Selector | None) -> list[Waifur]:
        match, printed, room = fx.match, fx.match.cards[card.top], stats.free_room(fx.match)
        if printed.hp or printed.look_up_only:
            return []
        if onto is None:
            return [
                host
                for each in self._installers(fx, None)
                for host in legality.hosts(match, each, printed, room)
            ]
        side = fx.seat ^ printed.infects
        return [
            each
            for each in self._installers(fx, onto)
            if each.seat == side
            and printed.mb <= max(0, room[each.slot])
            and legality.may_host(match, each, card.top, fx.seat)
        ]

    def can_enter(self, fx: Fx, card: Held, onto: Selector | None) -> bool:
        return bool(self._hosts(fx, card, onto))

    def enter(self, fx: Fx, card: Held, onto: Selector | None, take: Callable[[], None]) -> int:
        """It is no download: free, and beyond CANCEL."""
        match, printed = fx.match, fx.match.cards[card.top]
        if onto is None:
            placing = installing.ask_placing(match, selecting.own_waifur(fx), printed)
        else:
            hosts = self._hosts(fx, card, onto)
            hosts = hosts if onto.random is None else onto.choose(fx, hosts)
            picked = ask_pieces(self, fx, hosts, 1, f"Install {printed.name} on whom?")
            placing = installing.Placing(picked[0], []) if picked else None
        if placing is None:
            return 0
        take()
        match.say(f"{printed.name} installs on {name_for(match, placing.host, fx.seat)}.")
        uid = match.new_serial()
        resolving.one_by_one(match, installing.install(match, fx.seat, printed, placing, uid))
        return uid


VOCABULARY = WaifurVocabulary()
