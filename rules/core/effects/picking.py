"""Picking cards that are not in play, without a pause or an option that tells of a hidden one."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

from rules.core.effects import lasting, memory
from rules.core.effects.amounts import value_of
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import Fx
from rules.core.effects.vocabulary import Zone
from rules.core.engine.events import PLAYER
from rules.core.engine.options import option
from rules.core.engine.questions import PASS, Choice, Labeller, Option, passing
from rules.core.engine.state import SEATS, Held, held_card
from rules.core.text.voice import SEEN
from rules.core.text.wording import listed

_OFFERED = "offered"
_PLACE = attrgetter("zone", "pile")
_TAKE_NOTHING, _HAVE_NONE = passing("Take nothing"), passing("I have none")


def in_reach(selector: Selector, fx: Fx) -> list[Held]:
    """What it may be, on public facts: every hidden card, and the others that match."""
    admits, found = selector.admits, _pickable(selector, fx, _cards_there(selector, fx))
    return [each for each in found if not each.shown or admits(fx, each)] if selector.tests else found


def _cards_there(selector: Selector, fx: Fx) -> list[Held]:
    if selector.zone:
        return selector.reach(fx)
    return [each for each in selector.still_there(fx) if not each.uid]


def _pickable(selector: Selector, fx: Fx, cards: list[Held]) -> list[Held]:
    """Where some of a zone is face up, the opponent's face-down cards cannot be picked or filtered."""
    zone = selector.zone
    if zone and zone.public and (selector.reads_identity or (selector.picks and selector.random is None)):
        return [each for each in cards if each.shown or each.seat == fx.seat]
    return cards


def true_matches(selector: Selector, fx: Fx) -> list[Held]:
    return _matching(selector, fx, selector.still_there(fx))


def _matching(selector: Selector, fx: Fx, there: list[Any]) -> list[Held]:
    found = selector.truly_matching(fx, there)
    return _pickable(selector, fx, found) if selector.zone else [each for each in found if not each.uid]


def wanted(selector: Selector, fx: Fx) -> int:
    """How many cards it takes to do in full."""
    if selector.up_to is not None:
        return 1
    count = selector.count if selector.picks else selector.end
    return 1 if count is None else value_of(count, fx)


def _size(selector: Selector, zone: Zone, fx: Fx) -> int:
    """How many cards its piles hold."""
    size = 0
    for seat, pile in selector.piles(fx):
        size += len(zone.get(fx.match.state, seat, pile))
    return size


def may_find(selector: Selector, fx: Fx) -> bool:
    """On public facts. Of a hidden zone, there must be as many cards as are asked for."""
    zone, count = selector.zone, wanted(selector, fx)
    if count < 1:
        return False
    if zone is None or (zone.public and not selector.takes_any_card):
        return bool(in_reach(selector, fx))
    return zone.refills or _size(selector, zone, fx) >= (1 if zone.public or selector.searches else count)


def _is_all_own(selector: Selector, fx: Fx) -> bool:
    if selector.zone and not selector.zone.pile_of:
        return selector.of in (None, "own")
    return all(seat == fx.seat for seat, _ in selector.piles(fx))


def can_pay(selector: Selector, fx: Fx) -> bool:
    """It looks at no card that is hidden from the player."""
    zone = selector.zone
    if zone and not zone.public and (not zone.owner_sees or not _is_all_own(selector, fx)):
        return may_find(selector, fx)
    held = _size(selector, zone, fx) if zone and selector.takes_any_card else len(true_matches(selector, fx))
    return held >= wanted(selector, fx) > 0


def open_zone(selector: Selector, fx: Fx) -> None:
    """Call it before hidden cards are seen or taken."""
    zone = selector.zone
    if zone and not zone.owner_sees:
        for seat, _ in selector.piles(fx):
            selector.vocabulary.open(fx, zone, seat, 0 if selector.searches else max(1, wanted(selector, fx)))


def piles_words(selector: Selector, fx: Fx, cards: Iterable[Held]) -> str:
    """Where one player's cards lie, in an order that says nothing of which card is where."""
    words = selector.vocabulary.pile_words
    return listed([*{words(fx.match, each): None for each in sorted(cards, key=_PLACE)}])


def by_owner(cards: Sequence[Held]) -> list[list[Held]]:
    if len(cards) < 2:
        return [[*cards]] if cards else []
    return [own for seat in SEATS if (own := [each for each in cards if each.seat == seat])]


def _show_to_picker(selector: Selector, fx: Fx) -> None:
    """To pick among the opponent's hidden cards, the player has to see them."""
    match, seen = fx.match, memory.recall(fx, selector.result) if selector.result else None
    if (seen and fx.seat in seen.known_to) or (selector.zone and _is_all_own(selector, fx)):
        return
    unseen = [each for each in _pickable(selector, fx, _cards_there(selector, fx)) if not each.shown]
    if theirs := sorted(each for each in unseen if each.seat != fx.seat or selector.result):
        match.mark_irreversible()
        memory.remember(fx, _OFFERED, theirs, (fx.seat,))
    for cards in by_owner(theirs):
        told = f"{PLAYER[fx.seat]} looks at {PLAYER[cards[0].seat]}'s {piles_words(selector, fx, cards)}"
        match.log_private(fx.seat, f"{told}: {match.titles(each.top for each in cards)}.", f"{told}.")


