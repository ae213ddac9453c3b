"""Starting a sandbox, and changing its position. Each function returns a new match."""

import tomllib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from random import Random
from typing import Any, NamedTuple

from pydantic import BaseModel

from rules.core.engine import chance
from rules.core.engine.cards import CardSet, Deck
from rules.core.engine.derived import once_each
from rules.core.engine.events import PLAYER, Event
from rules.core.engine.machine import rule
from rules.core.engine.questions import Choice, Kind, Option
from rules.core.engine.state import QUICK, SEATS, Frame, Origin, State
from rules.core.game import AnyGame
from rules.core.layouts import BLANKS, EDITOR, Layout, LayoutError
from rules.core.match import AnyMatch, Match
from rules.games import LAYOUTS

_HABITS = (QUICK, QUICK)


class Step(NamedTuple):
    """A position, and what happened on the way from the one before."""

    snapshot: bytes
    events: tuple[Event, ...]
    is_edit: bool = False

    @classmethod
    def of(cls, match: AnyMatch) -> "Step":
        return cls(match.snapshot(), tuple(match.events))


@once_each
def _own_set(built_in: AnyGame) -> CardSet[Any]:
    written = (files(built_in.package) / "sandbox" / "cards.toml").read_text(encoding="utf-8")
    compiled = built_in.compile_set(tomllib.loads(written))
    cards = (
        layout_of(built_in).as_placeholder(replace(card, is_placeholder=True)) for card in compiled.cards
    )
    blank = "It does nothing, but can be drawn, discarded or spent like any card."
    return replace(
        compiled, cards=tuple(replace(card, text=blank) if card.id == BLANKS.card else card for card in cards)
    )


@once_each
def with_blanks(game: AnyGame) -> AnyGame:
    """The game as a sandbox plays it."""
    return replace(game.with_sets([*game.pool.sets, _own_set(game.built_in)]), is_sandbox=True)


def layout_of(game: AnyGame) -> Layout:
    return LAYOUTS[game.key]


def _resumed(game: AnyGame, state: State) -> AnyMatch:
    state.habits, state.plans, state.open_steps = _HABITS, ((), ()), ()
    return Match.resume(game, game.pool, state)


def laid_out(game: AnyGame, house_rules: BaseModel, lay: Callable[[AnyMatch], object]) -> AnyMatch:
    """`game` has its blanks already."""
    table: AnyMatch = Match(game, game.pool, layout_of(game).empty(house_rules))
    lay(table)
    return _resumed(game, table.state)


def dealt(game: AnyGame, house_rules: BaseModel, decks: Sequence[Deck], seed: str) -> AnyMatch:
    return Match.start(with_blanks(game), decks, seed, house_rules=house_rules, habits=_HABITS)


def _give_hands(table: AnyMatch, hands: Mapping[int, Sequence[str]]) -> None:
    for seat, cards in hands.items():
        table.game.language.vocabulary.zones["hand"].set(table.state, seat, 0, list(cards))


def as_seen(
    game: AnyGame, snapshot: bytes, seat: int | None, hands: Mapping[int, Sequence[str]], seed: str
) -> AnyMatch:
    """A match's position, with a blank for each card that this viewer could not see. `hands` are open."""
    game = with_blanks(game)
    match: AnyMatch = Match.restore(game, game.pool, snapshot)
    if seat is None:
        match.state.memories = tuple(
            each if all(card.shown for card in each.cards) else each._replace(known_to=())
            for each in match.state.memories
        )
    # The third pass removes what the first seat had seen of the other's cards.
    for viewer in (0, 1, 0) if seat is None else (seat,):
        match = match.resample_hidden(viewer, seed, BLANKS)
    if all(question.kind is not Kind.SETUP for question in match.questions.values()):
        _give_hands(match, hands)
    return _resumed(game, match.state)


def from_board(
    game: AnyGame, house_rules: BaseModel, board: Any, hands: Mapping[int, Sequence[str]]
) -> AnyMatch:
    """For a replay that has boards and no positions."""

    def lay(table: Any) -> None:
        layout_of(game).copy_board(table, board)
        _give_hands(table, hands)

    return laid_out(with_blanks(game), house_rules, lay)


