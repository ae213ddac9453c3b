"""How long to wait before trying again. Discord bans a bot whose calls it refuses too often."""

RETRY_AFTER = 30
"""Seconds, after a failure that is likely to pass by itself."""
SHORTEST_WAIT = 20
LONGEST_WAIT = 30 * 60


def retry_wait(retries: int, first: float = SHORTEST_WAIT, longest: float = LONGEST_WAIT) -> float:
    """Seconds to wait when `retries` have failed already. Each doubles the wait."""
    return min(first * 2.0 ** min(retries, 32), longest)


class RetryBackoff:
    """Counts retries by how long a key has been failing, so tries made in between do not add to its wait."""

    def __init__(self) -> None:
        self._since: dict[int, float] = {}

    def lasted(self, key: int, now: float) -> float:
        return now - self._since.setdefault(key, now)

    def next_wait(self, key: int, now: float) -> float:
        return retry_wait(int(self.lasted(key, now) / (2 * SHORTEST_WAIT)).bit_length())

    def forget(self, key: int) -> None:
        self._since.pop(key, None)
