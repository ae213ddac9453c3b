"""What a game tells the effect language about itself: tables of its words, and a few of its rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

from rules.core.effects.terms import Fx
from rules.core.engine.questions import Option
from rules.core.engine.state import GameEvent, Held, Thing, Until
from rules.core.text.voice import Referent, Voice

if TYPE_CHECKING:
    from rules.core.effects.language import Language
    from rules.core.effects.patterns import EventPattern
    from rules.core.effects.properties import Number, Property
    from rules.core.effects.selectors import Selector

CARD, PLAYER_KIND = "card", "player"
"""The `Thing.kind` of a card that is not in play, and of a player."""


class Noun(NamedTuple):
    singular: str
    plural: str

    def of(self, plural: bool) -> str:
        return self.plural if plural else self.singular


CARDS = Noun("card", "cards")


@dataclass(frozen=True, eq=False)
class Entry:
    """Something that a set names."""

    name: str
    meaning: str
    """For the docs."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Scope:
    """One value of a selector's head, such as the "enemy" of `vts = "enemy"`."""

    reach: Callable[[Fx], list[Any]]
    whose: str = ""
    """"your", "any", an adjective such as "enemy", or nothing."""
    other: bool = False
    where: Callable[[Voice], str] | None = None
    """Words that follow the noun."""
    names_sides: bool = False
    """It is of both sides, though a printed card that named none would mean only one."""
    refers: Callable[[Voice], Referent] | None = None
    """For a scope that names particular cards, and so takes no noun."""
    several: str = ""
    """Its words in the plural, if `refers` has them in the singular though there may be more than one."""
    result: str = ""
    """The name of the result that it stands for, if it is one."""
    kinds: frozenset[str] = frozenset()
    """If they are not its head's."""
    uids: Callable[[Fx], Sequence[int]] | None = None
    """For a scope that names pieces: which, even those that have left play."""
    keeps: Any = None
    """A `Number` that it needs to know of a piece that has left play."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Head(Entry):
    """A key that says where a selector looks."""

    noun: Noun
    kinds: frozenset[str]
    scopes: Mapping[str, Scope]
    single: bool = False
    """A player has at most one."""
    one_type: bool = False
    """Its cards are all of one type."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Zone(Entry):
    """Where cards lie when they are not in play. It has one pile for each player, or several."""

    words: str
    get: Callable[[Any, int, int], Sequence[str]]
    """A pile's cards by state, seat and pile. The top card is the last."""
    set: Callable[[Any, int, int, list[str]], None]
    piles: tuple[int, ...] = (0,)
    public: tuple[int, ...] = ()
    """The piles that are face up."""
    owner_sees: bool = True
    ordered: bool = False
    pile_of: Callable[[Any], int] | None = None
    """For a zone that is under a piece: that piece's pile."""
    refills: bool = False
    """It never runs out, since `Vocabulary.open` fills it again."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Place(Entry):
    """Where `send` can put a card. A card always goes to its owner's side."""

    zone: Zone
    verb: str
    words: str
    """What follows the cards in the text, with {whose} for the owner or {holder} for the piece."""
    of_piece: tuple[str, str] | None = None
    """The verb and the words for a card that leaves play, if they differ."""
    put: Callable[[Any, int, int, list[str], bool], int]
    """Takes the match, seat, pile, cards and whether they are face up. Returns the pile they went to."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Quantity(Entry):
    """A number that a player has."""

    unit: Noun
    value: Callable[[Any, int], int]
    zone: str = ""
    """The words for the zone whose cards it counts, if it does."""
    shared: str = ""
    """Its words, if it belongs to the match and not to a player."""


@dataclass(frozen=True, eq=False, kw_only=True)
class EventType(Entry):
    """Either a piece's, a player's (which may be about a card), or a point in the turn."""

    does: str = ""
    """As after "you" or a plural, with {} where the card or the `kind` goes."""
    did: str = ""
    piece: Noun | None = None
    """The subject, if it is not a player."""
    card: Noun | None = None
    """The object of a player's event, if it is a card that everyone sees."""
    point: str = ""
    """The words for a point in the turn, with {} for whose turn."""
    kinds: Mapping[str, str] = field(default_factory=dict)
    """The words for each `GameEvent.kind`, and under "" for any."""
    of_marks: bool = False
    """Its kinds are the statuses and counters."""
    it: str = ""
    """The words for "it", if the event gives it a meaning."""
    amount: bool = False
    caused: bool = False
    """It may come of a card's effect."""
    by: str = ""
    """Whose event is meant if the ability does not say, where that is not the game's usual."""
    becomes: str = ""
    """For an event that raises a piece's level: the word before what it has become."""
    delays: Mapping[str, str] = field(default_factory=dict)
    """By moment: the words for an effect that waits for it, where the usual ones would mislead."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Moment(Entry):
    """The next time that a point in the turn or round is reached."""

    point: str
    words: str
    """As after "until" and "at"."""
    whose: int | None = None
    """0 for the player's next turn, and 1 for the opponent's."""
    lasting: str = ""
    """The words for a change that ends there, if they are not "until" and `words`."""
    delayed: str = ""
    """The words for an effect that waits for it, if they are not "at" and `words`."""
    keyword: str = ""
    folds: Mapping[str, str] = field(default_factory=dict)
    """Endings of a change's words that it replaces, in place of following them."""
    maybe_this_turn: bool = False
    waits: bool = True
    """An effect can be delayed until then."""

    def seen_from(self, fx: Fx, *, during: bool = False) -> Until:
        if self.whose is None:
            return Until(self.point)
        return Until(self.point, fx.seat ^ self.whose, fx.match.state.turn - self.maybe_this_turn, during)