def _face_down_piles(match: AnyMatch, seats: Collection[int] = SEATS) -> list[tuple[Any, int]]:
    zones = match.game.language.vocabulary.zones.values()
    return [(zone, seat) for zone in zones if not zone.owner_sees for seat in seats]


def without_decks(game: AnyGame, steps: Sequence[Step]) -> list[Step]:
    """With blanks for the cards that nobody at the table can see, as those would give away a deck list.

    A step that ends in the middle of an action may be about those cards, so it is joined to the next.
    """
    game, kept, events = with_blanks(game), list[Step](), tuple[Event, ...]()
    for step in steps:
        table: AnyMatch = Match.restore(game, game.pool, step.snapshot)
        events += step.events
        if table.result or is_at_rest(table):
            for zone, seat in _face_down_piles(table):
                zone.set(table.state, seat, 0, [BLANKS.card] * len(zone.get(table.state, seat, 0)))
            kept, events = [*kept, Step(table.snapshot(), events, step.is_edit)], ()
        elif step is steps[-1]:
            raise LayoutError("Finish or undo what is under way first. Then the position can be shown.")
    return kept


def is_at_rest(match: AnyMatch) -> bool:
    """Whether no action is under way, so that the position can be edited."""
    stack = match.state.lanes[0]
    kinds = [question.kind for question in match.questions.values()]
    return kinds in ([Kind.TURN], [Kind.BATCH]) and not stack.answers


def require_at_rest(match: AnyMatch) -> None:
    if not is_at_rest(match):
        first = "Undo the end of the game" if match.result else "Finish or undo what is under way"
        raise LayoutError(f"{first} first. Then the position can be changed.")


def edited(match: AnyMatch, edit: Callable[[AnyMatch], object]) -> AnyMatch:
    require_at_rest(match)
    table = match.clone()
    edit(table)
    table.questions.clear()
    table.go_on()
    return table


def with_tools_open(match: AnyMatch, seat: int) -> AnyMatch:
    """The seat is asked for one edit, after which the match goes on."""

    def ask(table: AnyMatch) -> None:
        frame = _ask_for_an_edit(seat, 0, table.origin(seat, EDITOR), table.state.bindings_of(None))
        table.state.lanes[0].frames.append(frame)

    return edited(match, ask)


@rule("sandbox.edit")
def _ask_for_an_edit(match: AnyMatch, frame: Frame) -> None:
    layout, seat = layout_of(match.game), frame.seat
    tools = {Option(each.rule().program): each for each in layout.tools if each.possible(match, seat)}
    choices = {option: Choice(tool.label, group="Change") for option, tool in tools.items()}
    (pick,) = match.ask(seat, "Edit the position.", choices, kind=Kind.TURN, labeller=choices.get)
    match.announce(f"🛠️ {PLAYER[seat]} edits the position.")
    origin = Origin(seat, EDITOR, serial=frame.origin.serial)
    match.then(Frame(pick.verb, seat, 0, origin, frame.bound), *layout.after_an_edit)


def deal_over_blanks(table: AnyMatch, game: AnyGame) -> None:
    """Random cards of the game take the place of the blanks in hands and face-down piles."""
    state = table.state
    for seat in SEATS:
        known = [
            game.pool.cards[card]
            for card in dict.fromkeys(game.owned(state, seat))
            if card in game.pool.cards
        ]
        rng = Random(f"{chance.sample(state, range(1 << 30))}")
        spare = game.deck_around(game.pool, known, rng).cards
        for zone, _ in [(game.language.vocabulary.zones["hand"], seat), *_face_down_piles(table, [seat])]:
            cards = [rng.choice(spare) if card == BLANKS.card else card for card in zone.get(state, seat, 0)]
            zone.set(state, seat, 0, cards)
    table.announce("🛠️ Random cards take the place of the blanks.")
