"""Random PROJECT:WAIFUR positions around the cards and keywords that were asked about."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.state import SEATS
from rules.core.layouts import BLANKS, Needs, Prop, Role, Use
from rules.waifur.mechanics import stats, zones
from rules.waifur.model.cards import Type, WaifurCard
from rules.waifur.model.state import CENTRE, TEAM, Phase, Unit, Waifur, WaifurMatch
from rules.waifur.sandbox import placing

CANCEL = "cancel"
"""The rulebook's entry, and the move."""

_PROGRAMS = {
    Type.WEAPON: "weapon|ATTACK|attack|HIT|SHIELD|CRIT|PWR|PRIORITY|HIDDEN|program|DISABLE|deleted",
    Type.SUPPORT: "support|program|PDMG",
    Type.VIRUS: "virus",
}
"""With the words that call for each on the field."""


@once_each
def _of_type(pool: Pool[WaifurCard], kind: Type) -> list[WaifurCard]:
    """With the simplest first."""
    cards = (card for card in pool.enforced if card.type is kind and card.id not in placing.STAND_INS)
    return sorted(
        cards, key=lambda card: (len(card.effects) + len(card.standing), card.level, len(card.text))
    )


def _traits(card: WaifurCard) -> list[str]:
    return [*(f"[{tag}]" for tag in card.tags), *(each.attack.style for each in card.manual if each.attack)]


def _waifur_at(table: WaifurMatch, seat: int, at: int) -> Waifur:
    team = sorted(table.state.active(seat), key=lambda each: each.slot % TEAM != CENTRE)
    return team[min(at, len(team) - 1)]


def _on_field(seat: int, card: WaifurCard, at: int, table: WaifurMatch) -> Unit:
    host = None if card.hp else _waifur_at(table, seat ^ card.infects, at)
    return placing.put_in_play(table, seat, card, host)


def _at_hand(seat: int, card: WaifurCard, table: WaifurMatch) -> None:
    placing.put_at_hand(table, seat, card)


def _cooling(seat: int, card: str, zone: int, table: WaifurMatch) -> None:
    zones.cool(table.state.sides[seat], [card], face_up=card != BLANKS.card, zone=zone)


def _add_to(seat: int, zone: str, cards: Sequence[str], table: WaifurMatch) -> None:
    """At the bottom, where no draw finds them."""
    getattr(table.state.sides[seat], zone)[:0] = cards


def _pile(seat: int, at: int, pile: str, count: int, table: WaifurMatch) -> None:
    waifur = _waifur_at(table, seat, at)
    setattr(waifur, pile, getattr(waifur, pile) + (BLANKS.card,) * count)


def _damage(seat: int, at: int, left: Callable[[int], int], table: WaifurMatch) -> None:
    """`left` is given her HP."""
    waifur = _waifur_at(table, seat, at)
    most = stats.toughness(table, waifur)
    waifur.damage = most - left(most)


def _wear_programs(seat: int, table: WaifurMatch) -> None:
    for program in (each for each in table.state.programs if each.seat == seat):
        program.damage = stats.toughness(table, program) - 1


def _lose_score(seat: int, table: WaifurMatch) -> None:
    del table.state.sides[seat].score[2:]


def _cancelling(seat: int, subject: int | None = None) -> Prop:
    return Prop(partial(placing.charge_for, seat=seat, level=3, cost=6), (Use(seat, verb=CANCEL),), subject)


