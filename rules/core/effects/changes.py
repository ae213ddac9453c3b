"""Changes to stats and to the rules. As a step one lasts for a time, and as a passive while it works."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.core.effects import lasting
from rules.core.effects.amounts import Amount, Positive, Signed, UpTo, spelt, value_of
from rules.core.effects.durations import Timed, moment_words
from rules.core.effects.filters import Kind
from rules.core.effects.history import Period
from rules.core.effects.patterns import Side, is_side
from rules.core.effects.players import Players
from rules.core.effects.selectors import Recipient, Selector
from rules.core.effects.terms import Block, Fx, Named, Step, Target, clauses
from rules.core.effects.vocabulary import CARD, CARDS, Action, Noun, Stat, Trait, Vocabulary
from rules.core.engine.events import PLAYER
from rules.core.text.voice import IT, THAT, Referent, Voice
from rules.core.text.wording import listed, third_person

NamedStat = Annotated[Stat, Named("stat")]

LOST = -99
"""The amount of a trait that is taken away, which outweighs any that is given."""


def reached(vocabulary: Vocabulary, fx: Fx, things: Iterable[Any]) -> list[Any]:
    """Those that nothing protects from the effect."""
    return [each for each in things if each.uid <= 0 or vocabulary.touches(fx, each)]


def named(vocabulary: Vocabulary, fx: Fx, things: list[Any]) -> str:
    """For the log."""
    if things[0].uid > 0:
        return vocabulary.names(fx.match, things, fx.origin.seat)
    return listed([PLAYER[each.seat] if each.uid else fx.match.cards[each.top].title for each in things])


class Change(Timed, Step):
    to: Recipient | None = None
    """A selector, or "you", "opponent" or "each_player". Without it: this card, its host or you, as fits."""
    uses: int = Field(default=0, ge=0, le=9)
    """For a step: how many times it applies, if that is limited."""
    once_per: Period | None = None
    """For a passive: it applies only once a "turn", "round" or "match"."""

    @property
    def kinds(self) -> frozenset[str]:
        """What it can be done to."""
        raise NotImplementedError

    def amounts(self) -> Mapping[str, Any]:
        """By key in `State.lasting`."""
        raise NotImplementedError

    def predicates(self, voice: Voice, *, standing: bool) -> list[str]:
        """Verb phrases, as after a plural."""
        raise NotImplementedError

    @property
    def can_be_used_up(self) -> bool:
        return False

    @cached_property
    def target(self) -> Target:
        fitting = (self.vocabulary.bare_target(name) for name in ("host", "this_card", "you"))
        return self.to or next(each for each in fitting if each.kinds & self.kinds)

    @cached_property
    def _amounts(self) -> Mapping[str, Any]:
        return self.amounts()

    def amount_of(self, key: str, fx: Fx) -> int | None:
        """None if it comes to no change."""
        return value_of(self._amounts[key], fx)

    def concerns(self, fx: Fx, card: Any, cause: Fx | None, kind: str) -> bool:
        """Whether it is about this card, this cause and this kind of event."""
        return True

    def watches(self) -> Iterable[str]:
        return (*self._amounts, *[lasting.USED_UP] * bool(self.once_per))

    def _candidates(self, fx: Fx) -> list[Any]:
        return [each for each in self.target.matches(fx) if each.kind in self.kinds]

    def possible(self, fx: Fx) -> bool:
        return bool(self._candidates(fx))

    def run(self, fx: Fx) -> None:
        match, vocabulary, until = fx.match, self.vocabulary, self.end(fx)
        amounts = {key: amount for key in self._amounts if (amount := self.amount_of(key, fx)) is not None}
        things = reached(vocabulary, fx, self.target.choose(fx, self._candidates(fx)))
        if not (things and amounts):
            return
        told = self._told(amounts, match.cards[fx.origin.card].voice)
        for thing in things:
            for key, amount in amounts.items():
                self._apply(fx, thing, key, amount, told[key])
        phrases = [each if len(things) > 1 else third_person(each) for each in dict.fromkeys(told.values())]
        span = moment_words(vocabulary, until, match.cards[fx.origin.card].name)
        match.say(f"{named(vocabulary, fx, things)} {self.with_span(' and '.join(phrases), span)}.")
        vocabulary.settle(fx)

    def _told(self, amounts: Mapping[str, int], voice: Voice) -> dict[str, str]:
        """For the log and the board: each key's verb phrase, with its amount worked out."""
        return dict.fromkeys(amounts, self.predicates(voice, standing=True)[0])

    def _apply(self, fx: Fx, thing: Any, key: str, amount: int, words: str) -> None:
        if thing.uid:
            lasting.add(fx, key, thing.uid, amount, self.end(fx), words, uses=self.uses)
        else:
            lasting.add(fx, key, ~thing.seat, amount, self.end(fx), words, card=thing.top)

    def leaves(self, voice: Voice) -> Voice:
        return self.target.leaves(voice)

    def _clause(self, voice: Voice, *, standing: bool) -> str:
        plural = self.target.plural(voice)
        verbs = [each if plural else third_person(each) for each in self.predicates(voice, standing=standing)]
        return f"{self.target.words(voice)} {' and '.join(verbs)}"

    def _check(self, voice: Voice) -> None:
        self.target.must_be(self.kinds, voice, self.key())
        if (self.uses or self.once_per) and not self.can_be_used_up:
            voice.refuse("this applies all the time, so it cannot be used up")

    def words(self, voice: Voice) -> str:
        self._check(voice)
        if self.once_per:
            voice.refuse("once_per is for a passive: give a step uses")
        if not (self.is_timed or self.uses):
            voice.refuse('say how long it lasts, as in until = "turn_end" or until = "forever"')
        times = {0: "", 1: " (once)"}.get(self.uses, f" ({self.uses} times)")
        words = self.for_so_long(self._clause(voice, standing=False), voice)
        if isinstance(self.target, Players) and self.target.whose == "enemy":
            words = words.replace("your opponent's next turn", "their next turn")
        return words + times + self._after(voice)

    def standing_words(self, voice: Voice) -> str:
        self._check(voice)
        if self.is_timed or self.uses or self.target.picks:
            voice.refuse(
                "a passive lasts for as long as its card works: it takes no until, during, uses or pick"
            )
        if CARD in self.target.kinds and CARD in self.kinds:
            voice.refuse("a passive is about players or cards in play: give it to a player, with what")
        times = f" (once a {self.once_per})" if self.once_per else ""
        return self._clause(voice, standing=True) + times + self._after(voice)

    def _after(self, voice: Voice) -> str:
        return ""


