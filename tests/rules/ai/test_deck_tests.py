from collections import Counter

from rules.ai.deck_tests import TESTED, HandWatcher, Results, play_game
from rules.core.engine.cards import Deck
from rules.core.engine.questions import PASS
from rules.core.match import Match
from rules.games import GAMES

VCARD = GAMES["vcard"]


def test_a_card_is_dead_only_in_turns_that_gave_no_way_to_play_it():
    """Nobody plays a card, so a PL10 is always dead, and a Mascot never."""
    deck = VCARD.starters[0]
    match, watcher, held = Match.start(VCARD, (deck, deck), "seed", opener=0), HandWatcher(TESTED), {}
    while match.state.turn < 12:
        watcher.look(match)
        if match.state.turn % 2 and match.state.turn < 11:
            held[match.state.turn] = set(match.state.sides[TESTED].hand)
        seat, question = next(iter(match.questions.items()))
        match.choose(seat, [question.options.index(PASS)] if PASS in question.options else [0])

    assert watcher.held == Counter(card for hand in held.values() for card in hand)
    tens = [card for card in watcher.held if match.cards[card].level == 10]
    mascots = [card for card in watcher.held if match.cards[card].type == "Mascot"]
    assert tens
    assert mascots
    assert [watcher.dead[card] for card in tens] == [watcher.held[card] for card in tens]
    assert not any(watcher.dead[card] for card in mascots)


def test_results_are_the_tested_decks_whoever_goes_first():
    good = VCARD.starters[0]
    stranded = [
        card.id for card in VCARD.pool.cards.values() if card.level > 8 and card.element in ("fire", "water")
    ]
    basic = next(c for c in VCARD.pool.cards.values() if c.level == 8 and c.element == "fire")
    bad = Deck(
        "Bad", (basic.id, *[card for card in stranded * 3 if VCARD.pool.cards[card].line != basic.id][:49])
    )
    results = Results()
    for first in (0, 1):
        results.add(play_game(VCARD, (bad, good), "random", "", "seed", first), good.name, first)

    assert (results.total.losses, [each.games for each in results.by_first]) == (2, [1, 1])
    assert set(results.dead) <= set(bad.cards)
    assert all(results.dead[card] for card in bad.cards[1:] if results.held[card] > 2)