class _Position:
    def __init__(self, needs: Needs, roles: Sequence[Role]) -> None:
        self._needs, self._rng, self._pool, self._roles = needs, needs.rng, needs.pool, roles
        self._asked = [role.card for role in roles if role.card]

    def _at(self) -> int:
        return int(self._needs.chance(0.15))

    def _simple(self, kind: Type) -> list[WaifurCard]:
        """One card, if the game has any. It is never a second copy of a subject."""
        asked = {card.name for card in self._asked}
        cards = [card for card in _of_type(self._pool, kind) if card.name not in asked]
        named = [card for card in cards if self._needs.names(card.name)]
        return [self._needs.pick(named + cards[:4], _traits)] if cards else []

    def _subject(self, number: int, role: Role) -> Prop:
        needs, seat, card = self._needs, role.seat, role.card
        if card is None:
            return _cancelling(seat, number)
        uses, own = (Use(seat, card.id),), Needs(self._pool, [card], self._rng)
        if not role.in_hand and own.wants("in COOLDOWN|returns face up", 0.02):
            return Prop(partial(_cooling, seat, card.id, self._rng.choice((1, 3))), uses, number)
        if own.wants("from your HAND[,)]", 0) and not role.in_hand and needs.chance(0.6):
            return Prop(partial(_add_to, seat, "hand", [card.id]), (), number)
        arrives = own.wants("installed|summoned|upgraded|cancelled|downloaded", 0.25)
        cancels = needs.wants("CANCEL|cancel|downloads", 0) or any(each.card is None for each in self._roles)
        if (
            role.in_hand
            or not (card.hp or card.pp)
            or arrives
            or (cancels and not card.hp and needs.chance(0.6))
        ):
            return Prop(partial(_at_hand, seat, card), uses, number)
        return Prop(partial(_on_field, seat, card, self._at()), uses, number)

    def _field(self, seat: int) -> Iterator[Prop]:
        needs = self._needs
        if needs.wants("other ally|each (ally|enemy)|every enemy|deleted|another", 0.25):
            yield Prop(partial(placing.summon_stand_in, seat=seat))
        for kind, words in _PROGRAMS.items():
            for card in self._simple(kind) if needs.wants(words, 0.1) and needs.chance(0.6) else ():
                yield Prop(partial(_on_field, seat, card, self._at()), (Use(seat, card.id),))

    def _numbers(self, seat: int) -> Iterator[Prop]:
        needs = self._needs
        if needs.wants("DISCHARGE|CHARGE", 0.1):
            yield Prop(partial(_pile, seat, self._at(), "charge", 3))
        if needs.wants("CACHE", 0):
            yield Prop(partial(_pile, seat, self._at(), "cache", self._rng.choice((1, 2, 2, 3, 5, 10, 11))))
        if needs.wants("damaged|REPAIR"):
            yield Prop(partial(_damage, seat, self._at(), lambda most: most - min(5, most - 1)))
        if needs.wants("waifur is deleted|deletes", 0.03) and needs.chance(0.6):
            yield Prop(partial(_damage, seat, self._at(), lambda most: 1))
        if needs.wants("program is deleted|REPAIR.*program", 0.03):
            yield Prop(partial(_wear_programs, seat))
        if needs.wants("SCORE", 0) and needs.chance(0.6):
            yield Prop(partial(_lose_score, seat))

    def _piles(self, seat: int) -> Iterator[Prop]:
        needs = self._needs
        if needs.wants("HAND"):
            yield Prop(partial(_add_to, seat, "hand", [BLANKS.card] * self._rng.choice((1, 3, 4))))
        for number in (1, 2) if needs.wants("ESCALATION|COOLDOWN", 0) else ():
            yield Prop(partial(_cooling, seat, BLANKS.card, number))
        for zone, words in (
            ("deck", "Search"),
            ("hand", "from your HAND|UPGRADE"),
        ):
            for kind in (Type.WAIFUR, *_PROGRAMS) if needs.wants(words, 0) else ():
                asked = [
                    card
                    for card in self._asked
                    if card.type is kind and needs.apart_from(card).wants(words, 0)
                ]
                yield Prop(partial(_add_to, seat, zone, [card.id for card in asked or self._simple(kind)]))
        if needs.wants("[Dd]ownload|CANCEL|installed|INSTALL", 0.03):
            for card in self._simple(self._rng.choice(list(_PROGRAMS))):
                yield Prop(partial(_at_hand, seat, card), (Use(seat, card.id),))
        if needs.wants("CANCEL|cancel", 0) and needs.chance(0.6):
            yield _cancelling(seat)

    def props(self) -> list[Prop]:
        first = self._roles[0].seat if self._needs.chance(0.5) else self._rng.choice(SEATS)
        subjects = sorted(enumerate(self._roles), key=lambda each: not (each[1].card and each[1].card.hp))
        props = [Prop(lambda table: placing.set_turn(table.state, first, Phase.ACTION), needed=True)]
        props += [self._subject(*each) for each in subjects]
        for seat in SEATS:
            props += self._field(seat)
        for seat in SEATS:
            props += [*self._numbers(seat), *self._piles(seat)]
        return props


def props(needs: Needs, roles: Sequence[Role]) -> list[Prop]:
    return _Position(needs, roles).props()
