import pytest

from tests.cogs.harness import close_hall, open_hall
from tests.cogs.quick_sqlite import QuickConnection


@pytest.fixture
def sqlite(monkeypatch):
    """A test file that needs the real thread and disk overrides this with a fixture that does nothing."""
    monkeypatch.setattr("aiosqlite.core.Connection", QuickConnection)


@pytest.fixture
async def hall(tmp_path, monkeypatch, sqlite):
    hall = await open_hall(tmp_path, monkeypatch)
    yield hall
    await close_hall(hall)


@pytest.fixture(autouse=True)
def virtual_clock(hall):
    """simcord's plugin gives a test the virtual clock if one of its fixtures is the environment."""
    return hall.env
