"""When to try again after Discord has refused a call. It bans a bot that is refused too often."""

from bot.records.clock import MINUTE

SHORTEST_WAIT = 20
LONGEST_WAIT = 30 * MINUTE


class RetryBackoff:
    """Each wait is as long as the trouble has lasted, so a short loss of a permission is soon made good."""

    def __init__(self) -> None:
        self._since: dict[int, float] = {}

    def lasted(self, key: int, now: float) -> float:
        return now - self._since.setdefault(key, now)

    def next_wait(self, key: int, now: float) -> float:
        return min(max(self.lasted(key, now), SHORTEST_WAIT), LONGEST_WAIT)

    def forget(self, key: int) -> None:
        self._since.pop(key, None)
