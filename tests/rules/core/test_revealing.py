"""Whatever shows a seat a hidden card says so, or an objection or a take-back could be used to peek."""

import pytest

from rules.core.engine.events import story
from rules.core.match import Match
from rules.games import GAMES
from rules.runner.changes import Change
from tests.rules.core.random_play import positions

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


class Watched(Match):
    revealed = False

    def mark_revealed(self, *owners):
        self.revealed = True
        super().mark_revealed(*owners)


def in_view(match, seat):
    view = match.view(seat)
    piles = (view.visible.hand, view.offered, *(pile.cards for pile in view.visible.piles))
    return {card.id for pile in piles for card in pile}


def told(match, seat):
    return " ".join(line.text for line in story(match.events, seat))


def test_a_choice_that_names_a_hidden_card_calls_reveal(game):
    shown = quiet = 0
    for seed in range(5):
        known = [set(), set()]
        for match, chooser, picks in positions(game, seed):
            after = Watched(game, match.pool, match.state.copy())
            after.questions = match.questions.copy()
            after.choose(chooser, picks)
            for seat in (0, 1):
                known[seat] |= in_view(match, seat)
                names = " ".join(match.cards[card].name for card in known[seat])
                words = told(after, seat)
                news = in_view(after, seat) - known[seat]
                news |= {c.id for c in match.cards.values() if c.name in words and c.name not in names}
                assert after.revealed or not news, (seed, news, words)
                searching = {card.id for card in after.view(seat).offered}  # of a list that they know
                if seat == chooser and in_view(after, seat) - known[seat] - searching:
                    assert Change.of(after, chooser).sealed, (seed, news, words)
                shown += bool(news) and not after.sealed
                known[seat] |= news
            quiet += not after.revealed
    assert min(shown, quiet) > 20