def _cards(what: Any, noun: Noun | None, voice: Voice) -> str:
    return what.described(voice, noun, plural=True) if what else (noun or CARDS).plural


class Grant(Change):
    """Changes stats, or gives and takes away tags and the like."""

    written_as = "grant"
    example = '{ grant = { draws = 1 }, to = "you", during = "next_turn" }'

    grant: dict[NamedStat, Signed] = {}  # noqa: RUF012
    """How much to add to each stat, or below zero to take off."""
    what: Kind | None = None
    """For a stat that is about playing cards: which cards."""

    @classmethod
    def _trait_keys(cls, vocabulary: Vocabulary) -> Iterator[tuple[str, Trait, int]]:
        for name, trait in vocabulary.traits.items():
            yield name, trait, 1
            if trait.loses:
                yield f"remove_{name}", trait, LOST

    @classmethod
    def keys(cls, vocabulary: Vocabulary) -> tuple[str, ...]:
        return "grant", *(key for key, _, _ in cls._trait_keys(vocabulary))

    @classmethod
    def fields_for(cls, vocabulary: Vocabulary) -> dict[str, Any]:
        return {
            key: (
                trait.annotation | None,
                Field(None, description=trait.meaning if amount > 0 else "To take away."),
            )
            for key, trait, amount in cls._trait_keys(vocabulary)
        }

    @cached_property
    def traits(self) -> list[tuple[Trait, str, int]]:
        keys = self._trait_keys(self.vocabulary)
        return [(trait, value, amount) for key, trait, amount in keys if (value := getattr(self, key))]

    @model_validator(mode="after")
    def _gives_something(self) -> Self:
        if not (self.grant or self.traits):
            raise ValueError("must not be empty")
        for stat in self.grant:
            if "grant" not in stat.changes:
                raise ValueError(f"{stat.name} can only have a limit")
            if self.what and not stat.card:
                raise ValueError(f"{stat.name} is not about playing cards, so it takes no what")
        if self.what and not self.grant:
            raise ValueError("what goes with a stat that is about playing cards")
        if self.what:
            self.what.check_kinds(frozenset({CARD}))
        if len(self.amounts()) < len(self.grant) + len(self.traits):
            raise ValueError("this gives and takes away the same thing")
        return self

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset[str]().union(*self._kinds_by_name.values())

    @property
    def _kinds_by_name(self) -> dict[str, frozenset[str]]:
        traits = {trait.name: trait.kinds for trait, _, _ in self.traits}
        return {stat.name: stat.kinds for stat in self.grant} | traits

    @property
    def can_be_used_up(self) -> bool:
        return not self.traits and all(stat.used for stat in self.grant)

    def amounts(self) -> Mapping[str, Any]:
        traits = {f"{trait.name}:{value}": amount for trait, value, amount in self.traits}
        return {stat.name: amount for stat, amount in self.grant.items()} | traits

    def amount_of(self, key: str, fx: Fx) -> int | None:
        amount = self._amounts[key]
        return (amount if type(amount) is int else amount.value(fx)) or None

    def concerns(self, fx: Fx, card: Any, cause: Fx | None, kind: str) -> bool:
        return self.what is None or (card is not None and self.what.admits(fx, card))

    def _apply(self, fx: Fx, thing: Any, key: str, amount: int, words: str) -> None:
        stat = self.vocabulary.stats.get(key)
        if stat and thing.kind not in stat.kinds:
            return
        if not stat or thing.uid < 0:
            super()._apply(fx, thing, key, amount, words)
        elif allowed := self.vocabulary.allowed_change(fx, thing, key, amount):
            words = words if allowed == amount else self._stat_words(stat, allowed, Voice(), "have")
            super()._apply(fx, thing, key, allowed, words)
            self.vocabulary.changed(fx, thing, key, allowed)

    def _stat_words(self, stat: Stat, amount: Any, voice: Voice, verb: str) -> str:
        number = spelt(amount, voice)
        if stat.label:
            return f"{verb} {number.signed} {stat.label}{number.tail}".lstrip()
        unit = stat.unit.of(number.number != "1")
        so_many = f"{number.number} {'fewer' if number.negative else 'more'} {unit}{number.tail}"
        return stat.does.format(so_many, what=_cards(self.what, stat.card, voice))

    def _trait_words(self) -> dict[str, str]:
        return {
            f"{trait.name}:{value}": (trait.gains if amount > 0 or not trait.loses else trait.loses)(value)
            for trait, value, amount in self.traits
        }

    def _told(self, amounts: Mapping[str, int], voice: Voice) -> dict[str, str]:
        stats = (stat for stat in self.grant if stat.name in amounts)
        told = {stat.name: self._stat_words(stat, amounts[stat.name], voice, "have") for stat in stats}
        return told | self._trait_words()

    def predicates(self, voice: Voice, *, standing: bool) -> list[str]:
        for name, kinds in self._kinds_by_name.items():
            self.target.must_be(kinds, voice, name)
        worded = [(stat, self._stat_words(stat, amount, voice, "")) for stat, amount in self.grant.items()]
        labels = " and ".join(words for stat, words in worded if stat.label)
        others = [words for stat, words in worded if not stat.label]
        return [f"{'have' if standing else 'get'} {labels}"] * bool(labels) + [
            *self._trait_words().values(),
            *others,
        ]


