"""Ways to split a HAND between cards to play and the CHARGE that pays for them."""

from collections.abc import Iterator
from itertools import islice, permutations
from typing import NamedTuple

from rules.core.engine.options import option
from rules.core.engine.questions import PASS, Answer
from rules.waifur.ai.evaluation import next_levels, spare_deck, traits
from rules.waifur.mechanics import stats
from rules.waifur.model.cards import REVERSAL, Type, WaifurCard
from rules.waifur.model.state import TEAM, Installed, Waifur, WaifurMatch
from rules.waifur.turn import legality

CARDS_HELD_BACK = 2
CANCEL_FUND = 3
"""Left-over cards go on one waifur until she has this much to spare for a CANCEL."""

Shares = list[tuple[Waifur, list[str]]]


class Variation(NamedTuple):
    """How a budget differs from the default one."""

    all_in: bool = False
    """Nothing is saved for later turns."""
    first: WaifurCard | None = None
    never: WaifurCard | None = None
    left_over: tuple[int, int] = (CANCEL_FUND, CARDS_HELD_BACK)
    """The most CHARGE to put by, and the cards to hold back from that."""
    spender: Waifur | None = None
    """Who gets that CHARGE, and makes any download that is no dearer for her."""


def _priority(card: WaifurCard) -> float:
    """What a card does for each card that it uses up. One that deals no damage comes after most that do."""
    if card.hp:
        return 0.0
    uses = 1 if card.type is Type.SKILL else 2
    return max(uses * traits(card).damage / (2 + card.cost), 0.7 + 0.2 * card.level + 0.3 * card.cost)


def _armed(match: WaifurMatch, waifur: Waifur) -> bool:
    return any(traits(match.cards[program.card]).hits for program in match.state.installed_on(waifur.slot))


class _Budget:
    def __init__(self, match: WaifurMatch, seat: int) -> None:
        self.match, self.seat = match, seat
        self.team, self.room = match.state.active(seat), stats.free_room(match)
        self.spare = sorted(map(match.cards.__getitem__, sorted(match.state.sides[seat].hand)), key=_priority)
        """The cards that have no other use yet, lowest priority first."""
        self.short = {waifur.slot: -len(waifur.charge) for waifur in self.team}
        self.unassigned = len(self.spare)

    def fund(self, waifur: Waifur, cost: int, card: WaifurCard | None = None) -> bool:
        """Set aside this much CHARGE for her, and the card that it is for, if the HAND has enough."""
        short = self.short[waifur.slot]
        taken = max(0, short + cost) - max(0, short) + (card is not None)
        if taken > self.unassigned:
            return False
        self.unassigned -= taken
        self.short[waifur.slot] += cost
        if card:
            self.spare.remove(card)
        return True

    def keep_an_upgrade(self) -> None:
        due = next_levels(self.match, self.seat)
        upgrades = [card for card in self.spare if (card.name, card.level) in due]
        # While anyone is face down the next UPDATE-PHASE goes to her, and a charged card is back soon after.
        if upgrades and len(self.team) == TEAM:
            self.fund(self.team[0], 0, max(upgrades, key=lambda card: card.level))

    def keep_a_reversal(self) -> None:
        """The CHARGE for an extra draw can pay for it, if an attack turns out to be worth more."""
        match = self.match
        if any(_armed(match, enemy) for enemy in match.state.active(1 - self.seat)):
            answers = [card for card in self.spare if REVERSAL in card.tags and card.type is Type.SKILL]
            if answers:
                self.fund(self.team[0], 0, answers[-1])

    def plan_download(self, card: WaifurCard, spender: Waifur | None) -> bool:
        match = self.match

        def drawbacks(waifur: Waifur) -> tuple[int, ...]:
            health = match.cards[waifur.card].hp - waifur.damage
            return (
                stats.cost_for(match, waifur, card),
                waifur is not spender,
                min(0, self.short[waifur.slot]),
                -health,
            )

        waifur = min([w for w in self.team if self._would_work(w, card)], key=drawbacks, default=None)
        if not waifur or not self.fund(
            waifur, stats.cost_for(match, waifur, card) + traits(card).upkeep, card
        ):
            return False
        self.room[waifur.slot] -= 0 if card.infects else card.mb
        return True

    def _would_work(self, waifur: Waifur, card: WaifurCard) -> bool:
        match = self.match
        if card.hp or card.level > match.cards[waifur.card].level:
            return False
        if traits(card).caches and not traits(match.cards[waifur.card]).caches:
            return False
        if card.type is Type.SUPPORT and "crit" in card.standing and not _armed(match, waifur):
            return False
        if card.type is not Type.SKILL:
            return bool(legality.hosts(match, waifur, card, self.room))
        stand_in = Installed(0, waifur.seat, waifur.slot, card.id)
        return any(not legality.why_not_use(match, stand_in, manual) for manual in card.manual)


