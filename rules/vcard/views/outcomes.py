"""What the previews of VCard's choices compare, and the choices that deserve a warning."""

from dataclasses import replace

from rules.core.engine.questions import Option
from rules.core.engine.views import Figure
from rules.vcard.mechanics import stats
from rules.vcard.model.cards import Type, VCard
from rules.vcard.model.names import name_of
from rules.vcard.model.state import VCardMatch
from rules.vcard.turn import actions

NOTHING = "It would do nothing."


def figures(match: VCardMatch) -> dict[int, Figure]:
    return {
        vt.uid: Figure(vt.seat, name_of(match, vt), stats.combat_pl(match, vt))
        for side in match.state.sides
        for vt in side.vts
    }


def _only_discards(taken: VCardMatch, declined: VCardMatch, seat: int, card: VCard) -> bool:
    """Whether the two matches differ only in that the card has gone from the hand to the discard pile."""
    after, without = taken.state, declined.state
    own, kept = after.sides[seat], without.sides[seat]
    return (
        sorted([*own.hand, card.id]) == sorted(kept.hand)
        and sorted(own.discard) == sorted([*kept.discard, card.id])
        and replace(own, hand=kept.hand, discard=kept.discard) == kept
        and after.sides[1 - seat] == without.sides[1 - seat]
        and len(after.lasting) == len(without.lasting)
    )


def _says_it_does_nothing(taken: VCardMatch | None, name: str) -> str:
    """The log gives the condition that is not met."""
    opening = f"{name} does nothing ("
    told = (event.public for event in (taken.events if taken else ()))
    why = next((text.removeprefix(opening) for text in told if text.startswith(opening)), "")
    return why and f"Its ability does nothing ({why}"


def _of_a_play(
    match: VCardMatch, seat: int, card: VCard, taken: VCardMatch | None, declined: VCardMatch | None
) -> str:
    state, mascot = match.state, match.state.sides[seat].mascot
    if "Jolt" in card.keywords and (state.tally.cards or not state.is_turn_of(seat)):
        wasted = "No Jolt: not your first card."
    elif taken and declined and _only_discards(taken, declined, seat, card):
        wasted = NOTHING
    else:
        wasted = _says_it_does_nothing(taken, card.name)
    replaces = f"Replaces {name_of(match, mascot)}." if mascot and card.type is Type.MASCOT else ""
    return f"{wasted} {replaces}".strip()


def warning(
    match: VCardMatch, seat: int, option: Option, taken: VCardMatch | None, declined: VCardMatch | None
) -> str:
    if option == actions.CYCLE:
        whole = len(match.state.sides[seat].hand) == actions.CYCLE_DISCARDS
        return "Discards your whole hand, and ends your turn." if whole else ""
    if option.verb in ("play", "respond"):
        return _of_a_play(match, seat, match.cards[option.card], taken, declined)
    return ""
