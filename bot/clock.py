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
    """Added to the bank with each move, up to its first size."""
    refills_each_turn: bool
    window: float
    """For a response or a review. It does not come out of the bank."""
    grace: float
    """From the warning to the forfeit."""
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
    """How far the bot has gone to get a player's attention."""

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

    def started(self, now: float, *, responding: bool, watching: bool) -> "Clock":
        return Clock(self.bank, now, responding, Alert.NEEDLESS if watching else Alert.NOT_YET)

    def stopped(self, now: float, pace: Pace, *, moved: bool) -> "Clock":
        if self.since is None or self.responding:
            return Clock(self.bank)
        left = max(0.0, self.bank - max(0.0, now - self.since))
        return Clock(max(left, min(pace.limits.bank, left + (pace.limits.increment if moved else 0))))

    def extended(self, seconds: float) -> "Clock":
        alert = Alert.NUDGED if self.alert is Alert.WARNED else self.alert
        return replace(self, bank=self.bank + seconds, alert=alert)

    def warned(self, now: float) -> "Clock":
        """The grace runs from the warning, however late that was given."""
        return replace(self, bank=0.0, since=now, alert=Alert.WARNED)

    def resumed(self, held_since: float, now: float) -> "Clock":
        """After a hold. The player may have walked away, so a window or a grace begins afresh."""
        if self.since is None:
            return self
        if self.alert is Alert.WARNED:
            return self.warned(now)
        used = 0.0 if self.responding else max(0.0, held_since - self.since)
        return Clock(max(0.0, self.bank - used), now, self.responding, Alert.NOT_YET)

    def deadline(self, pace: Pace) -> float | None:
        if self.since is None:
            return None
        if self.responding:
            return self.since + pace.limits.window
        return self.since + (pace.limits.grace if self.alert is Alert.WARNED else self.bank)

    def nudge_at(self, pace: Pace) -> float | None:
        if self.since is None or self.alert is not Alert.NOT_YET:
            return None
        return self.since + pace.limits.nudge_after
