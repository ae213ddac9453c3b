"""Searches for a position in which two cards meet, or in which one is ready to use."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from pydantic import BaseModel

from rules.core.engine.cards import Card
from rules.core.engine.state import SEATS
from rules.core.game import AnyGame
from rules.core.layouts import LayoutError, Needs, Role
from rules.lookup import own_words, rulebook
from rules.sandbox.logs import (
    Form,
    Subject,
    differences,
    is_a_result,
)
from rules.sandbox.meetings import meeting_in
from rules.sandbox.reports import PlayedOut, Report, report
from rules.sandbox.scripts import Script, play, unprinting, with_idle_cards
from rules.sandbox.tables import Step, layout_of, with_blanks

MOST_TRIES = 200
MOST_SIMPLIFIED = 14
"""Of the positions in which they meet, so many are cut down to what the meeting needs, and compared."""
TRIES_FOR_ONE_CARD = 30
TRIES_WITH_A_SECOND_CARD = 120
MOST_EXAMPLES = 6
"""Of the cards that have a keyword, so many of the simplest may stand for it."""

_GOOD_ENOUGH = 10.5
"""One changes what the other does, in a line about both, with no third card."""


class Topic(NamedTuple):
    """What a question names."""

    card: str = ""
    entry: str = ""

    def reference(self, game: AnyGame) -> str:
        """Two fit a button's id. It never leads to another card that has since been given this id."""
        return f"{zlib.crc32(f'{self} {self.card and game.pool.cards[self.card].title}'.encode()):x}"

    @classmethod
    def referred(cls, game: AnyGame, reference: str) -> "Topic":
        entries = (*rulebook.entries(game), *own_words.entries(game))
        for topic in (*(cls(entry=each) for each in entries), *map(cls, game.pool.cards)):
            if topic.reference(game) == reference:
                return topic
        raise LayoutError("I no longer have that card. Ask the question again.")


def _entry(game: AnyGame, topic: Topic) -> rulebook.Entry:
    return rulebook.entries(game).get(topic.entry) or own_words.entries(game)[topic.entry]


def name_of(game: AnyGame, topic: Topic) -> str:
    if topic.card:
        return str(game.pool.cards[topic.card].name)
    entry = _entry(game, topic)
    return (*entry.keywords, *entry.terms * bool(entry.defined_in), entry.title)[0]


def _pattern(game: AnyGame, topic: Topic) -> str:
    words = () if topic.card else _entry(game, topic).keywords
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, words or [name_of(game, topic)]))})"


def examples(game: AnyGame, topic: Topic) -> list[Card | None]:
    """The enforced cards that can stand for it. None is the keyword alone, as a status can be."""
    if topic.card:
        return [card for card in [game.pool.cards[topic.card]] if not (card.by_hand or card.look_up_only)]
    pattern = re.compile(_pattern(game, topic))
    having = [card for card in game.pool.enforced if pattern.search(f"{card.type_line}\n{card.text}")]
    having = [card for card in having if pattern.search(card.type_line)] or having
    having.sort(key=lambda card: len(card.text))
    cards = [card for card in having[:MOST_EXAMPLES] if len(card.text) <= 2 * len(having[0].text) + 10]
    return [*[None] * (2 * len(cards) + 1) * (topic.entry in layout_of(game).keywords), *cards]


def _script(game: AnyGame, house_rules: BaseModel, roles: Sequence[Role], rng: Random) -> Script:
    pool, layout = with_blanks(game).pool, layout_of(game)
    cards = tuple(layout.with_lower_levels(pool, role.card) if role.card else () for role in roles)
    needs = Needs(pool, (pool.cards[card] for each in cards for card in each), rng)
    return Script(
        with_blanks(game), house_rules, tuple(layout.props(needs, roles)), rng.getrandbits(16), cards
    )


def _simplest(script: Script, still_works: Callable[[Script], bool]) -> Script:
    """Without the props that make no difference. Most make none, so they are first dropped in fours."""
    for size in (4, 1):
        spare = [each for each in script.props if each.subject is None and not each.needed][::-1]
        for start in range(0, len(spare), size):
            if still_works(simpler := script.without(spare[start : start + size])):
                script = simpler
    return script


def _form(game: AnyGame, topic: Topic, card: Card | None) -> Form:
    if topic.card or card is None:
        return Form.ITSELF
    if unprinting(game, card, name_of(game, topic)):
        return Form.PRINT
    return Form.TYPE if re.search(_pattern(game, topic), card.type_line) else Form.EFFECT


def _subject(game: AnyGame, topic: Topic, seat: int, cards: Collection[str], form: Form) -> Subject:
    return Subject(name_of(game, topic), seat, cards, topic.entry, _pattern(game, topic), form)


def _with_both(
    game: AnyGame, house_rules: BaseModel, topics: Sequence[Topic], cards: Sequence[Card | None], rng: Random
) -> tuple[Script, tuple[Subject, ...]]:
    seats = 0, 1 if topics[0] == topics[1] else rng.choice(SEATS)
    roles = [Role(seat, card, each.entry) for seat, card, each in zip(seats, cards, topics, strict=True)]
    script = _script(game, house_rules, roles, rng)
    subjects = tuple(
        _subject(game, topics[at], seats[at], script.subjects[at], _form(game, topics[at], cards[at]))
        for at in (0, 1)
    )
    printed = tuple((at, each.name) for at, each in enumerate(subjects) if each.form is Form.PRINT)
    return replace(script, printed=printed), subjects


