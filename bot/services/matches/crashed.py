"""A match stopped by an error. It is shown from its last replay frame and ended without running a rule."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Self, TypeVar, cast

from bot.errors import StorageError, UserError
from bot.records import MatchRecord
from bot.store import Store
from rules.core.engine.events import Event, LogKind
from rules.core.engine.state import SEATS, Result, StepKey, codec_of
from rules.core.engine.views import View, VisibleState, Working
from rules.core.game import AnyGame
from rules.core.match import AnyMatch
from rules.runner.deltas import patched
from rules.runner.match_runner import Change, Commit, MatchRunner, StaleChoiceError

T = TypeVar("T")


class CrashedError(StaleChoiceError, UserError):
    def __init__(self, reference: str) -> None:
        super().__init__(f"A bug paused this match (error code {reference}).")


def hold_for(reference: str) -> str:
    """Stored in a record's `holds` and matched exactly on resuming, so it cannot be reworded."""
    return f"a fault on my side (reference {reference})"


async def or_else(fallback: T, reading: Awaitable[T]) -> T:
    """For what a stopped match can do without. A disk that fails is no reason to do without it."""
    try:
        return await reading
    except StorageError:
        raise
    except Exception:  # noqa: BLE001
        return fallback


async def _visible_to(store: Store, game: AnyGame, match_id: int) -> dict[int | None, VisibleState]:
    frame, cards = await store.histories.last_frame(match_id), game.pool.cards

    def visible(seat: int | None) -> VisibleState:
        board = frame["board"] if seat is None else patched(frame["board"], frame["own_boards"][seat])
        hand = () if seat is None else tuple(cards[card] for card in frame["hands"][seat])
        return VisibleState(
            frame["status"], codec_of(game.board_type).validate_python(board, context=cards), hand, ()
        )

    return {seat: visible(seat) for seat in (*SEATS, None)}


@dataclass(frozen=True, slots=True)
class LastKnownView:
    game: AnyGame
    reference: str
    turn: int
    visible_to: dict[int | None, VisibleState]
    """Empty if not even the last frame can be read."""
    result: Result | None

    @classmethod
    async def of(cls, store: Store, game: AnyGame, record: MatchRecord) -> Self:
        result = None
        if record.finished:
            last = await or_else([], store.histories.events(record.id, record.events - 1))
            result = Result(record.winner, last[-1].public if last else "The match is over.")
        visible_to = await or_else({}, _visible_to(store, game, record.id))
        return cls(game, record.incident or "", record.turn, visible_to, result)

    def change(self, text: str, result: Result | None = None) -> Change:
        """Nobody is waited for, so no clock runs."""
        event = Event(LogKind.SCORE if result else LogKind.ACTION, text)
        return Change(None, (event,), self.turn, {}, result, None, sealed=False)

    def notice(self) -> Change:
        return self.change("⚠️ A bug pauses the match. To resume or end it, press My hand and then Options.")


class CrashedRunner(MatchRunner):
    """Refuses all that would run a rule."""

    def __init__(self, last_known: LastKnownView, commit: Commit) -> None:
        super().__init__(cast(AnyMatch, None), commit, {})
        self._last_known = last_known
        self._result = last_known.result

    def view(self, seat: int | None, *, previews: bool = False) -> View:
        if seat not in self._last_known.visible_to:
            ended = UserError(f"This match is over, but I cannot show it ({self._last_known.reference}).")
            raise ended if self._result else CrashedError(self._last_known.reference)
        return View(seat, self._last_known.visible_to[seat], (), self._result)

    def workings(self) -> list[Working]:
        return []

    def sequence(self, seat: int) -> int:
        return 0

    async def finish(
        self, result: Result, *, unless_moved: tuple[int, int] | None = None, via: Commit | None = None
    ) -> None:
        if unless_moved or self._result:
            self._require_live()
        await (via or self._commit)(self._last_known.change(result.reason, result))
        self._result = result

    async def announce(self, text: str, *, about: StepKey | None = None, via: Commit | None = None) -> None:
        if about or self._result:
            self._require_live()
        await (via or self._commit)(self._last_known.change(text))

    def _place_of(self, step: StepKey) -> int:
        raise self._refusal()

    def _require_live(self) -> None:
        raise self._refusal()

    def _refusal(self) -> StaleChoiceError:
        if self._result:
            return StaleChoiceError("This match is over.")
        return CrashedError(self._last_known.reference)
