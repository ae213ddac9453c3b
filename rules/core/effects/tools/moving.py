"""Moving cards by hand, from any of a game's zones to any other, and looking at the top of a deck."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.core.effects import picking
from rules.core.effects.selectors import ask_pieces
from rules.core.effects.tools.steps import ManualContext, ManualStep, Toolkit, always, in_play, never
from rules.core.effects.vocabulary import Zone
from rules.core.engine.events import PLAYER
from rules.core.engine.options import card_options
from rules.core.engine.questions import PASS, Choice, Option, Tone
from rules.core.engine.state import Frame, Held
from rules.core.text.voice import SEEN
from rules.core.text.wording import capitalised

MOST_CARDS = 10
INTO_PLAY, JUST_REVEAL = "Into play", "Just reveal"
_DECK_PLACES = {"deck": "Shuffle into deck", "deck_top": "Top of deck", "deck_bottom": "Bottom of deck"}
_REORDER = Option("reorder")
_AFTER_LOOKING = {
    _REORDER: Choice("Change their order", tone=Tone.PLAIN),
    PASS: Choice("Leave the rest", tone=Tone.PLAIN, passes=True),
}

Written = dict[str, Any]


@dataclass(frozen=True, eq=False, kw_only=True)
class Mover:
    """A game's ways to move cards."""

    zones: Sequence[str]
    """Those that cards are taken from."""
    several: bool = False
    """Cards that the player can see are picked several at a time."""
    revealed: Mapping[str, str]
    """The label for each place that a hidden card can also go to face up."""
    onto: Any = None
    """What a card that is put into play goes on, if the rules do not say."""
    holder: Callable[[ManualContext, Any], Written] | None = None
    """For a zone that is under a piece: the selector of that one piece."""

    def sources(self, fx: ManualContext) -> Iterator[ManualStep]:
        yield ManualStep("A card in play", self._from_play, lambda fx: bool(_movable(fx)), group="In play")
        for owner, whose, group in ((fx.seat, "Your", "Yours"), (1 - fx.seat, "Enemy", "Enemy")):
            tone = Tone.OWN if owner == fx.seat else Tone.ENEMY
            for name in self.zones:
                for words, run, possible in self._ways_from(fx, fx.kit.vocabulary.zones[name], owner):
                    yield ManualStep(f"{whose} {words}", run, possible, group=group, tone=tone)

    def _ways_from(self, fx: ManualContext, zone: Zone, owner: int) -> Iterator[tuple[str, Any, Any]]:
        own = owner == fx.seat
        cards: Written = {"in": zone.name, "of": "own" if own else "enemy"}
        if zone.pile_of:
            for piece in _holders(fx, owner):
                words = f"{zone.words} of {fx.kit.name(fx.match, piece)}"
                under = partial(self._under, zone, piece)
                run = partial(self.pick, under(fx)) if own else partial(self._theirs, under)
                yield words, run, partial(_holds, under(fx))
        elif not zone.owner_sees:
            yield f"{zone.words}, from the top", partial(self.off_end, cards, "top"), partial(_holds, cards)
            if zone.name == "deck" and own:
                yield "deck, from the bottom", partial(self.off_end, cards, "bottom"), partial(_holds, cards)
                yield "deck, by a search", self.search, partial(_holds, cards)
        elif own or zone.public == zone.piles:
            yield zone.words, partial(self.pick, cards), partial(_holds, cards)
        else:
            if zone.public:
                yield f"{zone.words}, face up", partial(self.pick, cards), partial(_shows, cards)
            theirs = partial(self._theirs, lambda fx: {"in": zone.name})
            yield f"{zone.words}, their choice", theirs, partial(_holds, cards)

    def _under(self, zone: Zone, piece: Any, fx: ManualContext) -> Written:
        assert self.holder
        return {"in": zone.name, "of": self.holder(fx, piece)}

    def _places(self, fx: ManualContext, owner: int, *, may_reveal: bool = False) -> dict[str, Written]:
        """The keys of a `send` step, by label."""
        places: dict[str, Written] = {}
        for name, place in fx.kit.vocabulary.places.items():
            if fx.kit.vocabulary.room_in(fx.match, place, owner) == 0:
                continue
            if not place.zone.pile_of:
                places[_DECK_PLACES.get(name) or capitalised(place.zone.words)] = {"to": name}
            elif self.holder:
                for piece in _holders(fx, owner):
                    label = f"{place.zone.words} of {fx.kit.name(fx.match, piece)}"
                    places[label] = {"to": name, "onto": self.holder(fx, piece)}
            if may_reveal and name in self.revealed:
                places[self.revealed[name]] = {"to": name, "reveal": True}
        return places

    def _send_picked(self, fx: ManualContext, cards: Written, picked: list[Held], skip: str = "") -> None:
        """`skip` is a place not to offer."""
        first, vocabulary = picked[0], fx.kit.vocabulary
        places = self._places(fx, first.seat, may_reveal=not all(each.shown for each in picked))
        labels = [label for label, place in places.items() if place["to"] != skip or "onto" in place]
        labels += [JUST_REVEAL] * (skip in self.revealed)
        onto = fx.selector(self.onto) if self.onto else None
        enters = len(picked) == 1 and first.seat == fx.seat and vocabulary.can_enter(fx, first, onto)
        titles = fx.match.titles(each.top for each in picked)
        where = fx.among(f"where to, for {titles}?", [*labels, *[INTO_PLAY] * enters])
        fx.picked = picked
        if where == JUST_REVEAL:
            fx.do({"show": {**cards, "pick": len(picked)}})
        elif where == INTO_PLAY:
            fx.do({"put_into_play": {**cards, "pick": 1}, **({"onto": self.onto} if self.onto else {})})
        else:
            fx.do({"send": {**cards, "pick": len(picked)}, **places[where]})

    def pick(self, cards: Written, fx: ManualContext) -> None:
        several = self.several and len(picking.in_reach(fx.selector(cards), fx)) > 1
        selector = fx.selector({**cards, **({"up_to": MOST_CARDS} if several else {"pick": 1})})
        if picked := picking.pick_cards(selector, fx, prompt="move which?"):
            self._send_picked(fx, cards, picked, skip=cards["in"])
        else:
            fx.match.say(f"{PLAYER[fx.seat]} moves nothing.")

    def search(self, fx: ManualContext) -> None:
        fx.match.mark_irreversible()
        deck = {"in": "deck", "pick": 1}
        if picked := picking.pick_cards(fx.selector(deck), fx, prompt="take which card?"):
            self._send_picked(fx, deck, picked, skip="deck")
        else:
            fx.match.say(f"{PLAYER[fx.seat]} searches and takes nothing.")
            fx.do({"shuffle": "own"})

    def _unseen_to(self, fx: ManualContext, cards: Written, owner: int) -> tuple[int, str] | None:
        """How many cards that the player cannot see go where, unless their owner refuses to show them."""
        count = fx.how_many("how many cards?", max(1, min(MOST_CARDS, len(fx.selector(cards).reach(fx)))))
        places = self._places(fx, owner)
        where = fx.among("where to?", places)
        zone = fx.kit.vocabulary.places[places[where]["to"]].zone
        fx.label = f"{fx.label}: {count} to {where}"
        return (count, where) if owner == fx.seat or zone.public != zone.piles or fx.is_allowed() else None

    def off_end(self, cards: Written, end: str, fx: ManualContext) -> None:
        owner = fx.seat ^ (cards["of"] == "enemy")
        if chosen := self._unseen_to(fx, cards, owner):
            fx.do({"send": {**cards, end: chosen[0]}, **self._places(fx, owner)[chosen[1]]})

    def _theirs(self, as_own: Callable[[ManualContext], Written], fx: ManualContext) -> None:
        """Of the opponent's hidden cards, the opponent chooses which."""
        theirs = fx.acting_as(1 - fx.seat)
        cards = as_own(theirs)
        as_enemys = as_own(fx) if "of" in cards else {**cards, "of": "enemy"}
        if chosen := self._unseen_to(fx, as_enemys, theirs.seat):
            count, where = chosen
            theirs.label = f"{PLAYER[fx.seat]} has you move {count} to “{where}”. Pick which"
            theirs.do({"send": {**cards, "pick": count}, **self._places(theirs, theirs.seat)[where]})

    def _from_play(self, fx: ManualContext) -> None:
        (piece,) = ask_pieces(fx.kit.vocabulary, fx, _movable(fx), 1, "move which card?")
        places = self._places(fx, piece.seat)
        where = fx.among(f"where to, for {fx.kit.name(fx.match, piece)}?", places)
        if piece.shown or piece.seat == fx.seat or fx.is_allowed():
            fx.do({"send": fx.aim_at([piece]), **places[where]})

    def sort(self, fx: ManualContext) -> None:
        """One of the cards that were looked at goes somewhere, and then the player is asked again."""
        cards, bare = fx.match.cards, fx.kit.vocabulary.bare[SEEN]
        if not (seen := fx.selector(SEEN).still_there(fx)):
            return
        choices = {
            each: Choice(cards[each.card].title, cards[each.card].text, card=each.card)
            for each in card_options(card.top for card in seen)
        }
        choices |= {each: choice for each, choice in _AFTER_LOOKING.items() if each == PASS or len(seen) > 1}
        prompt = f"From the top: {fx.match.titles(each.top for each in seen)}. Move one?"
        (pick,) = fx.ask(choices, prompt, labeller=choices.get)
        if pick == _REORDER:
            fx.label = "put them in order"
            fx.do({"reorder": "top"})
        elif pick != PASS:
            card = next(each for each in seen if each.top == pick.card)
            self._send_picked(fx, dict(bare), [card], skip="deck_top")
            fx.match.then(_sorting(fx))