class Limit(Change):
    """Sets the most that a player may do of something."""

    written_as = "limit"
    example = '{ limit = { cards_drawn = 1 }, to = "opponent", during = "enemy_turn" }'

    limit: dict[NamedStat, Amount] = Field(min_length=1, max_length=1)
    """What is limited, and to how many."""

    @cached_property
    def stat(self) -> Stat:
        return next(iter(self.limit))

    @model_validator(mode="after")
    def _can_be_limited(self) -> Self:
        if "limit" not in self.stat.changes:
            stats = [name for name, stat in self.vocabulary.stats.items() if "limit" in stat.changes]
            raise ValueError(f"a limit is on {listed(stats, 'or')}")
        return self

    @property
    def kinds(self) -> frozenset[str]:
        return self.stat.kinds

    def amounts(self) -> Mapping[str, Any]:
        return {f"limit:{self.stat.name}": self.limit[self.stat]}

    def _phrase(self, amount: Any, voice: Voice) -> str:
        number = spelt(amount, voice, inline=True)
        most = (
            f"at most {number.of(self.stat.unit)}{number.tail}" if amount else f"no {self.stat.unit.plural}"
        )
        return self.stat.does.format(most)

    def _told(self, amounts: Mapping[str, int], voice: Voice) -> dict[str, str]:
        return {key: self._phrase(amount, voice) for key, amount in amounts.items()}

    def predicates(self, voice: Voice, *, standing: bool) -> list[str]:
        return [self._phrase(self.limit[self.stat], voice)]


