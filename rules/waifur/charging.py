"""The CHARGE-PHASE, which is one screen, and a suggestion that makes it one press."""

from itertools import islice

from rules.core.events import PLAYER, Beat
from rules.core.machine import rule
from rules.core.options import option
from rules.core.questions import PASS, SUGGESTED, Kind, Option
from rules.core.state import Frame
from rules.core.wording import counted
from rules.waifur import declaring, stats
from rules.waifur.cards import REVERSAL, Type, WaifurCard
from rules.waifur.evaluation import next_levels, spare_deck, traits
from rules.waifur.names import name_of
from rules.waifur.state import TEAM, Battle, Installed, Waifur

CARDS_HELD_BACK = 2
CANCEL_FUND = 3
"""Left-over cards go on one waifur until she has this much to spare for a CANCEL."""


def chargeable(game: Battle, seat: int) -> list[Waifur]:
    state = game.state
    return state.team(seat) if state.house.charge_face_down else state.active(seat)


def _charge(game: Battle, waifur: Waifur, cards: list[str]) -> None:
    for card in cards:
        game.state.sides[waifur.seat].hand.remove(card)
    waifur.charge += tuple(cards)
    told = f"{PLAYER[waifur.seat]} charges {name_of(game, waifur)} with "
    game.confide(
        waifur.seat, f"{told}{game.titles(cards)}.", f"{told}{counted(len(cards), 'card')}.", Beat.EFFECT
    )


def _options(game: Battle, seat: int, *, suggesting: bool) -> list[Option]:
    hand = sorted(game.state.sides[seat].hand)
    cards = [option("charge", card, 0, waifur.uid) for waifur in chargeable(game, seat) for card in hand]
    return [*cards, SUGGESTED, PASS] if suggesting else [*cards, PASS]


@rule("waifur.charge")
def charge(game: Battle, frame: Frame) -> None:
    seat, hand = frame.seat, game.state.sides[frame.seat].hand
    if not hand:
        return
    picks = game.recall(Kind.BATCH) or game.ask(
        seat,
        "CHARGE-PHASE. Charge cards to pay for downloads and next turn's extra draws.",
        _options(game, seat, suggesting=frame.at == 0),
        count=len(hand),
        fewest=1,
        kind=Kind.BATCH,
    )
    if picks == (SUGGESTED,):
        for waifur, suggested in suggestion(game, seat):
            _charge(game, waifur, suggested)
    elif picks != (PASS,):
        waifur = next(w for w in game.state.team(seat) if w.uid == picks[0].target)
        _charge(game, waifur, [pick.card for pick in picks])
        game.then(charge(seat, 1))


def _appeal(card: WaifurCard) -> float:
    """What a card does for each card that it uses up. One that deals no damage comes after most that do."""
    if card.hp:
        return 0.0
    uses = 1 if card.type is Type.SKILL else 2
    return max(uses * traits(card).damage / (2 + card.cost), 0.7 + 0.2 * card.level + 0.3 * card.cost)


def _armed(game: Battle, waifur: Waifur) -> bool:
    return any(traits(game.cards[program.card]).hits for program in game.state.installed_on(waifur.slot))


class _Budget:
    """Shares a HAND out between cards to play and the CHARGE that pays for them."""

    def __init__(self, game: Battle, seat: int) -> None:
        self.game, self.seat = game, seat
        self.team, self.room = game.state.active(seat), stats.free_room(game)
        self.spare = sorted(map(game.cards.__getitem__, sorted(game.state.sides[seat].hand)), key=_appeal)
        """The cards that have no other use yet, the least appealing first."""
        self.short = {waifur.slot: -len(waifur.charge) for waifur in self.team}
        self.unassigned = len(self.spare)

    def fund(self, waifur: Waifur, cost: int, card: WaifurCard | None = None) -> bool:
        """Set aside this much CHARGE for her, and the card that it is for, if the HAND runs to it."""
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
        due = next_levels(self.game, self.seat)
        upgrades = [card for card in self.spare if (card.name, card.level) in due]
        # While anyone is face down the next UPDATE-PHASE goes to her, and a charged card is back soon after.
        if upgrades and len(self.team) == TEAM:
            self.fund(self.team[0], 0, max(upgrades, key=lambda card: card.level))

    def keep_a_reversal(self) -> None:
        """The CHARGE for an extra draw can pay for it, if an attack turns out to be worth more."""
        game = self.game
        if any(_armed(game, enemy) for enemy in game.state.active(1 - self.seat)):
            answers = [card for card in self.spare if REVERSAL in card.tags and card.type is Type.SKILL]
            if answers:
                self.fund(self.team[0], 0, answers[-1])

    def plan_download(self, card: WaifurCard) -> bool:
        game = self.game

        def drawbacks(waifur: Waifur) -> tuple[int, int, int]:
            health = game.cards[waifur.card].hp - waifur.damage
            return stats.cost_for(game, waifur, card), min(0, self.short[waifur.slot]), -health

        waifur = min([w for w in self.team if self._would_work(w, card)], key=drawbacks, default=None)
        if not waifur or not self.fund(
            waifur, stats.cost_for(game, waifur, card) + traits(card).upkeep, card
        ):
            return False
        self.room[waifur.slot] -= 0 if card.infects else card.mb
        return True

    def _would_work(self, waifur: Waifur, card: WaifurCard) -> bool:
        game = self.game
        if card.hp or card.level > game.cards[waifur.card].level:
            return False
        if traits(card).caches and not traits(game.cards[waifur.card]).caches:
            return False
        if card.type is Type.SUPPORT and "crit" in card.grants and not _armed(game, waifur):
            return False
        if card.type is not Type.SKILL:
            return bool(declaring.hosts(game, waifur, card, self.room))
        stand_in = Installed(0, waifur.seat, waifur.slot, card.id)
        return any(not declaring.why_not_use(game, stand_in, manual) for manual in card.manual)


def suggestion(game: Battle, seat: int) -> list[tuple[Waifur, list[str]]]:
    """The least appealing cards pay for the rest, most urgent first: the weapons in play, an extra draw
    each, the waifur's effects, downloads, and a CANCEL. It reads nothing that the player cannot see."""
    state, cards, budget = game.state, game.cards, _Budget(game, seat)
    programs = [program for program in state.programs if program.seat == seat and program.face_up]
    budget.keep_an_upgrade()
    for program in programs:
        if program.slot in budget.short:
            budget.fund(state.waifur[program.slot], traits(cards[program.card]).upkeep)
    for waifur in budget.team if spare_deck(game, seat) > 0 else ():
        budget.fund(waifur, 1)
    budget.keep_a_reversal()
    for waifur in budget.team:
        if cards[waifur.card].level > 1:
            budget.fund(waifur, traits(cards[waifur.card]).upkeep)
    kept = [cards[program.card] for program in programs]
    kept += [card for card in budget.spare[::-1] if budget.plan_download(card)]
    if not any(traits(card).counts_hand for card in kept):
        guard = max(budget.team, key=lambda w: (cards[w.card].level, -w.damage))
        budget.fund(guard, max(0, min(CANCEL_FUND, budget.unassigned - CARDS_HELD_BACK)))
    paying = (card.id for card in budget.spare)
    return [(w, list(islice(paying, short))) for w in budget.team if (short := budget.short[w.slot]) > 0]