@dataclass(frozen=True, eq=False, kw_only=True)
class Stat(Entry):
    """A number that `grant` can change."""

    kinds: frozenset[str]
    label: str = ""
    """For a stat that is worded as in "+1 CRIT"."""
    brief: str = ""
    """Its name on a badge or a button, if neither its label nor its key will do."""
    does: str = ""
    """Otherwise, a verb phrase with {} for so many more of its `unit`, and {what} for the cards."""
    unit: Noun = Noun("", "")  # noqa: RUF009
    card: Noun | None = None
    """The noun for `what`, if the stat is one of playing a card."""
    changes: tuple[str, ...] = ("grant",)
    """Which of `grant` and `limit` it takes."""
    used: bool = False
    """It comes into play now and then, so a change of it can have `uses`."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Trait(Entry):
    """A word that a piece can be given, such as a tag."""

    kinds: frozenset[str]
    annotation: Any
    gains: Callable[[str], str]
    """A verb phrase for a piece that has it."""
    loses: Callable[[str], str] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Action(Entry):
    """Something that `cannot` forbids, `prevent` stops or `ignore` passes over."""

    kinds: frozenset[str]
    words: str
    """A verb phrase, with {} where the card goes. For `ignore` and for what has an `amount`, a noun."""
    card: Noun | None = None
    """The noun for `what`, if it is done with a card."""
    caused: bool = False
    """It may come of a card's effect, so `by` can say whose."""
    amount: bool = False
    sorts: Mapping[str, str] = field(default_factory=dict)
    """The words for each value of `kind`."""
    sorts_are_harms: bool = False
    """They stand in the place of its own words, as Decay does of statuses."""
    onto: str = ""
    """For a harm: the word between it and whom it befalls."""
    used: bool = False
    """For an obstacle: it comes up now and then, so ignoring it can have `uses`."""
    of_card: str = ""
    """The verb phrase for one card in hand, if that can be forbidden."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark(Entry):
    """A status or a counter. A set's own are kept in `State.lasting`, and a game's in its pieces."""

    unit: Noun
    kinds: frozenset[str]
    amount: Callable[[Any, Any], int]
    """By match and thing."""
    remove: Callable[[Any, Any, int], None]
    counted: bool = False
    """A thing can have more than one."""
    most: int = 99
    """The most that a thing can have of a set's counter."""
    is_status: bool = True
    """It is one of those that "a status" means."""
    own: bool = False
    """A set defined it."""
    until: str = ""
    """The moment at which it ends, unless the step that gives it says otherwise."""


WOULD = "would"
"""The event, in a game that has it, of a step having chosen a piece and not yet acted on it."""
TURN_START, TURN_END = "turn_start", "turn_end"