class _Rule(Change):
    """A change that is about one kind of action or harm."""

    what: Kind | None = None
    """Only for cards like this: the one that is played, or the one whose effect it is."""
    by: Side | None = None
    """Only against the effects of this side's cards."""

    @property
    def action(self) -> Action:
        action: Action = getattr(self, self.key())
        return action

    @model_validator(mode="after")
    def _fits_its_action(self) -> Self:
        action = self.action
        if self.by and not action.caused:
            raise ValueError(f"no card causes {action.name}, so it takes no by")
        if self.what and not (action.card or action.caused):
            raise ValueError(f"{action.name} is about no card, so it takes no what")
        if self.what:
            self.what.check_kinds(frozenset({CARD}) if action.card else self.vocabulary.piece_kinds | {CARD})
        return self

    @property
    def kinds(self) -> frozenset[str]:
        return self.action.kinds | ({CARD} if self.action.of_card else set())

    def amounts(self) -> Mapping[str, Any]:
        return {f"{self.key()}:{self.action.name}": 0}

    def concerns(self, fx: Fx, card: Any, cause: Fx | None, kind: str) -> bool:
        if self.by and not (cause and is_side(self.by, cause.origin.seat, fx)):
            return False
        card = card or (cause and lasting.source_of(cause))
        return self.what is None or bool(card and self.what.admits(fx, card))

    def _sources(self, voice: Voice) -> str:
        """The cards whose effects it is about, or nothing if it is about all."""
        if not (self.by or self.what):
            return ""
        return {"own": "your ", "enemy": "enemy ", None: ""}[self.by] + _cards(self.what, CARDS, voice)


class Cannot(_Rule):
    """Forbids something."""

    written_as = "cannot"
    example = '{ cannot = "draw", to = "opponent", during = "enemy_turn" }'

    cannot: Annotated[Action, Named("action")]
    """What is forbidden."""

    def predicates(self, voice: Voice, *, standing: bool) -> list[str]:
        action, target = self.cannot, self.target
        if isinstance(target, Selector) and target.kinds == {CARD}:
            if target.secret(voice) or not target.result or target.picks or self.what:
                voice.refuse(
                    'only cards that everyone has seen go into a hand can be forbidden: say to = "those"'
                )
            return [f"cannot {action.of_card}"]
        if action.card:
            return [f"cannot {action.words.format(_cards(self.what, action.card, voice))}"]
        sources = self._sources(voice)
        return [f"cannot {action.words}{sources and f' by {sources}'}"]

    def _candidates(self, fx: Fx) -> list[Any]:
        return [each for each in super()._candidates(fx) if each.uid or (each.shown and each.zone == "hand")]

    def run(self, fx: Fx) -> None:
        if self.target.kinds != {CARD}:
            super().run(fx)
            return
        card = fx.match.cards[fx.origin.card]
        for each in self._candidates(fx):
            hand = self.vocabulary.zones["hand"].get(fx.match.state, each.seat, 0)
            barred = [
                one for one in fx.match.state.lasting if (one.target, one.card) == (~each.seat, each.top)
            ]
            if hand.count(each.top) > len(barred):
                title, forbidden = fx.match.cards[each.top].title, f"cannot {self.cannot.of_card}"
                self._apply(fx, each, f"cannot:{self.cannot.name}", 0, f"{title} {forbidden}")
                fx.match.say(f"{title} {forbidden} {moment_words(self.vocabulary, self.end(fx), card.name)}.")


