import itertools

import pytest

from bot.services.matches import challenges, registry
from tests.cogs.harness import close_hall, open_hall
from tests.thinking import think_in_process


@pytest.fixture(autouse=True)
def seeded_matches(monkeypatch):
    numbers = itertools.count()
    monkeypatch.setattr(registry, "new_seed", lambda: f"test {next(numbers)}")
    monkeypatch.setattr(challenges, "any_of", lambda decks: decks[0])


@pytest.fixture
async def hall(tmp_path, monkeypatch):
    think_in_process(monkeypatch)
    hall = await open_hall(tmp_path, monkeypatch)
    yield hall
    await close_hall(hall)


@pytest.fixture(autouse=True)
def virtual_clock(hall):
    """simcord's plugin gives a test the virtual clock if one of its fixtures is the environment."""
    return hall.env
