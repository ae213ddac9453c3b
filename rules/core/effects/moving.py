"""Verbs that move cards: from any zone, or from play, to any other."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from rules.core.effects import memory, picking
from rules.core.effects.amounts import Positive, chosen, spelt, value_of
from rules.core.effects.players import owner_words, seats
from rules.core.effects.selectors import AnyCards, Pieces, Selector
from rules.core.effects.terms import Fx, Named, Step
from rules.core.effects.vocabulary import CARD, CARDS, Place
from rules.core.engine import sightings
from rules.core.engine.events import PLAYER
from rules.core.engine.state import SEATS, Held, State, held_card
from rules.core.text.voice import IT, SEEN, THAT, THOSE, Referent, Voice
from rules.core.text.wording import counted

NamedPlace = Annotated[Place, Named("place")]


def _results(voice: Voice, *, single: bool, secret: bool, whose: str) -> Voice:
    those = Referent("that card" if single else "those cards", not single, secret, whose)
    return voice.naming(THOSE, those).naming(THAT)


def _remember(fx: Fx, cards: list[Held], known_to: Iterable[int], amount: int | None = None) -> None:
    if THOSE in fx.match.pool.watches:
        memory.remember(fx, THOSE, cards, SEATS if all(each.shown for each in cards) else tuple(known_to))
    memory.remember_amount(fx, len(cards) if amount is None else amount)


def _is_single(selector: Selector, voice: Voice) -> bool:
    referent = selector.referent(voice)
    if selector.picks or selector.end is not None:
        return not selector.plural(voice)
    return bool(referent and not referent.plural)


def _after_taking(selector: Selector, voice: Voice) -> Voice:
    """What is left of cards that were looked at is "the rest"."""
    if selector.result == SEEN and (selector.picks or selector.tests) and SEEN in voice.referents:
        return voice.naming(SEEN, voice.referents[SEEN]._replace(words="the rest", plural=True))
    return voice


def _cards_meant(selector: Selector, fx: Fx, **how: Any) -> list[Held]:
    """Those that are not in play. A card that has left play can still name itself."""
    if selector.kinds == {CARD}:
        return picking.pick_cards(selector, fx, **how)
    return [each for each in _off_the_board(selector, fx) if not how.get("fits") or how["fits"](each)]


def _off_the_board(selector: Selector, fx: Fx) -> list[Held]:
    if CARD in selector.kinds:
        return picking.true_matches(selector, fx)
    if selector.is_bare("this_card") and not selector.matches(fx):
        return selector.vocabulary.locate_source(fx)
    return []


class Draw(Step):
    """Draw cards. Later steps call them "those"."""

    example = "{ draw = 2 }"

    draw: Positive
    """How many."""

    def run(self, fx: Fx) -> None:
        count = chosen(self.draw, fx)
        drawn = self.vocabulary.draw(fx, count) if count else []
        if THOSE in fx.match.pool.watches or THAT in fx.match.pool.watches:
            _remember(fx, [held_card(card, fx.seat, "hand", shown=False) for card in drawn], (fx.seat,))

    def possible(self, fx: Fx) -> bool:
        return value_of(self.draw, fx) > 0

    def worth_offering(self, fx: Fx) -> bool:
        return (count := value_of(self.draw, fx)) > 0 and self.vocabulary.can_draw(fx, count)

    def leaves(self, voice: Voice) -> Voice:
        return _results(voice, single=self.draw == 1, secret=True, whose="own")

    def words(self, voice: Voice) -> str:
        (verb, noun), number = self.vocabulary.draw_words, spelt(self.draw, voice)
        return f"{voice.does(verb)} {number.of(noun)}{number.tail}"


class Send(Step):
    """Move cards, in play or not, to a zone of their owner's. Later steps call them "those"."""

    example = '{ send = { in = "hand", pick = 1 }, to = "deck_bottom" }'

    send: AnyCards
    """Which cards. A pick from a deck is a search: the player may take nothing, and the deck is shuffled."""
    to: NamedPlace
    """Where."""
    onto: Pieces | None = None
    """For a place that is under a card in play: which, if not this card's host."""
    reveal: bool = False
    """Everyone sees which they are. Hidden cards that had to match a filter are always revealed."""

    @model_validator(mode="after")
    def _has_a_use_for_onto(self) -> Self:
        if self.onto and not self.to.zone.pile_of:
            raise ValueError(f"{self.to.name} is under no card, so it takes no onto")
        return self

    @cached_property
    def _reveals(self) -> bool:
        return self.reveal or self.send.reads_identity

    def _holders(self, fx: Fx) -> list[Any]:
        """A card only ever goes to its owner's side."""
        host, selector = self.vocabulary.host, self.send
        owners = {seat for seat, _ in selector.piles(fx)} if selector.zone else SEATS
        return [e for e in (self.onto or host).matches(fx) if e.kind in host.kinds and e.seat in owners]

    def possible(self, fx: Fx) -> bool:
        selector = self.send
        if self.to.zone.pile_of and not self._holders(fx):
            return False
        if selector.kinds == {CARD}:
            return picking.may_find(selector, fx)
        return bool(selector.matches(fx) or _off_the_board(selector, fx))

    def payable(self, fx: Fx) -> bool:
        selector = self.send
        if not self.possible(fx):
            return False
        if selector.kinds == {CARD}:
            return picking.can_pay(selector, fx)
        return not selector.picks or len(selector.matches(fx)) >= picking.wanted(selector, fx)

    def run(self, fx: Fx) -> None:
        selector, holder = self.send, None
        if self.to.zone.pile_of:
            picker = fx.copy()
            holders = (self.onto or self.vocabulary.host).choose(picker, self._holders(fx))
            if not holders:
                fx.bound = picker.bound
                _remember(fx, [], ())
                return
            holder = holders[0]
        if (
            selector.zone
            and selector.zone.refills
            and selector.top is not None
            and self.to.zone is not selector.zone
        ):
            self._send_one_by_one(fx)
            return
        pieces = [] if selector.kinds == {CARD} else selector.choose(fx)
        cards = _cards_meant(selector, fx)
        arrived: list[Held] = []
        sent = 0
        for piece in pieces:
            if fx.match.state.piece(piece.uid) and (holder is None or holder.seat == piece.seat):
                left = self.vocabulary.send_piece(fx, piece, self.to, self._pile(holder))
                arrived, sent = arrived + left, sent + bool(left)
        _note_sightings(fx.match.state, [], arrived)
        moved = self._send_cards(fx, cards, holder)
        knowing = self._knowing(fx, cards) if THOSE in fx.match.pool.watches else ()
        _remember(fx, arrived + moved, knowing, sent + len(moved))
        if holder and self.onto and self.onto.picks:
            fx.bind(IT, (holder.uid,))
        if pieces:
            self.vocabulary.settle(fx)

    def _pile(self, holder: Any) -> int:
        pile_of = self.to.zone.pile_of
        return pile_of(holder) if pile_of else 0

    def _send_one_by_one(self, fx: Fx) -> None:
        """The zone may be filled again part of the way through, from the very cards that have just left."""
        selector, vocabulary, state, arrived = self.send, self.vocabulary, fx.match.state, list[Held]()
        zone, count = selector.zone, value_of(selector.top, fx)
        assert zone is not None
        for seat, pile in selector.piles(fx):
            cards, came = list[Held](), list[Held]()
            for _ in range(count):
                vocabulary.open(fx, zone, seat, 1)
                if held := zone.get(state, seat, pile):
                    cards.append(Held(held[-1], seat, zone.name, pile, shown=False))
                    picking.take(selector, fx, cards[-1])
                    came += self._put(fx, cards[-1:], None)
            self._tell(fx, cards, came, None)
            arrived += came
        _remember(fx, arrived, self._knowing(fx, arrived))

    def _send_cards(self, fx: Fx, cards: list[Held], holder: Any) -> list[Held]:
        selector, vocabulary, match, place = self.send, self.vocabulary, fx.match, self.to
        moving, arrived = [], []
        for own in picking.by_owner(cards):
            if holder is None or holder.seat == own[0].seat:
                moving.append(
                    vocabulary.may_move(fx, own[: vocabulary.room_in(match, place, own[0].seat)], place)
                )
                for card in moving[-1]:
                    picking.take(selector, fx, card)
        if selector.searches:
            _close_search(selector, fx)
        for own in filter(None, moving):
            came = self._put(fx, own, holder)
            self._tell(fx, own, came, holder)
            arrived += came
        if not cards and selector.searches:
            match.say(f"{PLAYER[fx.seat]} searches and takes nothing.")
        elif not cards and selector.zone and selector.pick is not None and picking.wanted(selector, fx):
            noun = selector.described(match.cards[fx.origin.card].voice, CARDS)
            owner = PLAYER[next((seat for seat, _ in selector.piles(fx)), fx.seat)]
            match.say(f"{owner} has no {noun} to {'move' if self.to.verb == 'put' else self.to.verb}.")
        return arrived

    def _put(self, fx: Fx, cards: list[Held], holder: Any) -> list[Held]:
        place, seat, reveals, arrived = self.to, cards[0].seat, self._reveals, []
        face_up: list[str] = []
        face_down: list[str] = []
        for card in cards:
            (face_up if reveals or card.shown else face_down).append(card.top)
        for shown, alike in ((True, face_up), (False, face_down)):
            if alike:
                pile = place.put(fx.match, seat, self._pile(holder), alike, shown)
                seen = shown or pile in place.zone.public
                arrived += [held_card(card, seat, place.zone.name, pile, seen) for card in alike]
        return arrived

    def _knowing(self, fx: Fx, cards: list[Held]) -> list[int]:
        """Who knows which the cards are, if not everyone does."""
        selector, zones = self.send, self.vocabulary.zones
        owners = {e.seat for e in cards if self.to.zone.owner_sees or zones[e.zone].owner_sees}
        earlier = memory.recall(fx, selector.result) if selector.result else None
        chose = selector.picks and selector.random is None
        saw = [fx.seat] if chose or (earlier and fx.seat in earlier.known_to) else []
        return [*(owners if len({each.seat for each in cards}) == 1 else ()), *saw]

    def _tell(self, fx: Fx, cards: list[Held], arrived: list[Held], holder: Any) -> None:
        if not cards:
            return
        match, vocabulary, owner = fx.match, self.vocabulary, cards[0].seat
        under = vocabulary.names(match, [holder], fx.seat) if holder else ""
        template = vocabulary.told.get((cards[0].zone, self.to.name))
        if self.send.searches and self.to.name == "hand" and owner == fx.seat:
            template = "{owner} searches and takes {cards}."
        elif template is None:
            whose = "their" if owner == fx.seat else "{owner}'s"
            to = self.to.words.format(whose="their") or f"to {whose} {self.to.zone.words}"
            template = f"{PLAYER[fx.seat]} moves {{cards}} from {whose} {{zone}} {to}."
        zone = picking.piles_words(self.send, fx, cards) if "{zone}" in template else ""
        say = partial(template.format, owner=PLAYER[owner], holder=under, zone=zone)
        shown = [each.top for each in arrived if each.shown]
        hidden = [each.top for each in arrived if not each.shown]
        if shown:
            if not all(each.shown for each in cards):
                match.mark_revealed(owner)
            match.say(say(cards=match.titles(shown)))
        if hidden:
            unnamed, knowing = say(cards=counted(len(hidden), "card")), self._knowing(fx, cards)
            if any(seat != owner for seat in knowing) or not vocabulary.zones[cards[0].zone].owner_sees:
                match.mark_revealed(owner)
            if knowing:
                match.log_private(knowing[0], say(cards=match.titles(hidden)), unnamed)
            else:
                match.say(unnamed)
        _note_sightings(match.state, cards, arrived)
        vocabulary.moved(fx, cards, arrived)

    def leaves(self, voice: Voice) -> Voice:
        selector, zone = self.send, self.to.zone
        public = (
            self._reveals or zone.piles == zone.public or not (selector.secret(voice) or _is_mixed(selector))
        )
        single, whose = _is_single(selector, voice), selector.owner(voice)
        voice = _after_taking(selector, (self.onto.leaves(voice) if self.onto else voice))
        voice = voice.forgetting(IT) if selector.leaves(voice) is not voice else voice
        return _results(voice, single=single, secret=not public, whose=whose)

    def words(self, voice: Voice) -> str:
        selector, place = self.send, self.to
        in_play = selector.kinds != {CARD}
        selector.must_be(self.vocabulary.movable | {CARD}, voice, "send")
        verb, where = place.of_piece if in_play and place.of_piece else (place.verb, place.words)
        single = _is_single(selector, voice) or (in_play and not selector.plural(voice))
        owner = selector.owner(voice)
        whose = owner_words(voice, owner) if owner else "its owner's" if single else "their owner's"
        where = where.format(whose=whose)
        if place.zone.pile_of:
            holder = self.onto or self.vocabulary.host
            holder.must_be(self.vocabulary.host.kinds, voice, "onto")
            if not (holder.definite or holder.count == 1):
                voice.refuse("onto must be one card: add pick = 1")
            under = holder.words(voice.naming_sides())
            where = f"onto {under}" if self.onto else ""
        if self.reveal and not (selector.secret(voice) or _is_mixed(selector)):
            voice.refuse("everyone can see these cards already, so leave reveal out")
        shown = ", revealed" * (self.reveal and not selector.reads_identity)
        if not _is_a_search(selector):
            return f"{voice.does(verb)} {selector.words(voice)} {where}".rstrip() + shown
        search = _search_words(selector, voice)
        if not (self._reveals or place.zone.public):
            shown = f", without revealing {'it' if single else 'them'}"
        if place.name == "hand" and selector.of in (None, "own"):
            return search + shown
        return f"{search} and {voice.does(verb)} {'it' if single else 'them'} {where}".rstrip() + shown


