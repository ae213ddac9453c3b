"""Searches for a position in which two cards meet, or in which one is ready to use."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import NamedTuple

from pydantic import BaseModel

from rules.core.engine.cards import Card
from rules.core.engine.events import Event, LogKind, passages_of
from rules.core.engine.state import SEATS
from rules.core.game import AnyGame
from rules.core.layouts import LayoutError, Needs, Role
from rules.core.match import AnyMatch
from rules.lookup import own_words, rulebook
from rules.sandbox.meetings import Closeness, Meeting, Subject, is_standing, meeting_in, outcomes
from rules.sandbox.scripts import Run, Script, play, with_idle_cards
from rules.sandbox.tables import Step, is_at_rest, layout_of, with_blanks

MOST_TRIES = 200
MOST_SIMPLIFIED = 14
"""Of the positions in which they meet, so many are cut down to what the meeting needs, and compared."""
TRIES_FOR_ONE_CARD = 30
MOST_EXAMPLES = 6
"""Of the cards that have a keyword, so many of the simplest may stand for it."""

_DRAWS = ("turn", "draw")
"""The entries that each game's draw for the turn cites."""
_GOOD_ENOUGH = 11.5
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


@dataclass(frozen=True, slots=True)
class PlayedOut:
    steps: tuple[Step, ...]
    lines: tuple[Event, ...]
    """Those that matter, with the moves that led to them."""
    otherwise: tuple[str, tuple[str, ...]] | None
    """A subject's name, and the lines that the same moves gave without it."""
    changes: bool
    """One changes what the other does."""
    examples: tuple[tuple[str, str], ...]
    """Each keyword that a card stood for, and that card's title."""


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


def _steps(run: Run, last: int) -> tuple[Step, ...]:
    """One for the start, and then one whenever something has happened, up to that position."""
    steps, told = [], 0
    for at, (match, count) in enumerate(run.positions[: last + 1]):
        if at in (0, last) or (count > told and is_at_rest(match)):
            steps.append(Step(match.snapshot(), tuple(run.match.events[told:count])))
            told = count
    return tuple(steps)


def _matters(passage: Sequence[Event], meeting: Meeting) -> bool:
    """Every move of a script this small does. Headings, draws and the rest of a turn's routine do not."""
    is_a_move = passage[0].kind is LogKind.ACTION and not passage[0].cause.about
    return is_a_move or any(each.public in meeting.lines or each.cause.source for each in passage)


def _otherwise(subjects: Sequence[Subject], meeting: Meeting) -> tuple[str, tuple[str, ...]] | None:
    """One subject's own result without the other, or else a total without it."""
    results = [
        (subject.name, [each for each in lost if other.caused(each)])
        for subject, other, lost in zip(subjects, subjects[::-1], meeting.otherwise, strict=True)
    ]
    if not any(each.caused(line.event) for each in subjects for line in meeting.lines.values()):
        results += [
            (each.name, list(lost[:1])) for each, lost in zip(subjects, meeting.otherwise, strict=True)
        ]
    return next(
        ((name, tuple(dict.fromkeys(e.public for e in lost))[:2]) for name, lost in results if lost), None
    )


class _Report(NamedTuple):
    clarity: float
    played: PlayedOut


def _clarity(meeting: Meeting, subjects: Sequence[Subject], lines: Sequence[Event], match: AnyMatch) -> float:
    """A third card's move, or a subject that no line mentions, often means that they met only by chance."""
    moves = [each for each in lines if each.kind is LogKind.ACTION and each.cause.card]
    others = {each.cause.card for each in moves if not any(one.caused(each) for one in subjects)}
    unseen = [
        one
        for one in subjects
        if not any(one.is_named_in(each) or (one.caused(each) and not one.entry) for each in lines)
    ]
    hidden = sum(1 if is_standing(one, match) else 3 for one in unseen)
    examples = sum(
        bool(one.entry and one.cards) for one in subjects if one.entry in layout_of(match.game).keywords
    )
    return meeting.strength - 1.5 * (len(others) + examples) - hidden - len(lines) / 20


