from dataclasses import replace

import pytest
from PIL import Image

from renderer.shared.painter import Painter
from tests.cogs.harness import close_hall, open_hall
from tests.cogs.quick_sqlite import QuickConnection


@pytest.fixture
def sqlite(monkeypatch):
    """A test file that needs the real thread and disk overrides this with a fixture that does nothing."""
    monkeypatch.setattr("aiosqlite.core.Connection", QuickConnection)


@pytest.fixture
def board_pictures(monkeypatch):
    """Blank, with the real alt text. A test file overrides this to have them drawn."""

    def blank_board(painter, board, names, seat=0, before=None):
        blank = replace(painter, draw_board=lambda *_: Image.new("RGB", (8, 6)))
        return blank.fresh_board(board, names, seat)

    monkeypatch.setattr(Painter, "board", blank_board)


@pytest.fixture
async def hall(tmp_path, monkeypatch, sqlite, board_pictures):
    hall = await open_hall(tmp_path, monkeypatch)
    yield hall
    await close_hall(hall)


@pytest.fixture(autouse=True)
def virtual_clock(hall):
    """simcord's plugin gives a test the virtual clock if one of its fixtures is the environment."""
    return hall.env


@pytest.fixture
async def staff(hall):
    """Mona manages the server, Olga organises and Judy judges. Everyone can see /staff."""
    organisers, judges = hall.guild.create_role("Organisers"), hall.guild.create_role("Judges")
    mona, olga, judy = (
        hall.manager(),
        hall.member("Olga", roles=[organisers]),
        hall.member("Judy", roles=[judges]),
    )
    hall.reveal_command("staff")
    await hall.settle()
    await mona.slash("staff setup", organiser_role=organisers, judge_role=judges)
    return mona, olga, judy
