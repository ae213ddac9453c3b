import pytest

from rules.ai import PLAYERS
from rules.games import GAMES
from rules.simulation import Report, play_games


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_computer_beats_random_play(game):
    report = Report()
    for played in play_games(
        game, [PLAYERS["normal"], PLAYERS["random"]], 10, seed=1, decks=game.starters[:2]
    ):
        report.add(played)

    assert report.finished == 10
    assert report.wins[0] >= 9