def _options(cards: Iterable[Held], *, apart: bool) -> dict[Option, Held]:
    return {
        option("card", each.top, each.pile, each.seat + 1) if apart else option("card", each.top): each
        for each in sorted(cards)
    }


def _labeller(selector: Selector, fx: Fx, held: dict[Option, Held], otherwise: Labeller) -> Labeller:
    """Says which pile each card is in."""
    match, choices = fx.match, {}
    for each, place in held.items():
        card, whose = match.cards[place.top], "" if place.seat == fx.seat else "enemy "
        where = whose + selector.vocabulary.pile_words(match, place)
        choices[each] = Choice(f"{card.title} ({where})", card.text, card=card.id)
    return lambda each: choices.get(each) or otherwise(each)


def pick_cards(
    selector: Selector, fx: Fx, *, fits: Callable[[Held], bool] | None = None, prompt: str = ""
) -> list[Held]:
    """What the selector means, asking the player if there is a choice. With `fits`, they may take nothing."""
    match, zone, chooses = fx.match, selector.zone, selector.picks and selector.random is None
    if selector.searches and lasting.forbidder(match, "search", ~fx.seat):
        return []
    if (
        zone is None or not zone.owner_sees or selector.of not in (None, "own") or zone.pile_of
    ) and match.first_time():
        open_zone(selector, fx)
        if chooses:
            _show_to_picker(selector, fx)
    if zone and chooses and match.is_answered() and len(piles := selector.piles(fx)) == 1:
        ((seat, pile),) = piles
        picks = fx.ask(()) if value_of(selector.count, fx) > 0 else ()
        return [held_card(p.card, seat, zone.name, pile, pile in zone.public) for p in picks if p != PASS]
    there = selector.still_there(fx)
    found = _matching(selector, fx, there)
    found = [each for each in found if fits(each)] if fits else found
    if zone and not zone.public:
        hidden = there
    else:
        hidden = [each for each in there if not (each.uid or each.shown or selector.rules_out(fx, each))]
    if not chooses:
        if hidden and (selector.tests or selector.extreme):
            match.mark_irreversible()
        return found if selector.random is None else _at_random(selector, fx, found)
    count = value_of(selector.count, fx)
    if count < 1:
        return []
    # A zone's cards are listed pile by pile.
    apart = len({each[1:4] for each in (found[:1] + found[-1:] if zone else found)}) > 1
    held = _options(found, apart=apart)
    options = [*held] if count == 1 else [o for o in held for _ in range(min(count, found.count(held[o])))]
    narrowed = bool(hidden and (selector.tests or selector.extreme or fits))
    optional = selector.searches or bool(hidden and fits)
    labeller = _TAKE_NOTHING if optional else _HAVE_NONE
    picks = fx.ask(
        [*options, PASS] if not options or (optional and count == 1 and selector.up_to is None) else options,
        prompt,
        count=count,
        fewest=0 if options and (selector.up_to is not None or (optional and count > 1)) else None,
        secret=bool(hidden) and (narrowed or optional or len(hidden) > count or selector.up_to is not None),
        owner=hidden[0].seat if hidden else None,
        labeller=_labeller(selector, fx, held, labeller) if apart else labeller,
    )
    return [held[pick] for pick in picks if pick != PASS]


def confirm_hidden(selector: Selector, fx: Fx, cards: list[Held]) -> None:
    """For a step whose questions depend on what a hidden card is: one that comes whatever the card is."""
    if hidden := [each for each in selector.still_there(fx) if not each.uid and not each.shown]:
        options = [option("card", each.top) for each in cards] or [PASS]
        fx.ask(options, secret=True, owner=hidden[0].seat, labeller=_TAKE_NOTHING)


def _at_random(selector: Selector, fx: Fx, found: list[Held]) -> list[Held]:
    """The step may ask more and so run again, when the same cards must come up."""
    ordered = sorted(found)
    drawn = fx.match.once(
        lambda: tuple(Option("at", ref=ordered.index(each)) for each in selector.at_random(fx, ordered))
    )
    return [ordered[each.ref] for each in drawn if each.ref < len(ordered)]


def take(selector: Selector, fx: Fx, card: Held) -> None:
    """Out of its pile, and out of what has been looked at."""
    state, zone = fx.match.state, selector.vocabulary.zones[card.zone]
    pile = list(zone.get(state, card.seat, card.pile))
    from_top = selector.top is not None or (zone.ordered and bool(selector.result))
    del pile[len(pile) - 1 - pile[::-1].index(card.top) if from_top else pile.index(card.top)]
    zone.set(state, card.seat, card.pile, pile)
    selector.vocabulary.took(fx, card, picked=selector.picks or not from_top)
    if selector.result and (seen := memory.recall(fx, SEEN)):
        left: list[Any] = list(seen.cards)
        if (at := next((i for i, each in enumerate(left) if each[:4] == card[:4]), None)) is not None:
            del left[at]
            memory.remember(fx, SEEN, left, seen.known_to, on_top=seen.on_top)
