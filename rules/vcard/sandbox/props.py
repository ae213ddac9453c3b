"""Random VCard positions around the cards and keywords that were asked about."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.state import SEATS
from rules.core.layouts import BLANKS, Needs, Prop, Role, Use
from rules.vcard.model.cards import BASIC_LEVEL, Type, VCard
from rules.vcard.model.state import TURNS_EACH, VT, Side, VCardMatch
from rules.vcard.sandbox import placing

Change = Callable[[Side, VT], None]


def _setting(field: str, value: object) -> Change:
    return lambda side, vt: setattr(vt, field, value)


def _one_status(field: str, value: object) -> Change:
    return lambda side, vt: None if vt.decay or vt.submerged else setattr(vt, field, value)


STATUSES: dict[str, Change] = {
    "bolster": _setting("bolstered", True),
    "decay": _one_status("decay", 1),
    "submerge": _one_status("submerged", True),
    "feed": _setting("food", 1),
    "burn": lambda side, vt: setattr(side, "burned", tuple({*side.burned, vt.spot})),
}
"""By rulebook entry."""
_MARKS = {
    "Bolster": STATUSES["bolster"],
    "Decay|status": STATUSES["decay"],
    "Submerge": STATUSES["submerge"],
    "Food": STATUSES["feed"],
    "Burn": STATUSES["burn"],
    "[Uu]nlock|locked": _setting("locked", True),
    r"\d+ or more PL|more PL than|highest": _setting("modifier", 5),
    r"\d+ or (less|fewer) PL|less PL than|lowest": _setting("modifier", -2),
}
"""By the words that call for each."""
_PLAYS = {
    Type.BOOST: "Support|Boost",
    Type.ALLY: "(plays?|played) (an? )?(Ally|Support)",
    Type.MASCOT: "(plays?|played) (an? )?Mascot|replace",
    Type.REINFORCEMENT: "Reinforcement|cancel",
    Type.VT: "Chain|(plays?|played) (an? )?VT|enters",
}
_CAUSES = {"move": "Swap", "draw": "[Dd]raw", "discard": "[Dd]iscard", "Coin": "Coin", "Feed|Food": "Feed"}
"""For a passive: the words of what it waits for, and of a card that brings that about."""


@once_each
def _of_type(pool: Pool[VCard], kind: Type) -> list[VCard]:
    """With the simplest first."""
    cards = (card for card in pool.enforced if card.type is kind and card.level <= BASIC_LEVEL)
    return sorted((card for card in cards if card.id != BLANKS.piece), key=lambda card: len(card.text))


@once_each
def _lockers(pool: Pool[VCard]) -> list[VCard]:
    plain = (card for card in _of_type(pool, Type.VT) if card.lock)
    return [card for card in plain if card.lock and not (card.lock.cost or card.lock.conditions)][:2]


def _traits(card: VCard) -> tuple[str, ...]:
    return (card.element, card.line_name, card.type_line)


def _vt_at(table: VCardMatch, seat: int, at: int) -> VT | None:
    vts = table.state.sides[seat].vts
    return vts[min(at, len(vts) - 1)] if vts else None


def _mark(seat: int, at: int, change: Change, table: VCardMatch) -> None:
    if vt := _vt_at(table, seat, at):
        change(table.state.sides[seat], vt)


def _in_play(seat: int, card: VCard, at: int, table: VCardMatch) -> Any:
    return placing.put_in_play(table, seat, card, _vt_at(table, seat, at) if card.attaches else None)


def _at_hand(seat: int, card: VCard, table: VCardMatch) -> None:
    placing.put_at_hand(table, seat, card)


def _add_to(seat: int, zone: str, cards: Sequence[str], table: VCardMatch, depth: int = 0) -> None:
    pile = getattr(table.state.sides[seat], zone)
    pile[len(pile) - depth : len(pile) - depth] = cards


def _fill_active(seat: int, table: VCardMatch) -> None:
    if not table.state.sides[seat].vts:
        placing.put_in_play(table, seat, table.cards[BLANKS.piece])


class _Position:
    def __init__(self, needs: Needs, roles: Sequence[Role]) -> None:
        self._needs, self._rng, self._roles = needs, needs.rng, roles
        self._pool: Pool[VCard] = needs.pool
        self._asked = [role.card for role in roles if role.card]
        self._focus = [self._rng.choice((0, 0, 0, 1)) for _ in SEATS]
        """For each seat, the place among its VTs of the one that most things happen to."""

    def _at(self, seat: int) -> int:
        return self._focus[seat] if self._needs.chance(0.8) else self._rng.randrange(3)

    def _others(self, cards: Sequence[VCard]) -> list[VCard]:
        """So that a line about one of the subjects is never about a second copy."""
        asked = {card.name for card in self._asked}
        return [card for card in cards if card.name not in asked] or [self._pool.cards[BLANKS.piece]]

    def _simple(self, kind: Type) -> VCard:
        cards = self._others(_of_type(self._pool, kind))
        named = [card for card in cards if self._needs.names(card.name)]
        usable = [card for card in cards if not card.host_element]
        card: VCard = self._needs.pick(named + (usable[:8] or cards), _traits)
        return card

    def _bystander(self) -> VCard:
        needs, vts = self._needs, self._others(_of_type(self._pool, Type.VT))
        lines = {card.line for card in self._asked if not card.level}
        elements = {each for card in self._asked for each in (card.element, card.host_element)}
        choices = (
            (0.7, [card for card in vts if needs.names(card.name)]),
            (0.7 * needs.mentions("Circuit|Positive|Negative"), [card for card in vts if card.is_polar]),
            (0.05, [card for card in vts if card.line in lines]),
        )
        fitting = next((cards for likelihood, cards in choices if cards and needs.chance(likelihood)), None)
        plain = self._others(placing.plain_vts(self._pool))
        if not fitting and needs.wants("Chain|same element", 0.15):
            fitting = [card for card in plain if card.element in elements]
        card: VCard = needs.pick(fitting or plain, _traits)
        evolved = placing.next_level(self._pool, card) if needs.wants("evolved|PL9|PL10") else ""
        return self._pool.cards[evolved] if evolved else card

    def _subject(self, number: int, role: Role) -> Prop:
        seat, card = role.seat, role.card
        if card is None:
            return Prop(partial(_mark, seat, self._at(seat), STATUSES[role.keyword]), subject=number)
        uses = tuple(Use(seat, each) for each in placing.stack_of(self._pool, card)[::-1])
        on_play = any(key in card.abilities for key in ("snap", "echo"))
        if role.in_hand or not placing.stays_in_play(card) or self._needs.chance(0.7 if on_play else 0.2):
            return Prop(partial(_at_hand, seat, card), uses, number)
        return Prop(partial(_in_play, seat, card, self._at(seat)), uses, number)

    def _vts(self, seat: int, subjects: list[Prop]) -> list[Prop]:
        needs = self._needs
        count = self._rng.choice((1, 2, 2, 3) if needs.mentions("Backstage|Adjacent|2|other") else (0, 1, 2))
        vts = [Prop(partial(_in_play, seat, self._bystander(), 0)) for _ in range(count)]
        if needs.wants("[Ll]ocks|Undertow|[Uu]nlock") and (lockers := _lockers(self._pool)):
            locker = self._others(lockers)[0]
            subjects = [Prop(partial(_in_play, seat, locker, 0), (Use(seat, locker.id),)), *subjects]
        for each in subjects:
            vts.insert(self._at(seat), each)
        return vts

    def _belongings(self, seat: int) -> Iterator[Prop]:
        needs = self._needs
        for kind, words in ((Type.ALLY, "All(y|ies)|Fuel"), (Type.MASCOT, "Mascot")):
            taken = kind is Type.MASCOT and any(
                r.card and r.card.type is kind and r.seat == seat for r in self._roles
            )
            if needs.wants(words) and not taken:
                yield Prop(partial(_in_play, seat, self._simple(kind), self._at(seat)))
        for words, change in _MARKS.items():
            is_given = needs.mentions(f"Give ({words})|({words.replace('Food', 'Feed')}) (an|one|up|each)")
            if needs.wants(words, 0.02) and not is_given:  # the story would start with its result
                yield Prop(partial(_mark, seat, self._at(seat), change))
        if needs.wants("Coin"):
            yield Prop(lambda table: setattr(table.state.sides[seat], "coins", 6))
        if needs.wants("point", 0):
            yield Prop(lambda table: setattr(table.state.sides[seat], "points", 1))

    def _piles(self, seat: int) -> Iterator[Prop]:
        needs, blank = self._needs, [BLANKS.card]
        if needs.wants("Ash|discard pile"):
            # One card short of an Ash, another card's discard decides it.
            short = [int(each) - 1 for card in self._asked for each in re.findall(r"Ash (\d+)", card.text)]
            yield Prop(partial(_add_to, seat, "discard", blank * self._rng.choice([20, *short])))
        for words, count in (("hand|[Dd]iscard", 2), (r"hand has \d+ or more|cards? in .*hand", 7)):
            if needs.mentions(words) and (count == 2 or needs.chance(0.6)):
                yield Prop(partial(_add_to, seat, "hand", blank * count), needed=count == 2)
        for zone, words in (
            ("deck", "[Ss]earch|top"),
            ("discard", "discard pile"),
            ("hand", "(from|in) [^.]*hand"),
        ):
            depth = 15 if zone == "deck" and not needs.mentions("top") else 0  # where no draw finds it
            for kind in (Type.VT, Type.MASCOT, Type.ALLY, Type.BOOST) if needs.wants(words, 0) else ():
                asked = [
                    card
                    for card in self._asked
                    if card.type is kind and needs.apart_from(card).wants(words, 0)
                ]
                yield Prop(partial(_add_to, seat, zone, [(asked or [self._simple(kind)])[0].id], depth=depth))

    def _plays(self, seat: int) -> Iterator[Prop]:
        needs, cards = self._needs, []
        for kind, words in _PLAYS.items():
            if needs.wants(words, 0.03) and needs.chance(0.7):
                cards.append(self._bystander() if kind is Type.VT else self._simple(kind))
        if needs.wants("played an? Reinforcement", 0):  # which needs something to answer
            cards.append(self._simple(Type.BOOST))
        for awaited, words in _CAUSES.items():
            if needs.wants(f"(When|moved)[^.]*({awaited})|({awaited})[a-z]* this turn", 0) and needs.chance(
                0.7
            ):
                able = self._others(_of_type(self._pool, Type.BOOST) + _of_type(self._pool, Type.MASCOT))
                cards += [card for card in able if Needs(self._pool, [card], self._rng).mentions(words)][:1]
        if needs.wants("evolve", 0.02) and needs.chance(0.7):
            lines = [card for card in self._asked if card.level and needs.chance(0.7)] or [self._bystander()]
            cards += [self._pool.cards[each] for each in [placing.next_level(self._pool, lines[0])] if each]
        return (Prop(partial(_at_hand, seat, card), (Use(seat, card.id),)) for card in cards)

    def props(self) -> list[Prop]:
        needs, subjects = self._needs, [self._subject(*each) for each in enumerate(self._roles)]
        number = 2 if needs.wants("Low Tide", 0) and needs.chance(0.6) else TURNS_EACH - 1
        first = self._roles[0].seat if needs.chance(0.5) else self._rng.choice(SEATS)
        props = [Prop(lambda table: placing.set_turn(table.state, first, number, first), needed=True)]
        bodies = [
            prop for prop, role in zip(subjects, self._roles, strict=True) if role.card and role.card.level
        ]
        for seat in SEATS:
            props += self._vts(seat, [each for each in bodies if each.uses[0].seat == seat])
            props.append(Prop(partial(_fill_active, seat), needed=True))
        props += [each for each in subjects if each.uses and each not in bodies]
        for seat in SEATS:
            props += [*self._belongings(seat), *self._piles(seat), *self._plays(seat)]
        # A status comes last, or an Ally would be given a VT that lacks it.
        return [*props, *(each for each in subjects if not each.uses)]


def props(needs: Needs, roles: Sequence[Role]) -> list[Prop]:
    return _Position(needs, roles).props()
