"""Looks back on a finished match, knowing only what one seat knew at each point."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from rules.ai.lookahead import Lookahead, OutOfStepsError, is_obvious
from rules.ai.planner import expert_player
from rules.ai.playouts import ContestedPlayout, Move
from rules.ai.seat import CannotSampleError, Seat
from rules.ai.thinking import seed_for
from rules.core.drafts import Path, label_of, preview
from rules.core.effects import by_hand
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.questions import Answer, Option
from rules.core.forecasts import chance_in
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match, state_in

SEARCH_STEPS = 700
"""For finding a better move."""
FIRST_SAMPLES, FINAL_SAMPLES = 2, 12
STEPS_A_SAMPLE = 1500
SHORTLIST, SHOWN = 6, 3
LEAST_COST = 0.03
"""A smaller difference in the chance of winning is within the forecast's own error."""
CLEAR = 2.2
"""In standard errors: 95% with the final number of samples."""

_CANNOT_JUDGE = (CannotSampleError, EndlessLoopError, OutOfStepsError)


class Decided(NamedTuple):
    position: int
    """Which of the match's snapshots it was made in."""
    answers: tuple[Answer, ...]


class Doubt(NamedTuple):
    """A decision that the computer would have made another way."""

    position: int
    played: Path
    better: Path
    cost: float


class Mistake(NamedTuple):
    position: int
    turn: int
    played: str
    better: str
    chance: float
    """Of winning, after the move that was played."""
    better_chance: float

    @property
    def cost(self) -> float:
        return self.better_chance - self.chance


class Outline(NamedTuple):
    chances: tuple[float, ...]
    """The seat's chance of winning at the start, and at the end of each turn. The last is the result."""
    decisions: tuple[Decided, ...]


def outline(game: AnyGame, seat: int, positions: dict[int, bytes], moves: dict[int, Any]) -> Outline:
    """`positions` leaves out those that were undone. `moves` are the seat's stored answers, by sequence."""
    states = {number: state_in(game, game.pool, snapshot) for number, snapshot in positions.items()}
    decisions = [
        Decided(number, tuple(tuple(Option(*each) for each in answer) for answer in moves[sequence]))
        for (number, before), (following, after) in pairwise(states.items())
        if (sequence := before.sequences[seat]) in moves
        and after.sequences[seat] == sequence + 1
        and following == number + 1
    ]
    last_of_turn, chances = {state.turn: state for state in states.values()}, [0.5]
    for turn in range(1, max(last_of_turn) + 1):
        # A turn in which nobody was asked anything has no position.
        state = last_of_turn.get(turn)
        chances.append(chance(Match.resume(game, game.pool, state), seat) if state else chances[-1])
    return Outline(tuple(chances), tuple(decisions))


def chance(match: AnyMatch, seat: int) -> float:
    with suppress(EndlessLoopError):
        return match.game.forecast.chance(
            match if match.result else match.resample_hidden(seat, "chance"), seat
        )
    return 0.5


def doubts(game: AnyGame, seat: int, decisions: Sequence[tuple[Decided, bytes]]) -> list[Doubt]:
    """A quick look at each. Its costs are rough."""
    found = []
    for decided, snapshot in decisions:
        match = Match.restore(game, game.pool, snapshot)
        if seat not in match.questions or is_obvious(match.questions[seat]):
            continue
        rng = Random(seed_for(match, seat))
        with suppress(*_CANNOT_JUDGE):
            played = _path_of(match, seat, decided.answers)
            if not played or _is_by_hand(match, seat, played):
                continue
            better = _experts_path(match, seat, rng)
            if better != played and not _is_by_hand(match, seat, better):
                pairs = _chances(match, seat, (played, better), rng, FIRST_SAMPLES)
                found.append(Doubt(decided.position, played, better, fmean(b - a for a, b in pairs)))
    return found


def shortlist(found: Sequence[Doubt]) -> list[Doubt]:
    return [
        each for each in sorted(found, key=lambda each: -each.cost)[:SHORTLIST] if each.cost > LEAST_COST / 3
    ]


def confirm(game: AnyGame, seat: int, doubt: Doubt, snapshot: bytes) -> Mistake | None:
    """On fresh samples, since those that raised the doubt favour it."""
    match, paths = Match.restore(game, game.pool, snapshot), (doubt.played, doubt.better)
    try:
        pairs = _chances(match, seat, paths, Random(f"again/{seed_for(match, seat)}"), FINAL_SAMPLES)
    except _CANNOT_JUDGE:
        return None
    costs = [better - played for played, better in pairs]
    if fmean(costs) < max(LEAST_COST, CLEAR * stdev(costs) / sqrt(len(costs))):
        return None
    played, better = (" › ".join(_labels(match, seat, path)) for path in paths)
    chances = fmean(each[0] for each in pairs), fmean(each[1] for each in pairs)
    return Mistake(doubt.position, match.state.turn, played, better, *chances)


def costliest(mistakes: Sequence[Mistake]) -> list[Mistake]:
    """Worst first. A better move that was passed over several times in a turn is named once."""
    ranked, named = sorted(mistakes, key=lambda each: -each.cost), dict[tuple[int, str], Mistake]()
    for each in ranked:
        named.setdefault((each.turn, each.better), each)
    return list(named.values())[:SHOWN]


def _path_of(match: AnyMatch, seat: int, answers: Sequence[Answer]) -> Path:
    path: Path = ()
    for answer in answers:
        previewed = preview(match, seat, path)
        if previewed.complete or not (question := previewed.match.question(seat)).accepts(answer):
            break
        path = (*path, question.picks(answer))
    return path


def _experts_path(match: AnyMatch, seat: int, rng: Random) -> Path:
    """Like a draft, it stops short of anything hidden."""
    path: Path = ()
    while not (previewed := preview(match, seat, path)).complete:
        path = (*path, tuple(expert_player(Seat(previewed.match, seat, SEARCH_STEPS), rng)))
    return path


def _is_by_hand(match: AnyMatch, seat: int, path: Path) -> bool:
    """The computer cannot tell what a card's printed text would do."""
    previewed = preview(match, seat, path)
    cards = [match.cards.get(option.card) for answer in previewed.answers for option in answer]
    asked = (*match.questions.values(), *previewed.match.questions.values())
    return any(card and card.by_hand for card in cards) or any(each.kind in by_hand.KINDS for each in asked)


def _chances(
    match: AnyMatch, seat: int, paths: Sequence[Path], rng: Random, samples: int
) -> list[list[float]]:
    """After each of the paths, in each sampled match."""
    moves = [Move(path[0], preview(match, seat, path).answers[1:]) for path in paths]
    ahead = Lookahead(Seat(match, seat, samples * STEPS_A_SAMPLE), rng, match.game.forecast.evaluate)
    playouts = (ContestedPlayout(ahead, seat) for _ in range(samples))
    return [[chance_in(playout.worth(move).played_out) for move in moves] for playout in playouts]


def _labels(match: AnyMatch, seat: int, path: Path) -> Iterator[str]:
    for done, picks in enumerate(path):
        yield label_of(preview(match, seat, path[:done]).match, seat, picks)
