"""A player's clock under each pace. Pure arithmetic: the time is always passed in."""

from dataclasses import dataclass, replace
from enum import StrEnum

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


@dataclass(frozen=True, slots=True)
class Limits:
    """In seconds."""

    bank: float
    increment: float
    """Added to the time bank with each move, up to the bank's starting size."""
    refills_each_turn: bool
    window: float
    """Time to answer a response or review prompt. It is not taken from the bank."""
    grace: float
    """Time from the last warning to the forfeit."""
    nudge_after: float
    challenge: float
    call: float
    """How long a match waits for a judge."""


class Pace(StrEnum):
    LIVE = "live"
    SLOW = "slow"

    @property
    def limits(self) -> Limits:
        return _LIMITS[self]


_LIMITS = {
    Pace.LIVE: Limits(
        bank=15 * MINUTE,
        increment=15,
        refills_each_turn=False,
        window=MINUTE,
        grace=MINUTE,
        nudge_after=30,
        challenge=15 * MINUTE,
        call=15 * MINUTE,
    ),
    Pace.SLOW: Limits(
        bank=24 * HOUR,
        increment=10 * MINUTE,
        refills_each_turn=True,
        window=4 * HOUR,
        grace=6 * HOUR,
        nudge_after=2 * MINUTE,
        challenge=24 * HOUR,
        call=24 * HOUR,
    ),
}


class Alert(StrEnum):
    """Which reminder the player has been sent about their current decision."""

    NOT_YET = "not_yet"
    NEEDLESS = "needless"
    """They have seen that it is their decision."""
    NUDGED = "nudged"
    WARNED = "warned"


@dataclass(frozen=True, slots=True)
class Clock:
    bank: float
    since: float | None = None
    """When the player's decision began. None while they have none."""
    responding: bool = False
    alert: Alert = Alert.NEEDLESS
    excused: float = 0
    """Seconds after `since` that do not count, because the player could not be reached."""

    @property
    def reason(self) -> str | None:
        """A key for the mention that the player should get now, if any."""
        return f"{self.alert} at {self.since}" if self.alert in (Alert.NUDGED, Alert.WARNED) else None

    def _used(self, now: float) -> float:
        return 0.0 if self.since is None else max(0.0, now - self.since - self.excused)

    def started(self, now: float, *, responding: bool, watching: bool) -> "Clock":
        return Clock(self.bank, now, responding, Alert.NEEDLESS if watching else Alert.NOT_YET)

    def stopped(self, now: float, pace: Pace, *, moved: bool) -> "Clock":
        if self.since is None or self.responding:
            return Clock(self.bank)
        left = max(0.0, self.bank - self._used(now))
        return Clock(max(left, min(pace.limits.bank, left + (pace.limits.increment if moved else 0))))

    def extended(self, seconds: float) -> "Clock":
        alert = Alert.NUDGED if self.alert is Alert.WARNED else self.alert
        return replace(self, bank=self.bank + seconds, alert=alert)

    def warned(self, now: float) -> "Clock":
        return replace(self, bank=0.0, since=now, alert=Alert.WARNED, excused=0)

    def told(self, sent: float, landed: float) -> "Clock":
        """After a mention is delivered: refunds the delivery time, and starts a warning's grace period."""
        return self.reached(sent, landed, afresh=self.alert is Alert.WARNED)

    def reached(self, lost: float, now: float, *, afresh: bool) -> "Clock":
        """Refunds the time that the player was unreachable. Unlike `resumed`, it sends no new mention."""
        if self.since is None:
            return self
        return replace(self, excused=now - self.since - (0.0 if afresh else self._used(lost)))

    def resumed(self, held_since: float, now: float) -> "Clock":
        """After a pause. The player may have walked away, so a response window or grace period restarts."""
        if self.since is None:
            return self
        if self.alert is Alert.WARNED:
            return self.warned(now)
        used = 0.0 if self.responding else self._used(held_since)
        return Clock(max(0.0, self.bank - used), now, self.responding, Alert.NOT_YET)

    def _allowed(self, pace: Pace) -> float:
        if self.responding:
            return pace.limits.window
        return pace.limits.grace if self.alert is Alert.WARNED else self.bank

    def left(self, now: float, pace: Pace) -> float:
        return self._allowed(pace) - self._used(now)

    def deadline(self, pace: Pace) -> float | None:
        return None if self.since is None else self.since + self.excused + self._allowed(pace)

    def nudge_at(self, pace: Pace) -> float | None:
        if self.since is None or self.alert is not Alert.NOT_YET:
            return None
        return self.since + self.excused + pace.limits.nudge_after
