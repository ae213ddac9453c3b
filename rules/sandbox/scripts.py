"""Lays out a position and plays it by a fixed policy, so that two runs differ only as their props do."""

import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

from pydantic import BaseModel

from rules.core.effects.terms import CompiledBlock
from rules.core.engine.cards import Card
from rules.core.engine.events import PLAYER, Cause, Event, LogKind
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.questions import PASS, Kind, Option, Question
from rules.core.engine.views import Working
from rules.core.game import AnyGame
from rules.core.layouts import BLANKS, LayoutError, Prop, Table, Use
from rules.core.match import AnyMatch
from rules.sandbox.tables import is_at_rest, laid_out, layout_of

TURNS = 5
"""Long enough for a combat, and for what waits until a player's next turn."""
MOST_DECISIONS = 120
REFUSED = "🚫"


@dataclass(frozen=True)
class Script:
    game: AnyGame
    """With its blanks."""
    house_rules: BaseModel
    props: tuple[Prop, ...]
    seed: int
    """Decides the order of the moves, and their targets."""
    subjects: tuple[Collection[str], ...]
    """The cards that stand for each."""
    printed: tuple[tuple[int, str], ...] = ()
    """Each subject that is a word printed on its card, such as a tag, with that word."""

    def without(self, props: Collection[Prop]) -> "Script":
        return replace(self, props=tuple(each for each in self.props if each not in props))

    def not_using(self, subject: int) -> "Script":
        props = (replace(each, uses=()) if each.subject == subject else each for each in self.props)
        return replace(self, props=tuple(props))

    def muting(self, *subjects: int) -> "Script":
        """A keyword that has no card is left out, or if it is a move, not made."""
        game, words = self.game, dict(self.printed)
        for at in (each for each in subjects if each in words):
            game = _without_word(game, frozenset(self.subjects[at]), words[at])
        cards = frozenset(card for at in subjects if at not in words for card in self.subjects[at])
        keywords = [at for at in subjects if not self.subjects[at]]
        props = tuple(
            replace(each, uses=()) if each.subject in keywords else each
            for each in self.props
            if each.uses or each.subject not in keywords
        )
        return replace(self, props=props, game=with_idle_cards(game, cards) if cards else game)


@dataclass
class Run:
    match: AnyMatch
    refusals: dict[Use, tuple[int, Event]] = field(default_factory=dict)
    """Why a subject that was never used could not be, and how many events there were by then."""
    ever_refused: set[str] = field(default_factory=set)
    """Also those that were used later."""
    workings: list[tuple[int, Working]] | None = None
    """If they were asked for: those of the pieces at the end of each turn, likewise."""
    positions: list[tuple[AnyMatch, int]] = field(default_factory=list)
    """If they were asked for: the match at each decision, and how many events there were by then."""
    moves: list[tuple[int, Use]] = field(default_factory=list)
    """Each with the number of the decision at which it was made."""