COMMON_MOMENTS = (
    Moment(
        TURN_END,
        "The end of this turn",
        point=TURN_END,
        words="the end of this turn",
        lasting="this turn",
        folds={"each turn": "this turn"},
    ),
    *(
        Moment(
            f"{name}_{end}",
            f"The {end} of {owner} next turn",
            point=f"turn_{end}",
            whose=whose,
            words=f"the {end} of {owner} next turn",
        )
        for whose, (name, owner) in enumerate((("next_turn", "your"), ("enemy_turn", "your opponent's")))
        for end in ("start", "end")
    ),
    Moment(
        "source_leaves",
        "When its card leaves play",
        point="source_leaves",
        words="this card leaves play",
        waits=False,
    ),
    Moment(
        "forever",
        "Never, though a card loses it on leaving play",
        point="forever",
        words="",
        lasting="from now on",
        waits=False,
    ),
)


def by_name(*entries: Any) -> dict[str, Any]:
    return {entry.name: entry for entry in entries}


class Vocabulary:
    """Each game has one instance of its own subclass."""

    heads: ClassVar[Mapping[str, Head]]
    bare: ClassVar[Mapping[str, Mapping[str, Any]]]
    """The selectors that may be written as one word. "this", "this_card" and "host" must be among them."""
    properties: ClassVar[Sequence[Property]]
    zones: ClassVar[Mapping[str, Zone]]
    discards: ClassVar[Zone]
    """Where a card lies after it has left play."""
    places: ClassVar[Mapping[str, Place]]
    quantities: ClassVar[Mapping[str, Quantity]]
    events: ClassVar[Mapping[str, EventType]]
    subjects: ClassVar[Mapping[str, str]]
    """The values of an event's `by`, with their meanings."""
    own: ClassVar[str]
    """The one of them that means the player and any of their pieces."""
    moments: ClassVar[Mapping[str, Moment]]
    stats: ClassVar[Mapping[str, Stat]]
    traits: ClassVar[Mapping[str, Trait]]
    actions: ClassVar[Mapping[str, Action]]
    harms: ClassVar[Mapping[str, Action]]
    ignorable: ClassVar[Mapping[str, Action]]
    marks: ClassVar[Mapping[str, Mark]]
    piece_kinds: ClassVar[frozenset[str]]
    movable: ClassVar[frozenset[str]]
    """The kinds of piece that `send` can take out of play."""
    every_step_sets_it: ClassVar[bool]
    """Otherwise only a pick does."""
    draw_words: ClassVar[tuple[str, Noun]]
    put_into_play: ClassVar[tuple[str, str, str]]
    """The verb, what follows the card, and the same with {} for the piece that it goes on."""
    told: ClassVar[Mapping[tuple[str, str], str]]
    """The log's words for a move from a zone to a place, with {owner}, {cards} and {holder}."""

    type_names: ClassVar[Sequence[str]]
    """The game's own card types, as keys."""
    discard_place: ClassVar[str]
    """Where a discarded card goes."""
    bearer: ClassVar[Voice]
    """How a status's abilities speak of what has it."""
    language: Language

    @cached_property
    def keyed_properties(self) -> dict[str, Property]:
        return {key: each for each in self.properties for key, _ in each.fields()}

    @cached_property
    def _bare_targets(self) -> dict[str, Any]:
        return {name: self.language.read("holder", name) for name in (*self.bare, "you")}

    def bare_target(self, name: str) -> Any:
        return self._bare_targets[name]

    @property
    def host(self) -> Selector:
        return cast("Selector", self._bare_targets["host"])

    @cached_property
    def numbers(self) -> dict[str, Number]:
        return by_name(*(each for each in self.properties if each.is_number))

    def option(self, piece: Any) -> Option:
        raise NotImplementedError

    def distinct(self, match: Any, pieces: list[Any]) -> list[Any]:
        """For picking one: those that differ in something."""
        return pieces

    def names(self, match: Any, pieces: Sequence[Any], actor: int) -> str:
        """For the log."""
        raise NotImplementedError

    def touches(self, fx: Fx, piece: Any) -> bool:
        """Whether the effect gets past what protects the piece. Asking may use that up."""
        raise NotImplementedError

    def announce(
        self, fx: Fx, selector: Selector, among: list[Any] | None, choose: Callable[[], list[Any]]
    ) -> list[Any]:
        """Stands in for `choose` in a match where some card waits for `WOULD`."""
        return choose()

    def emit(self, fx: Fx, name: str, subject: Thing, *, amount: int = 0, kind: str = "") -> None:
        raise NotImplementedError

    def kinds_having(self, property_: Any, wanted: Any) -> frozenset[str]:
        """The kinds of thing that can have this value of a property."""
        return self.piece_kinds | {CARD}

    def kinds_of_event(self, pattern: Any, voice: Voice) -> tuple[frozenset[str], frozenset[str]]:
        """What the event's "subject" and its "it" can be, if that is known."""
        return frozenset(), frozenset()

    def is_about(self, event: GameEvent, thing: Thing) -> bool:
        """For the filters that ask what a card has done."""
        return event.uid == thing.uid != 0

    def concerns(self, by: str, fx: Fx, event: GameEvent) -> bool:
        """Whether the event is of those that `by` means to this effect's card."""
        raise NotImplementedError

    def subject_words(self, pattern: EventPattern, voice: Voice) -> str:
        """One piece of those that the pattern is about."""
        raise NotImplementedError

    def allowed_change(self, fx: Fx, piece: Any, stat: str, amount: int) -> int:
        """What is left of a change of a stat, once all that would prevent it has."""
        return amount

    def changed(self, fx: Fx, piece: Any, stat: str, amount: int) -> None:
        """Emits the event of a stat's change."""

    def may_be_marked(self, fx: Fx, thing: Any, mark: Mark) -> bool:
        """Whether nothing prevents it from gaining the status or counter. Asking may use that up."""
        return True

    def pile_words(self, match: Any, card: Held) -> str:
        """Tells a zone's piles apart."""
        return self.zones[card.zone].words

    def settle(self, fx: Fx) -> None:
        """Called after a step has changed stats or taken pieces off the board."""

    def draw(self, fx: Fx, count: int) -> list[str]:
        raise NotImplementedError

    def can_draw(self, fx: Fx, count: int) -> bool:
        """Whether it is safe to."""
        return True

    def open(self, fx: Fx, zone: Zone, seat: int, count: int) -> None:
        """Called before so many cards of a hidden zone are seen or taken. 0 is a search of all of it."""
        fx.match.mark_irreversible()

    def searched(self, fx: Fx, seat: int) -> None:
        """The player has finished searching this seat's deck."""

    def saw(self, fx: Fx, cards: Sequence[Held], seats: Sequence[int]) -> None:
        """These seats have seen the top cards of a zone."""

    def took(self, fx: Fx, card: Held, *, picked: bool) -> None:
        """Called when a card has left its pile. `picked` says that the player chose which."""

    def shuffle_deck(self, match: Any, seat: int) -> None:
        raise NotImplementedError

    def moved(self, fx: Fx, cards: Sequence[Held], arrived: Sequence[Held]) -> None:
        """Emits the events of one player's cards going from zone to zone."""

    def may_move(self, fx: Fx, cards: list[Held], place: Place) -> list[Held]:
        """Those of one player's cards that nothing keeps from going there."""
        return cards

    def room_in(self, match: Any, place: Place, seat: int) -> int | None:
        """How many more cards it can take, if there is a limit."""
        return None

    def send_piece(self, fx: Fx, piece: Any, place: Place, pile: int) -> list[Held]:
        """Takes it off the board, unless something prevents that, and returns its cards where they lie."""
        raise NotImplementedError

    def locate_source(self, fx: Fx) -> list[Held]:
        """The effect's own card, if it is not in play but can be moved."""
        return []

    def has_a_place(self, fx: Fx, onto: Selector | None) -> bool:
        """Whether any card at all could be put into play."""
        return True

    def can_enter(self, fx: Fx, card: Held, onto: Selector | None) -> bool:
        raise NotImplementedError

    def enter(self, fx: Fx, card: Held, onto: Selector | None, take: Callable[[], None]) -> int:
        """Asks where the card goes, calls `take`, and puts it into play. Returns the piece's uid."""
        raise NotImplementedError