def _report(script: Script, subjects: tuple[Subject, ...]) -> _Report:
    meeting, run = meeting_in(script, subjects), play(script, keep_positions=True)
    assert run is not None
    events, logged = run.match.events, {each.public for each in run.match.events}
    remarks = [each.event for text, each in meeting.lines.items() if text not in logged]
    end = min(each.end for each in meeting.lines.values())
    for subject in subjects:
        results = [
            each.end for each in outcomes(run) if subject.caused(each.event) and each.event.public in logged
        ]
        end = max(
            [
                end,
                *results[
                    : not (meeting.is_direct and meeting.closeness is Closeness.CHANGES and not remarks)
                ],
            ]
        )
    stops = (at for at, (match, count) in enumerate(run.positions) if count >= end and is_at_rest(match))
    last = next(stops, len(run.positions) - 1)
    passages = [each for each in passages_of(events[: run.positions[last][1]]) if _matters(each, meeting)]
    lines = (
        *(
            each
            for passage in passages
            for each in passage
            if each.public and each.cause.entries not in _DRAWS
        ),
        *remarks,
    )
    shown_by = (
        (each.name, run.match.cards[[*each.cards][-1]].title)
        for each in subjects
        if each.entry and each.cards
    )
    changes = meeting.closeness is Closeness.CHANGES or any(meeting.otherwise)
    played = PlayedOut(_steps(run, last), lines, _otherwise(subjects, meeting), changes, tuple(shown_by))
    return _Report(_clarity(meeting, subjects, lines, run.match), played)


def _tries(
    game: AnyGame, house_rules: BaseModel, topics: Sequence[Topic]
) -> Iterator[tuple[Script, tuple[Subject, ...]]]:
    rng, named = Random(repr(topics)), {name_of(game, topic) for topic in topics}
    choices = [
        [each for each in examples(game, topic) if not (topic.entry and each and each.name in named)]
        for topic in topics
    ]
    for number in range(MOST_TRIES if all(choices) else 0):
        seats = 0, rng.choice(SEATS)
        roles = [
            Role(seat, rng.choice(own), each.entry)
            for seat, own, each in zip(seats, choices, topics, strict=True)
        ]
        script = _script(game, house_rules, roles, rng)
        # A card that is there for a tag, such as [HIDDEN], does nothing else.
        if tagged := [
            role.card.id
            for role, each in zip(roles, topics, strict=True)
            if each.entry and role.card and f"[{name_of(game, each)}]" in role.card.text
        ]:
            script = replace(script, game=with_idle_cards(script.game, frozenset(tagged), keeping_print=True))
        if number % 2 == 0:  # with no third card's moves
            script = script.without([each for each in script.props if each.uses and each.subject is None])
        subjects = zip(topics, seats, script.subjects, strict=True)
        yield (
            script,
            tuple(
                Subject(name_of(game, each), seat, cards, each.entry, _pattern(game, each))
                for each, seat, cards in subjects
            ),
        )


def play_out(game: AnyGame, house_rules: BaseModel, topics: Sequence[Topic]) -> PlayedOut | None:
    """The same topics always give the same answer."""
    best: _Report | None = None
    simplified: Counter[int] = Counter()
    for script, subjects in _tries(game, house_rules, topics):
        strength = meeting_in(script, subjects).strength
        is_promising = (
            strength > (best.clarity if best else 0) + 0.5 and simplified[strength] < MOST_SIMPLIFIED // 3
        )
        if is_promising and simplified.total() < MOST_SIMPLIFIED:
            simplified[strength] += 1
            report = _report(_simplest(script, partial(_still_meet, subjects, strength)), subjects)
            if report.clarity > (best.clarity if best else 0):
                best = report
            if report.clarity >= _GOOD_ENOUGH:
                break
    return best.played if best else None


def _still_meet(subjects: Sequence[Subject], strength: int, script: Script) -> bool:
    return meeting_in(script, subjects).strength >= strength


def _usefulness(script: Script) -> tuple[bool, int, int]:
    """Whether the card is offered, and how much it then does."""
    if (run := play(script)) is None or run.first_offered is None:
        return False, 0, 0
    cards = script.subjects[0]
    keys = {key for card in cards for key in run.match.cards[card].ability_keys}
    results = {e.public for _, e in outcomes(run) if e.cause.source in cards and e.cause.card not in cards}
    return True, len(keys & run.match.fired), min(2, len(results))


def ready_to_use(game: AnyGame, house_rules: BaseModel, card: str) -> tuple[Step, ...] | None:
    """A position that offers the card, with what its effect needs."""
    rng, roles = Random(card), [Role(0, game.pool.cards[card], in_hand=True)]
    scripts = [_script(game, house_rules, roles, rng) for _ in range(TRIES_FOR_ONE_CARD)]
    most, script = max(((_usefulness(each), each) for each in scripts), key=lambda pair: pair[0])
    if not most[0]:
        return None
    run = play(_simplest(script, lambda simpler: _usefulness(simpler) >= most), keep_positions=True)
    assert run is not None
    assert run.first_offered is not None
    return _steps(run, run.first_offered)