def _note_sightings(state: State, cards: list[Held], arrived: list[Held]) -> None:
    """`cards` are where those that `arrived` were before, unless that was in play."""
    for card in arrived:
        if cards and cards[0].zone == "hand" and card.shown:
            sightings.left_hand(state, card.seat, card.top)
        elif cards and cards[0].zone == "hand":
            sightings.left_hand_unseen(state, card.seat)
        elif card.zone == "hand" and card.shown:
            sightings.joined_hand(state, card.seat, [card.top])


def _is_mixed(selector: Selector) -> bool:
    """Some of its zone is face up, and some is not."""
    return bool(selector.zone and selector.zone.public and selector.zone.piles != selector.zone.public)


def _is_a_search(selector: Selector) -> bool:
    return selector.searches and selector.picks and selector.random is None and not selector.extreme


def _search_words(selector: Selector, voice: Voice) -> str:
    number = spelt(selector.count, voice, inline=True)
    if selector.pick == 1:
        what = selector.a(voice, CARDS)
    else:
        count = (
            "any number of" if selector.up_to == "any" else "up to " * (selector.pick is None) + number.number
        )
        what = f"{count} {selector.described(voice, CARDS, plural=selector.count != 1)}{number.tail}"
    return f"{voice.does('search')} {selector.zone_words(voice)} for {what}"


