"""The computer without its process, for tests that only need an opponent."""

from bot.services.matches import computers


class InlineWorker:
    def __init__(self, **_):
        pass

    async def run(self, function, *arguments, seconds):
        return function(*arguments)

    async def close(self):
        pass


def think_in_process(monkeypatch):
    """Call it before `Computers` is made. The budget is small and the clock stands still, so play repeats."""
    monkeypatch.setattr(computers, "Worker", InlineWorker)
    monkeypatch.setattr(computers, "BUDGET", computers.LEAST_STEPS)
    monkeypatch.setattr(computers, "_now", lambda: 0.0)