class _Player:
    def __init__(self, script: Script, run: Run) -> None:
        self._script, self._run, self._match = script, run, run.match
        props = script.props
        self._uses = sorted((use for each in props for use in each.uses), key=self._lot)
        self._subjects = {use for each in props if each.subject is not None for use in each.uses[:1]}
        self._cards = {card for cards in script.subjects for card in cards}
        self._done: set[tuple[Use, str, str]] = set()
        self._first_turn = self._turn = self._match.state.turn
        self._refused: dict[Use, tuple[int, Event]] = {}
        """At the latest pass. Only the one that ends a turn counts, as a card may wait for a later phase."""

    def _lot(self, *things: object) -> int:
        return zlib.crc32(repr(things).encode()) * (2 * self._script.seed + 1) % 1_000_003

    def _is_early(self, use: Use) -> bool:
        """Some moves wait for the player's second turn, so that the other subject can come first."""
        return self._lot(use, "waits") % 4 == 0 and self._match.state.turn < self._first_turn + 2

    def _card_of(self, option: Option) -> str:
        piece = self._match.state.piece(option.ref) if option.ref else None
        return option.card if option.card in self._match.cards else piece.card if piece else ""

    def _rank(self, seat: int, option: Option) -> tuple[object, ...]:
        """Every effect prefers the same pieces, and a subject most of all."""
        match = self._match
        if option == PASS:
            return (3, 0)
        piece = match.state.piece(option.target) or match.state.piece(option.ref)
        if piece:
            return (0 if piece.card in self._cards else 1, self._lot(piece.seat, piece.card))
        # A card that is picked from the hand is lost, and one from elsewhere is gained.
        worth = 0 if option.card == BLANKS.card else 1 + (option.card in self._cards)
        return (worth if option.card in match.state.sides[seat].hand else 2 - worth, self._lot(option))

    def _wanted(self, question: Question) -> Iterator[tuple[Use, Option]]:
        for use in (each for each in self._uses if each.seat == question.seat):
            fitting = [
                option
                for option in question.options
                if (
                    option.verb == use.verb
                    if use.verb
                    else option.verb != "cancel" and self._card_of(option) == use.card
                )
                and (use, option.verb, option.card) not in self._done
            ]
            if fitting:
                yield use, min(fitting, key=lambda each: (each.verb == "cross", self._rank(use.seat, each)))

    def _note_refusals(self, seat: int) -> None:
        self._refused = {}
        used = {use for use, _, _ in self._done}
        if waiting := {use.card: use for use in self._subjects - used if use.seat == seat and use.card}:
            for each in self._match.game.refusals(self._match, seat):
                if each.card in waiting:
                    text = f"{REFUSED} {PLAYER[seat]}, {each.subject}: {each.rule}"
                    cause = Cause(each.card, each.rule.card, each.rule.entries)
                    self._refused[waiting[each.card]] = (
                        len(self._match.events),
                        Event(LogKind.EFFECT, text, cause=cause),
                    )

    def picks(self, question: Question, number: int) -> Sequence[int]:
        options = question.options
        if self._turn != self._match.state.turn:
            self._run.ever_refused.update(each.public for _, each in self._refused.values())
            self._run.refusals = self._refused | self._run.refusals
            self._turn, self._refused = self._match.state.turn, {}
        if question.kind is Kind.CHOICE:
            ranked = sorted(range(len(options)), key=lambda at: self._rank(question.seat, options[at]))
            return [at for at in ranked if options[at] != PASS][: question.most] or ranked[:1]
        for use, option in self._wanted(question) if question.kind in (Kind.TURN, Kind.RESPONSE) else ():
            if question.kind is Kind.RESPONSE or not self._is_early(use):
                self._done.add((use, option.verb, option.card))
                self._run.moves.append((number, use))
                self._run.refusals.pop(use, None)
                self._refused.pop(use, None)
                return [options.index(option)]
        if question.kind is Kind.TURN:
            self._note_refusals(question.seat)
            if self._run.workings is not None:
                workings = self._match.game.workings(self._match)
                self._run.workings += [(len(self._match.events), each) for each in workings if each.uid > 0]
        return [options.index(PASS)]


@lru_cache(maxsize=32)
def with_idle_cards(game: AnyGame, cards: frozenset[str], keeping_print: bool = False) -> AnyGame:
    """They are played and used as ever, and then nothing happens."""
    idle = {"standing": {}, **({} if keeping_print else layout_of(game).unprinted)}
    return game.with_sets(
        replace(
            each,
            cards=tuple(replace(card, **idle) if card.id in cards else card for card in each.cards),
            programs={
                name: CompiledBlock(()) if name.partition("/")[0] in cards else block
                for name, block in each.programs.items()
            },
        )
        for each in game.pool.sets
    )


def unprinting(game: AnyGame, card: Card, word: str) -> dict[str, object]:
    """The fields that take this word off the card and leave the rest. Empty if no field holds it."""
    fields: dict[str, object] = {}
    for name, idle in layout_of(game).unprinted.items():
        value = getattr(card, name)
        if name == word.lower() and value:
            fields[name] = idle
        elif isinstance(value, tuple) and word in value:
            fields[name] = tuple(each for each in value if each != word)
    return fields


@lru_cache(maxsize=32)
def _without_word(game: AnyGame, cards: frozenset[str], word: str) -> AnyGame:
    return game.with_sets(
        replace(
            each,
            cards=tuple(
                replace(card, **unprinting(game, card, word)) if card.id in cards else card
                for card in each.cards
            ),
        )
        for each in game.pool.sets
    )


def play(script: Script, *, keep_positions: bool = False, keep_workings: bool = False) -> Run | None:
    """None if its subjects cannot be laid out, or it meets an endless loop."""

    def lay(table: Table) -> None:
        for prop in script.props:
            with suppress(*(LayoutError,) * (prop.subject is None)):
                prop.lay(table)

    try:
        match = laid_out(script.game, script.house_rules, lay)
        run, last_turn = Run(match, workings=[] if keep_workings else None), match.state.turn + TURNS
        player = _Player(script, run)
        for number in range(MOST_DECISIONS):
            if keep_positions:
                run.positions.append((match.clone(), len(match.events)))
            if match.result or (match.state.turn >= last_turn and is_at_rest(match)):
                break
            seat, question = next(iter(match.questions.items()))
            match.choose(seat, player.picks(question, number))
    except (LayoutError, EndlessLoopError):
        return None
    return run