def _close_search(selector: Selector, fx: Fx) -> None:
    if selector.zone and selector.zone.name == "deck":
        for seat, _ in selector.piles(fx):
            selector.vocabulary.shuffle_deck(fx.match, seat)
            selector.vocabulary.searched(fx, seat)


class PutIntoPlay(Step):
    """Put one of the player's cards into play from any zone, for nothing. It becomes "it"."""

    example = '{ put_into_play = { in = "hand", pick = 1 } }'

    put_into_play: AnyCards
    """Which card. From a hidden zone, the player may take nothing."""
    onto: Pieces | None = None
    """What it goes on, for a card that needs something. Without it, whatever the rules allow."""

    def _fits(self, fx: Fx, card: Held) -> bool:
        return card.seat == fx.seat and self.vocabulary.can_enter(fx, card, self.onto)

    def possible(self, fx: Fx) -> bool:
        selector = self.put_into_play
        if not self.vocabulary.has_a_place(fx, self.onto):
            return False
        if selector.zone and selector.zone.refills:
            return True
        cards = picking.in_reach(selector, fx) if CARD in selector.kinds else _off_the_board(selector, fx)
        return any(not each.shown or self._fits(fx, each) for each in cards)

    def run(self, fx: Fx) -> None:
        selector, vocabulary, uids = self.put_into_play, self.vocabulary, list[int]()
        if not vocabulary.has_a_place(fx, self.onto):
            fx.bind(IT, ())
            return
        cards = _cards_meant(selector, fx, fits=partial(self._fits, fx))[:1]
        if not selector.picks:
            picking.confirm_hidden(selector, fx, cards)

        def take() -> None:
            for card in cards:
                picking.take(selector, fx, card)
                if card.zone == "hand":
                    sightings.left_hand(fx.match.state, card.seat, card.top)
                if not card.shown:
                    fx.match.mark_revealed(card.seat)
            if selector.searches:
                _close_search(selector, fx)

        if cards:
            uids.append(vocabulary.enter(fx, cards[0], self.onto, take))
        else:
            take()
        fx.bind(IT, filter(None, uids))

    def leaves(self, voice: Voice) -> Voice:
        return _after_taking(self.put_into_play, voice).naming(IT, Referent("the chosen card", whose="own"))

    def words(self, voice: Voice) -> str:
        selector, (verb, where, onto) = self.put_into_play, self.vocabulary.put_into_play
        if CARD not in selector.kinds and not selector.is_bare("this_card"):
            voice.refuse("this card is in play already: select one in a zone, with in")
        if voice.kinds and selector.kinds_in(voice) - {CARD} == self.vocabulary.host.kinds:
            voice.refuse(f"{self.vocabulary.host.noun.plural} do not come into play in this way")
        if not _is_single(selector, voice) or selector.of in ("enemy", "opponent", "any"):
            voice.refuse(
                "put one of your own cards into play at a time: give it pick = 1, and use repeat for more"
            )
        if (selector.secret(voice) or _is_mixed(selector)) and (selector.end or selector.random):
            voice.refuse('nobody has seen this card: reveal it first with show, and then say "seen"')
        if self.onto:
            self.onto.must_be(self.vocabulary.host.kinds, voice, "onto")
            where = onto.format(self.onto.words(voice.naming_sides()))
        if _is_a_search(selector):
            return f"{_search_words(selector, voice)} and {voice.does(verb)} it {where}".rstrip()
        return f"{voice.does(verb)} {selector.words(voice)} {where}".rstrip()


class Shuffle(Step):
    """Shuffle a deck."""

    example = '{ shuffle = "own" }'

    shuffle: Literal["own", "enemy", "any"]
    """Whose. "any" is both."""

    def run(self, fx: Fx) -> None:
        for seat in seats(fx, self.shuffle):
            self.vocabulary.shuffle_deck(fx.match, seat)
            fx.match.say(f"{PLAYER[seat]}'s deck is shuffled.")

    def words(self, voice: Voice) -> str:
        return f"{voice.does('shuffle')} {owner_words(voice, self.shuffle)} deck"


TERMS = (Draw, Send, PutIntoPlay, Shuffle)
