"""Verbs that show hidden cards, and put them back in order. Later steps call the cards "seen"."""

from functools import partial
from itertools import permutations
from typing import Literal

from rules.core.effects import memory, picking
from rules.core.effects.selectors import AnyCards, Selector
from rules.core.effects.terms import Fx, Step
from rules.core.effects.vocabulary import CARD
from rules.core.engine import sightings
from rules.core.engine.events import PLAYER
from rules.core.engine.options import card_options
from rules.core.engine.questions import Choice, Option, Tone
from rules.core.engine.state import SEATS, Held
from rules.core.text.voice import SEEN, THAT, THOSE, Referent, Voice
from rules.core.text.wording import counted, top_cards

_MOST_IN_ONE_QUESTION = 3


def _whose_piles(selector: Selector, fx: Fx, cards: list[Held]) -> str:
    whose = "their" if cards[0].seat == fx.seat else f"{PLAYER[cards[0].seat]}'s"
    return f"{whose} {picking.piles_words(selector, fx, cards)}"


def _cards(selector: Selector, fx: Fx) -> list[Held]:
    """Unless they come from one end of a pile, their order says nothing of how they lie."""
    cards = picking.pick_cards(selector, fx)
    return cards if selector.end is not None or selector.result else sorted(cards)


def _finish(selector: Selector, fx: Fx, cards: list[Held], seats: tuple[int, ...]) -> None:
    if selector.top is not None:
        selector.vocabulary.saw(fx, cards, seats)
    memory.remember(fx, SEEN, cards, seats, on_top=selector.top is not None)
    memory.remember_amount(fx, len(cards))


def _seen(selector: Selector, voice: Voice, *, secret: bool) -> Referent:
    referent = selector.referent(voice)
    counted_out = selector.picks or selector.end is not None
    single = not selector.plural(voice) if counted_out else bool(referent and not referent.plural)
    return Referent("it" if single else "them", not single, secret, selector.owner(voice))


def _check(selector: Selector, voice: Voice, key: str) -> None:
    selector.must_be(frozenset({CARD}), voice, key)
    zone = selector.zone
    if selector.kinds != {CARD} or not (selector.secret(voice) or (zone and zone.piles != zone.public)):
        voice.refuse("everyone can see these cards already")
    if selector.searches:
        voice.refuse("say how many from the top, or search with send")


class LookAt(Step):
    """The player sees hidden cards, which stay where they are."""

    example = '{ look_at = { in = "deck", top = 3 } }'

    look_at: AnyCards
    """Which cards."""

    def run(self, fx: Fx) -> None:
        selector, match = self.look_at, fx.match
        cards = _cards(selector, fx)
        for own in picking.by_owner(cards):
            match.mark_irreversible()
            who, pile, titles = (
                PLAYER[fx.seat],
                _whose_piles(selector, fx, own),
                match.titles(e.top for e in own),
            )
            if selector.top is not None:
                secret, public = f"{titles} on top of {pile}", f"{top_cards(len(own))} of {pile}"
            else:
                secret, public = f"{titles} in {pile}", f"{counted(len(own), 'card')} in {pile}"
            match.log_private(fx.seat, f"{who} sees {secret}.", f"{who} looks at {public}.")
        _finish(selector, fx, cards, (fx.seat,))

    def possible(self, fx: Fx) -> bool:
        zone = self.look_at.zone
        return bool((zone and zone.refills) or picking.in_reach(self.look_at, fx))

    def leaves(self, voice: Voice) -> Voice:
        return voice.naming(SEEN, _seen(self.look_at, voice, secret=True)).naming(THAT)

    def words(self, voice: Voice) -> str:
        _check(self.look_at, voice, "look_at")
        if self.look_at.reads_identity:
            voice.refuse('look at the cards first, and then select from "seen"')
        return f"{voice.does('look')} at {self.look_at.words(voice)}"