def _with_the_card_alone(
    game: AnyGame, house_rules: BaseModel, card: Topic, keyword: Topic, rng: Random
) -> tuple[Script, tuple[Subject, ...]]:
    own = game.pool.cards[card.card]
    script = _script(game, house_rules, [Role(0, own)], rng)
    if unprinting(game, own, word := name_of(game, keyword)):
        script = replace(script, printed=((0, word),))
    return script, (
        _subject(game, card, 0, script.subjects[0], Form.ITSELF),
        _subject(game, keyword, 0, (), Form.UNLAID),
    )


def _tries(
    game: AnyGame, house_rules: BaseModel, topics: Sequence[Topic]
) -> Iterator[tuple[Script, tuple[Subject, ...]]]:
    rng, named = Random(repr(topics)), {name_of(game, topic) for topic in topics}
    choices = [
        [each for each in examples(game, topic) if not (topic.entry and each and each.name in named)]
        for topic in topics
    ]
    card, keyword = sorted(topics, key=lambda each: not each.card)
    # A card may meet a keyword with no second card, as when its own text has it.
    is_enough = (
        bool(card.card and keyword.entry and examples(game, card))
        and keyword.entry not in layout_of(game).keywords
        and (not all(choices) or bool(re.search(_pattern(game, keyword), game.pool.cards[card.card].text)))
    )
    for number in range(MOST_TRIES if all(choices) or is_enough else 0):
        if is_enough and (number % 4 < 2 or not all(choices)):
            script, subjects = _with_the_card_alone(game, house_rules, card, keyword, rng)
        else:
            script, subjects = _with_both(game, house_rules, topics, [*map(rng.choice, choices)], rng)
        if number % 2 == 0:  # with no third card's moves
            script = script.without([each for each in script.props if each.uses and each.subject is None])
        yield script, subjects


def play_out(game: AnyGame, house_rules: BaseModel, topics: Sequence[Topic]) -> PlayedOut | None:
    """The same topics always give the same answer."""
    best: Report | None = None
    simplified: Counter[int] = Counter()
    for script, subjects in _tries(game, house_rules, topics):
        strength = meeting_in(script, subjects).strength
        is_promising = (
            strength > (best.clarity if best else 0) + 0.5 and simplified[strength] < MOST_SIMPLIFIED // 3
        )
        if is_promising and simplified.total() < MOST_SIMPLIFIED:
            simplified[strength] += 1
            found = report(_simplest(script, partial(_still_meet, subjects, strength)), subjects)
            if found and found.clarity > (best.clarity if best else 0):
                best = found
            if best and best.clarity >= _GOOD_ENOUGH:
                break
    return best.played if best else None


def _still_meet(subjects: Sequence[Subject], strength: int, script: Script) -> bool:
    return meeting_in(script, subjects).strength >= strength


class Ready(NamedTuple):
    """A position that offers a card."""

    step: Step
    has_effect: bool


class _Usefulness(NamedTuple):
    is_offered: bool = False
    has_effect: bool = False
    abilities: int = 0
    results: int = 0


def _usefulness(script: Script) -> _Usefulness:
    """It counts as offered only if no lower level of it has been used first."""
    cards, run = script.subjects[0], play(script)
    uses = next(each.uses for each in script.props if each.subject == 0)
    if run is None or next((use for _, use in run.moves if use in uses), None) != uses[0]:
        return _Usefulness()
    keys = {key for card in cards for key in run.match.cards[card].ability_keys}
    idle = play(replace(script, game=with_idle_cards(script.game, frozenset(cards), keeping_print=True)))
    gained, lost = differences(run, idle) if idle else ([], [])
    results = {each.event.public for each in gained if is_a_result(each.event)}
    fired = len(keys & run.match.fired)
    has_effect = bool(results) or any(is_a_result(each.event) for each in lost)
    return _Usefulness(True, not keys or (fired > 0 and has_effect), fired, min(2, len(results)))


def _second_cards(game: AnyGame, card: Card, rng: Random) -> Iterator[Card]:
    """Any card may give it something to work on, and most likely one that shares a set's own word."""
    others = [each for each in game.pool.enforced if each.name != card.name]
    words = {each.name for each in card.definitions}
    sharing = [each for each in others if any(word.name in words for word in each.definitions)]
    for number in range(TRIES_WITH_A_SECOND_CARD):
        yield rng.choice(sharing if sharing and number % 2 == 0 else others)


def ready_to_use(game: AnyGame, house_rules: BaseModel, card: str) -> Ready | None:
    """With what its effect needs, if that can be found."""
    rng, role = Random(card), Role(0, game.pool.cards[card], in_hand=True)
    scripts = [_script(game, house_rules, [role], rng) for _ in range(TRIES_FOR_ONE_CARD)]
    most, script = max(((_usefulness(each), each) for each in scripts), key=lambda pair: pair[0])
    for second in _second_cards(game, role.card, rng):
        if most.has_effect:
            break
        helped = _script(game, house_rules, [role, Role(rng.choice(SEATS), second)], rng)
        if (usefulness := _usefulness(helped))[:2] > most[:2]:
            most, script = usefulness, helped
    if not most.is_offered:
        return None
    run = play(_simplest(script, lambda simpler: _usefulness(simpler) >= most), keep_positions=True)
    assert run is not None
    match, count = run.positions[next(at for at, use in run.moves if (use.seat, use.card) == (0, card))]
    return Ready(Step(match.snapshot(), tuple(run.match.events[:count])), most.has_effect)