def _sorting(fx: ManualContext) -> Frame:
    return Frame(f"{fx.kit.prefix}.sort", fx.seat, 0, fx.origin, fx.bound)


def _holders(fx: ManualContext, owner: int) -> list[Any]:
    return [each for each in in_play(fx) if each.seat == owner and each.kind in fx.kit.vocabulary.host.kinds]


def _movable(fx: ManualContext) -> list[Any]:
    return [each for each in in_play(fx) if each.kind in fx.kit.vocabulary.movable]


def _holds(cards: Written, fx: ManualContext) -> bool:
    return bool(fx.selector(cards).reach(fx))


def _shows(cards: Written, fx: ManualContext) -> bool:
    return any(each.shown for each in fx.selector(cards).reach(fx))


def _look(written: Written, fx: ManualContext) -> None:
    fx.do(written)
    if fx.selector(SEEN).still_there(fx):
        fx.match.then(_sorting(fx))
    else:
        fx.match.say("That deck is empty.")


def looks(verb: str, deck: str, counts: Iterable[int]) -> list[ManualStep]:
    """`verb` is "See" or "Reveal", and `deck` is "own" or "enemy". It needs `add_sorting`."""
    whose, needs_consent = ("your", never) if deck == "own" else ("enemy", always)
    key = "show" if verb == "Reveal" else "look_at"
    steps = {count: {key: {"in": "deck", "of": deck, "top": count}} for count in counts}
    return [
        ManualStep(f"{verb} {whose} top {count}", partial(_look, written), needs_consent=needs_consent)
        for count, written in steps.items()
    ]


def add_sorting(kit: Toolkit, mover: Mover) -> None:
    kit.rule("sort", mover.sort)
