"""Replays: what was visible after each move. Showing one runs no rule, so no later fix can change it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

from rules.core.engine.cards import Card
from rules.core.engine.events import PLAYER, Event, Line, LogKind
from rules.core.engine.state import SEATS, codec_of
from rules.core.game import AnyGame
from rules.core.match import AnyMatch
from rules.runner.deltas import Delta, delta, patched
from rules.runner.undoing import Span, is_notice, is_undone, numbered_standing

_SOMEONES_CARD = re.compile(f"[{''.join(PLAYER)}]'s \\w+")


class ReplayFrame(TypedDict):
    """One moment, as JSON data in which a card is its id."""

    turn: int
    status: str
    board: Any
    own_boards: list[Delta]
    """How each seat's board differs from the public one."""
    hands: list[list[str]]


def frame_of(match: AnyMatch) -> ReplayFrame:
    game, codec = match.game, codec_of(match.game.board_type)
    public, own = game.visible(match, None), [game.visible(match, seat) for seat in SEATS]
    board = codec.dump_python(public.board, mode="json")
    return ReplayFrame(
        turn=match.state.turn,
        status=public.status,
        board=board,
        own_boards=[
            {}
            if visible.board == public.board
            else delta(board, codec.dump_python(visible.board, mode="json"))
            for visible in own
        ],
        hands=[[card.id for card in visible.hand] for visible in own],
    )


@dataclass(frozen=True, slots=True)
class ReplayScene:
    """A step of a replay, with nothing in it that its viewer may not see."""

    turn: int
    status: str
    lines: tuple[Line, ...]
    board: Any
    hands: dict[int, list[str]]
    change: int
    """Which of the match's frames it is."""
    events: tuple[Event, ...] = ()
    """Its public lines, with what decided each."""


class Replay:
    def __init__(
        self,
        game: AnyGame,
        events: Sequence[Event],
        frames: Sequence[tuple[int, Delta]],
        undone: Sequence[Span],
        seat: int | None,
        open_hands: Collection[int],
    ) -> None:
        """Each frame comes with the number of events so far. `seat` is the viewer's, if they played."""
        self.game = game
        self.scenes: list[ReplayScene] = []
        told, standing = 0, numbered_standing(events, undone)
        frame: Any = None
        for number, (count, change) in enumerate(frames):
            frame = patched(frame, change)
            if is_undone(count, undone):
                continue
            since = list(filter(None, map(standing.get, range(told, count))))
            lines = (event.seen_by(event.owner if event.owner in open_hands else None) for event in since)
            board = frame["board"] if seat is None else patched(frame["board"], frame["own_boards"][seat])
            hands = {each: frame["hands"][each] for each in SEATS if each in open_hands}
            scene = ReplayScene(
                frame["turn"],
                frame["status"],
                tuple(line for line in lines if line.text),
                board,
                hands,
                number,
                tuple(each.told_as(each.public) for each in since if each.public),
            )
            told = count
            last = self.scenes[-1] if self.scenes else None
            if last is None or scene.lines or (scene.board, scene.hands) != (last.board, last.hands):
                self.scenes.append(scene)

    def scene_at(self, change: int) -> int:
        """The one that shows this frame. A frame that changes nothing in sight has none of its own."""
        return max((at for at, scene in enumerate(self.scenes) if scene.change <= change), default=0)

    def heading_of(self, at: int) -> str:
        """The turn or the combat that a scene is in, such as "Turn 3"."""
        headings = (
            text for scene in self.scenes[: at + 1] for kind, text in scene.lines if kind is LogKind.HEADING
        )
        return next(reversed(list(headings)), self.scenes[at].status).partition(":")[0]

    def board(self, scene: ReplayScene) -> Any:
        return codec_of(self.game.board_type).validate_python(scene.board, context=self.game.pool.cards)

    def hand(self, scene: ReplayScene, seat: int) -> tuple[Card, ...]:
        return tuple(self.game.pool.cards[card] for card in scene.hands[seat])

    @property
    def turn_starts(self) -> list[int]:
        """The first and last scenes are among them."""
        scenes = self.scenes
        return [
            at
            for at, scene in enumerate(scenes)
            if at in (0, len(scenes) - 1) or scene.turn != scenes[at - 1].turn
        ]

    def turn_before(self, at: int) -> list[Line]:
        """All that happened between the last start of a turn and this scene, under that turn's heading."""
        start = max((each for each in self.turn_starts if each < at), default=at)
        opening = self.scenes[start].lines
        headings = [n for n, line in enumerate(opening) if line.kind is LogKind.HEADING]
        later = (line for scene in self.scenes[start + 1 : at + 1] for line in scene.lines)
        return [*opening[headings[-1] if headings else 0 :], *later]


class Highlight(NamedTuple):
    when: str
    cause: str
    score: str


def _cause(score: str, earlier: Sequence[Line]) -> str:
    """A reaction may come between an attack and its damage, so the last action is not always the cause.

    If the score is about a card, the cause is the last action that did something to it by name.
    """
    if subject := _SOMEONES_CARD.match(score):
        named = False
        for kind, text in reversed(earlier):
            named |= (
                kind is not LogKind.SCORE and text.find(subject[0], 1 if kind is LogKind.ACTION else 0) >= 0
            )
            if named and kind is LogKind.ACTION:
                return text
    last = next((line for line in reversed(earlier) if line.kind is not LogKind.EFFECT), None)
    return last.text if last and last.kind is LogKind.ACTION else ""


def highlights(lines: Sequence[Line]) -> list[Highlight]:
    """Each score, such as a combat or a deletion, with the action that led to it. The result is the last."""
    lines = [line for line in lines if line.kind is LogKind.SCORE or not is_notice(line.text)]
    found, when, start = [], "", 0
    for at, (kind, text) in enumerate(lines):
        if kind is LogKind.HEADING:
            when, start = text.partition(":")[0], at
        elif kind is LogKind.SCORE:
            found.append(Highlight(when, _cause(text, lines[start:at]), text))
    return found
