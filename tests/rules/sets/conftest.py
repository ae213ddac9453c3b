import pytest

from rules.games import GAMES


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]