def suggestion(match: WaifurMatch, seat: int, variation: Variation = Variation()) -> Shares:  # noqa: B008 - it is immutable
    """The lowest-priority cards pay for the rest, most urgent first: the weapons in play, an extra draw each,
    the waifur's effects, downloads, and a CANCEL. It reads nothing that the player cannot see."""
    state, cards, budget = match.state, match.cards, _Budget(match, seat)
    programs = [program for program in state.programs if program.seat == seat and program.face_up]
    kept = [cards[program.card] for program in programs]
    if variation.first and budget.plan_download(variation.first, variation.spender):
        kept.append(variation.first)
    if not variation.all_in:
        budget.keep_an_upgrade()
    for program in programs:
        if program.slot in budget.short:
            budget.fund(state.waifur[program.slot], traits(cards[program.card]).upkeep)
    if not variation.all_in:
        for waifur in budget.team if spare_deck(match, seat) > 0 else ():
            budget.fund(waifur, 1)
        budget.keep_a_reversal()
    for waifur in budget.team:
        if cards[waifur.card].level > 1:
            budget.fund(waifur, traits(cards[waifur.card]).upkeep)
    kept += [
        card
        for card in budget.spare[::-1]
        if card is not variation.never and budget.plan_download(card, variation.spender)
    ]
    if not any(traits(card).counts_hand for card in kept):
        most, held_back = variation.left_over
        guard = variation.spender or max(budget.team, key=lambda w: (cards[w.card].level, -w.damage))
        budget.fund(guard, max(0, min(most, budget.unassigned - held_back)))
    paying = (card.id for card in budget.spare)
    return [(w, list(islice(paying, short))) for w in budget.team if (short := budget.short[w.slot]) > 0]


def alternatives(match: WaifurMatch, seat: int, wide: bool = False) -> Iterator[Shares]:
    """For a search to choose among. The usual one is first, and some may be alike."""
    hand = [match.cards[card] for card in sorted(set(match.state.sides[seat].hand))]
    programs = sorted([card for card in hand if not card.hp], key=_priority, reverse=True)
    variations = [Variation(), Variation(all_in=True)]
    for card in programs:
        variations += [Variation(first=card), Variation(never=card), Variation(all_in=True, first=card)]
    if wide:
        variations[2:2] = [
            Variation(left_over=(0, 0)),
            *(
                Variation(spender=waifur, left_over=(CANCEL_FUND + 2, 0))
                for waifur in match.state.active(seat)
            ),
        ]
        variations += [Variation(first=first, never=never) for first, never in permutations(programs[:4], 2)]
    return (suggestion(match, seat, variation) for variation in variations)


def _answers(shares: Shares) -> tuple[Answer, ...]:
    return tuple(tuple(option("charge", card, 0, waifur.uid) for card in cards) for waifur, cards in shares)


def suggested_batch(match: WaifurMatch, seat: int) -> tuple[Answer, ...]:
    return _answers(suggestion(match, seat))


def batches(match: WaifurMatch, seat: int, wide: bool) -> Iterator[tuple[Answer, ...]]:
    for shares in alternatives(match, seat, wide):
        yield tuple(tuple(sorted(answer)) for answer in _answers(shares)) or ((PASS,),)
