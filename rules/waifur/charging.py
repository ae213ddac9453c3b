"""The CHARGE-PHASE, which is one screen, and a suggestion that makes it one press."""

from collections import Counter

from rules.core.events import PLAYER, Beat
from rules.core.machine import rule
from rules.core.options import option
from rules.core.questions import PASS, SUGGESTED, Kind
from rules.core.state import Frame
from rules.core.wording import counted
from rules.waifur import declaring, stats
from rules.waifur.cards import REVERSAL, Type, WaifurCard
from rules.waifur.names import name_of, titles
from rules.waifur.state import Battle, Installed, Waifur

DECK_WORTH_DRAWING = 10
"""With fewer cards than this left, extra draws only bring the end nearer."""
CARDS_HELD_BACK = 3
MOST_SAVED = 4
"""CHARGE beyond a turn's plans is worth having for a CANCEL or a big download, up to this."""


def chargeable(game: Battle, seat: int) -> list[Waifur]:
    state = game.state
    return state.team(seat) if state.house.charge_face_down else state.active(seat)


def _charge(game: Battle, waifur: Waifur, cards: list[str]) -> None:
    for card in cards:
        game.state.sides[waifur.seat].hand.remove(card)
    waifur.charge += tuple(cards)
    told = f"{PLAYER[waifur.seat]} charges {name_of(game, waifur)} with "
    game.confide(
        waifur.seat, f"{told}{titles(game, cards)}.", f"{told}{counted(len(cards), 'card')}.", Beat.EFFECT
    )


@rule("waifur.charge")
def charge(game: Battle, frame: Frame) -> None:
    seat, hand = frame.seat, sorted(game.state.sides[frame.seat].hand)
    if not hand:
        return
    team = chargeable(game, seat)
    cards = [option("charge", card, 0, waifur.uid) for waifur in team for card in hand]
    picks = game.ask(
        seat,
        "CHARGE-PHASE. Charge cards to pay for downloads and next turn's extra draws.",
        [*cards, SUGGESTED, PASS] if frame.at == 0 else [*cards, PASS],
        count=len(hand),
        fewest=1,
        kind=Kind.BATCH,
    )
    if picks == (SUGGESTED,):
        for waifur, suggested in suggestion(game, seat):
            _charge(game, waifur, suggested)
    elif picks != (PASS,):
        _charge(game, next(w for w in team if w.uid == picks[0].target), [pick.card for pick in picks])
        game.then(charge(seat, 1))


def appeal(card: WaifurCard) -> float:
    """A rough worth that goes by what any card has, since a set prices its cards by their power."""
    return 1.0 + card.full_cost + 0.5 * card.level + (1.5 if card.type is Type.WEAPON else 0.0)


def _upgrades_to_keep(game: Battle, seat: int, hand: list[WaifurCard]) -> list[WaifurCard]:
    levels: dict[str, int] = {}
    for waifur in game.state.team(seat):
        card = game.cards[waifur.card]
        levels[card.name] = max(levels.get(card.name, 0), card.level)
    due = [card for card in dict.fromkeys(hand) if card.hp and card.level == levels.get(card.name, -9) + 1]
    # Summoning comes first while any waifur is face down.
    return due[: 1 if len(game.state.active(seat)) < len(game.state.team(seat)) else 2]


def _would_work(game: Battle, waifur: Waifur, card: WaifurCard, room: list[int]) -> bool:
    if card.level > game.cards[waifur.card].level:
        return False
    if card.type is not Type.SKILL:
        return bool(declaring.hosts(game, waifur, card, room))
    stand_in = Installed(0, waifur.seat, waifur.slot, card.id)
    return REVERSAL in card.tags or any(
        not declaring.why_not_use(game, stand_in, each) for each in card.manual
    )


def suggestion(game: Battle, seat: int) -> list[tuple[Waifur, list[str]]]:
    """Enough for an extra draw each and the best downloads that the HAND can pay for, out of the least
    appealing cards. It reads nothing that the player cannot see."""
    side, team, room = game.state.sides[seat], game.state.active(seat), stats.free_room(game)
    spare = sorted(map(game.cards.__getitem__, sorted(side.hand)), key=appeal)
    for card in _upgrades_to_keep(game, seat, spare):
        spare.remove(card)
    needs = Counter(
        {waifur.slot: int(len(side.deck) > DECK_WORTH_DRAWING) - len(waifur.charge) for waifur in team}
    )
    for card in [card for card in reversed(spare) if not card.hp]:
        able = [waifur for waifur in team if _would_work(game, waifur, card, room)]
        if not able:
            continue
        waifur = min(able, key=lambda w: (stats.cost_for(game, w, card), needs[w.slot], w.damage))
        wanted = needs.copy()
        wanted[waifur.slot] += stats.cost_for(game, waifur, card)
        if (+wanted).total() < len(spare):
            spare.remove(card)
            needs = wanted
            room[waifur.slot] -= 0 if card.infects else card.mb
    spare.sort(key=lambda card: 0 if card.hp else appeal(card))
    for waifur in sorted(team, key=lambda w: -game.cards[w.card].level)[:1]:
        surplus = len(spare) - (+needs).total() - CARDS_HELD_BACK
        needs[waifur.slot] += max(0, min(surplus, MOST_SAVED))
    cards = iter(card.id for card in spare)
    shares = [(w, [card for _, card in zip(range(needs[w.slot]), cards, strict=False)]) for w in team]
    return [(waifur, share) for waifur, share in shares if share]
