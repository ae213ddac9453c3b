"""How each number on VCard's board comes about."""

from collections.abc import Iterator

from rules.core.effects.workings import changes_to
from rules.core.engine.events import PLAYER, Cited
from rules.core.engine.views import Working
from rules.core.text.wording import counted, signed
from rules.vcard.mechanics import stats
from rules.vcard.model.state import POINTS_TO_WIN, TURNS_EACH, VT, Phase, VCardMatch
from rules.vcard.views.build import distinct_name

_PARTS = {
    "effects": ("from effects that have resolved", "pl-changes-last"),
    "Food": ("from Food", "feed"),
    "Burn": ("from the Burn on its spot", "burn"),
    "advantage": ("for its elemental advantage", "advantage"),
}


def _terms(match: VCardMatch, vt: VT) -> Iterator[Cited]:
    mascot = match.state.sides[vt.seat].mascot
    for name, amount in stats.combat_parts(match, vt):
        if name == "base":
            yield Cited(f"{amount} PL is printed on it.", "power-level")
        elif name == "Mascot" and mascot:
            yield Cited(f"{signed(amount)} PL from its Mascot.", "mascot-bonus", mascot.card)
        elif name in _PARTS:
            yield Cited(f"{signed(amount)} PL {_PARTS[name][0]}.", _PARTS[name][1])
    for ally in (match.cards[each.card] for each in stats.allies_of(match, vt)):
        if ally.host_pl:
            yield Cited(f"{signed(ally.host_pl)} PL from {ally.name}.", card=ally.id)
    yield from changes_to(match, "pl", "PL", vt.uid)
    yield from changes_to(match, "combat_pl", "PL in combat", vt.uid)


def _statuses(vt: VT) -> Iterator[Cited]:
    if vt.decay:
        yield Cited(f"Decay {vt.decay} counts only after each combat.", "decay")
    for has, name in ((vt.bolstered, "Bolster"), (vt.submerged, "Submerge")):
        if has:
            yield Cited(f"{name} does not change its PL.", name.lower())


def _of_a_player(match: VCardMatch, seat: int) -> Working:
    side = match.state.sides[seat]
    points, coins = counted(side.points, "point"), counted(side.coins, "Coin")
    terms = (
        Cited(f"{points} of the {POINTS_TO_WIN} that win.", "winning"),
        Cited(f"{coins}.", "coins"),
        Cited(f"{counted(len(side.hand), 'card')} in hand.", "hand-limit"),
        Cited(
            f"{len(side.deck)} in the deck, and {len(side.discard)} discarded.",
            "" if side.deck else "empty-deck",
        ),
    )
    return Working(
        ~seat, f"{PLAYER[seat]}'s points and piles", f"{points}, {coins}", terms, 1 + bool(side.coins)
    )


def workings(match: VCardMatch) -> Iterator[Working]:
    state = match.state
    if state.phase is Phase.SETUP:  # not even the number of cards placed is public yet
        return
    for side in state.sides:
        for vt in side.vts:
            name, total = f"{PLAYER[vt.seat]}'s {distinct_name(match, vt)}", stats.combat_pl(match, vt)
            terms = tuple(_terms(match, vt))
            yield Working(vt.uid, name, f"{total} PL", (*terms, *_statuses(vt)), len(terms))
    yield from (_of_a_player(match, seat) for seat in range(len(state.sides)))
    turn, tide = f"turn {state.turn_of_six} of {TURNS_EACH}", "High" if state.high_tide else "Low"
    terms = Cited(f"It is {turn}, in round {state.round}.", "round"), Cited(f"It is {tide} Tide.", "tide")
    yield Working(0, "The round", turn, terms, 1)