class Prevent(_Rule):
    """Stops something from happening, or replaces it."""

    written_as = "prevent"
    example = '{ prevent = "effects", by = "enemy", to = "host", until = "next_turn_start" }'

    prevent: Annotated[Action, Named("harm")]
    """What is stopped."""
    amount: Positive | None = None
    """How much of it is stopped each time, if not all."""
    kind: str = ""
    """Only this sort of it."""
    instead: Block = ()
    """What happens in its place. "it" is the card that was spared, and "that" how much was stopped."""

    @model_validator(mode="after")
    def _fits_its_harm(self) -> Self:
        harm = self.prevent
        if self.amount is not None and (not harm.amount or isinstance(self.amount, UpTo)):
            raise ValueError(f"{harm.name} has no amount" if not harm.amount else "amount cannot be up_to")
        if self.kind and self.kind not in harm.sorts:
            sorts = listed(list(harm.sorts), "or")
            raise ValueError(f"the kind of {harm.name} is {sorts}" if sorts else f"{harm.name} has no kinds")
        return self

    @property
    def can_be_used_up(self) -> bool:
        return True

    def amounts(self) -> Mapping[str, Any]:
        return {f"prevent:{self.prevent.name}": self.amount or 0}

    def amount_of(self, key: str, fx: Fx) -> int | None:
        return 0 if self.amount is None else value_of(self.amount, fx) or None

    def concerns(self, fx: Fx, card: Any, cause: Fx | None, kind: str) -> bool:
        return (not self.kind or self.kind in kind.split()) and super().concerns(fx, card, cause, kind)

    def blocks(self) -> Mapping[str, Block]:
        return {"instead": self.instead}

    def _harm_words(self, amount: Any, voice: Voice) -> str:
        number, sources = spelt(amount or 0, voice, inline=True), self._sources(voice)
        harm, sort = self.prevent, self.prevent.sorts.get(self.kind or "", "")
        words = (
            f"{number.number}{number.tail} of any" if amount else "all",
            sort if sort and harm.sorts_are_harms else harm.words,
            f"by {sort}" if sort and not harm.sorts_are_harms else "",
            sources and f"from {sources}",
        )
        return " ".join(filter(None, words))

    def _told(self, amounts: Mapping[str, int], voice: Voice) -> dict[str, str]:
        return {key: f"are spared {self._harm_words(amount, voice)}" for key, amount in amounts.items()}

    def _clause(self, voice: Voice, *, standing: bool) -> str:
        return (
            f"prevent {self._harm_words(self.amount, voice)} {self.prevent.onto} {self.target.words(voice)}"
        )

    def _after(self, voice: Voice) -> str:
        if not self.instead:
            return ""
        inner = voice.forgetting(*voice.referents).naming(THAT)
        if isinstance(self.target, Selector):
            noun = self.target.noun.singular
            inner = inner.naming(
                IT,
                Referent(
                    f"{'the chosen' if noun == 'card' else 'that'} {noun}",
                    kinds=self.target.kinds_in(voice) & self.kinds,
                ),
            )
        return f"; instead, {clauses(self.instead, inner)}"


class Ignore(_Rule):
    """Lets a card pass over something that would get in its way."""

    written_as = "ignore"

    ignore: Annotated[Action, Named("obstacle")]
    """What it passes over."""

    @classmethod
    def example_for(cls, vocabulary: Vocabulary) -> str:
        return f'{{ ignore = "{next(iter(vocabulary.ignorable))}", to = "this", until = "turn_end" }}'

    @property
    def can_be_used_up(self) -> bool:
        return self.ignore.used

    def predicates(self, voice: Voice, *, standing: bool) -> list[str]:
        return [f"ignore {self.ignore.words.format(_cards(self.what, self.ignore.card, voice))}"]


TERMS = (Grant, Limit, Cannot, Prevent, Ignore)