class Show(Step):
    """Everyone sees hidden cards, which stay where they are. They are "those" as well as "seen"."""

    example = '{ show = { in = "hand", of = "enemy" } }'

    show: AnyCards
    """Which cards."""

    def run(self, fx: Fx) -> None:
        selector, match = self.show, fx.match
        cards = [each._replace(shown=True) for each in _cards(selector, fx)]
        for own in picking.by_owner(cards):
            match.mark_irreversible()
            titles = match.titles(each.top for each in own)
            match.say(f"{PLAYER[fx.seat]} reveals {titles} from {_whose_piles(selector, fx, own)}.")
            sightings.shown_in_hand(match.state, own[0].seat, [e.top for e in own if e.zone == "hand"])
        memory.remember(fx, THOSE, cards)
        if selector.result == SEEN:
            memory.remember_amount(fx, len(cards))
        else:
            _finish(selector, fx, cards, SEATS)

    def possible(self, fx: Fx) -> bool:
        zone = self.show.zone
        return bool((zone and zone.refills) or picking.in_reach(self.show, fx))

    def payable(self, fx: Fx) -> bool:
        return self.possible(fx) and picking.can_pay(self.show, fx)

    def leaves(self, voice: Voice) -> Voice:
        seen = _seen(self.show, voice, secret=False)
        voice = voice.naming(
            THOSE, seen._replace(words="those cards" if seen.plural else "that card")
        ).naming(THAT)
        return voice if self.show.result == SEEN else voice.naming(SEEN, seen)

    def words(self, voice: Voice) -> str:
        _check(self.show, voice, "show")
        return f"{voice.does('reveal')} {self.show.words(voice)}"


def _arrangement(names: dict[str, str], option: Option) -> Choice:
    order = " over ".join(names[card] for card in option.card.split())
    label = option.verb.title() + (order and f": {order}")
    return Choice(label, tone=Tone.OWN if option.verb == "top" else Tone.ENEMY)


class Reorder(Step):
    """Put the cards that were seen in a deck back together, in any order."""

    example = '{ reorder = "top" }'

    reorder: Literal["top", "bottom", "either"]
    """On which end of the deck. "either" lets the player choose one for them all."""

    def _cards(self, fx: Fx) -> list[Held]:
        cards = [each for each in self.vocabulary.bare_target(SEEN).still_there(fx) if each.zone == "deck"]
        return [each for each in cards if each.seat == cards[0].seat]

    def possible(self, fx: Fx) -> bool:
        return bool(self._cards(fx))

    def _ask(self, fx: Fx, cards: list[Held]) -> tuple[str, list[str]]:
        """The end, and the cards from the top down."""
        ends, left = (
            ("top", "bottom") if self.reorder == "either" else (self.reorder,),
            [e.top for e in cards],
        )
        hidden = {"secret": not cards[0].shown and len(cards) > 1, "owner": cards[0].seat}
        few = len(left) <= _MOST_IN_ONE_QUESTION
        orders = dict.fromkeys(" ".join(order) for order in permutations(left)) if few else [""]
        (pick,) = fx.ask(
            (Option(end, order) for end in ends for order in orders),
            f"Where in the deck {'does it' if len(cards) == 1 else 'do they'} go?",
            labeller=partial(_arrangement, {card: fx.match.cards[card].title for card in left}),
            **(hidden if few else {}),
        )
        ordered = pick.card.split()
        while len(left) > 1 and not few:
            (card,) = fx.ask(
                card_options(left), f"Which goes {'next' if ordered else 'uppermost'}?", **hidden
            )
            left.remove(card.card)
            ordered.append(card.card)
        return pick.verb, ordered if few else ordered + left

    def run(self, fx: Fx) -> None:
        cards, match, seen = self._cards(fx), fx.match, memory.recall(fx, SEEN)
        if not cards or seen is None or fx.seat not in seen.known_to:
            return
        end, ordered = self._ask(fx, cards)
        selector, shown = self.vocabulary.bare_target(SEEN), cards[0].shown
        for card in cards:
            picking.take(selector, fx, card)
        place = self.vocabulary.places[f"deck_{end}"]
        place.put(match, cards[0].seat, 0, ordered if end == "top" else ordered[::-1], shown)
        if end == "top" and not shown:
            self.vocabulary.saw(fx, cards, (fx.seat,))
        told = f"{PLAYER[fx.seat]} puts {{}} on the {end} of that deck."
        named = told.format(match.titles(ordered))
        if shown:
            match.say(named)
        else:
            match.log_private(fx.seat, named, told.format(counted(len(cards), "card")))

    def words(self, voice: Voice) -> str:
        seen = voice.referent(SEEN)
        end = "the top or the bottom" if self.reorder == "either" else f"the {self.reorder}"
        return f"{voice.does('put')} {seen.words} back on {end}" + " in any order" * seen.plural


TERMS = (LookAt, Show, Reorder)
