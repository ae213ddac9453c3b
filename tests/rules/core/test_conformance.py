"""What must hold of every game. A new game gets these by joining the registry."""

import json
import os
import subprocess
import sys
from random import Random

import pytest

from rules.ai import PLAYERS
from rules.ai.simulation import BrokenInvariantError, Report, check, play_games
from rules.core.match import Match, SnapshotError
from rules.games import GAMES
from tests.rules.core.random_play import dealt, positions

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

RANDOM = [PLAYERS["random"]] * 2


def test_every_game_ends_with_no_card_lost_or_doubled_and_every_ability_fires(game):
    report = Report()
    for played in play_games(game, RANDOM, 100, seed=1, checked=True):
        report.add(played)
    # Random decks would take hundreds more games to reach the rarest abilities.
    for seed in range(2, 302):
        waiting = [
            card for card in game.pool.cards.values() if not report.fired.issuperset(card.ability_keys)
        ]
        if not waiting:
            break
        rng = Random(seed)
        decks = [game.deck_around(game.pool, rng.sample(waiting, len(waiting)), rng) for _ in range(2)]
        report.add(*play_games(game, RANDOM, 1, seed, decks=decks, checked=True))

    assert report.finished == report.games >= 100
    assert game.ability_keys - report.fired == set()


def test_the_check_notices_a_missing_card(game):
    match, decks = dealt(game, 1)
    match.state.sides[0].deck.pop()
    with pytest.raises(BrokenInvariantError, match="seat 0 has lost or gained a card"):
        check(match, decks)


@pytest.mark.parametrize("always_ask", [False, True])
def test_a_twin_reloaded_at_every_step_stays_equal(game, always_ask):
    for seed in range(8):
        twin, _ = dealt(game, seed, always_ask=always_ask)
        for match, seat, picks in positions(game, seed, always_ask=always_ask):
            saved = twin.snapshot()
            assert saved == match.snapshot()
            twin = Match.restore(game, game.pool, saved)
            assert twin.events == []
            assert twin.view(seat) == match.view(seat)
            twin.choose(seat, picks)
        assert twin.result == match.result is not None


def test_playing_a_clone_or_looking_at_a_match_leaves_it_alone(game):
    for seed in range(5):
        for match, seat, picks in positions(game, seed):
            before = match.snapshot()
            clone = match.clone()
            clone.choose(seat, picks)
            match.view(seat), match.resample_hidden(seat, "other"), game.evaluate(match, seat)
            assert match.snapshot() == before != clone.snapshot()


def test_a_seed_gives_the_same_games_in_another_process(game):
    def digest(seed):
        report = Report()
        for played in play_games(game, RANDOM, 20, seed):
            report.add(played)
        return report.digest

    command = [sys.executable, "-m", "bot", "simulate", "--game", game.key, "--games", "20", "--seed", "7"]
    other_hashes = os.environ | {"PYTHONHASHSEED": "2" if os.getenv("PYTHONHASHSEED") == "1" else "1"}
    output = subprocess.run([*command, "--json"], env=other_hashes, capture_output=True, check=True)
    assert json.loads(output.stdout)["digest"] == digest(7) != digest(8)


def test_every_decision_reads_well_and_fits_discord(game):
    for seed in range(10):
        for match, seat, _ in positions(game, seed):
            decision = match.view(seat).decision
            assert 0 < len(decision.prompt) <= 300
            assert all(0 < len(choice.label) <= 80 for choice in decision.choices)
            meanings = {}
            for choice, option in zip(decision.choices, match.question(seat).options, strict=True):
                meanings.setdefault((choice.group, choice.label), set()).add((option.verb, option.card))
            assert all(len(each) == 1 for each in meanings.values()), meanings


def test_a_snapshot_from_a_later_format_is_refused(game):
    match, _ = dealt(game, 1)
    with pytest.raises(SnapshotError, match="format 9"):
        Match.restore(game, game.pool, match.snapshot().replace(b'"format":', b'"format":9', 1))


def test_starter_and_random_decks_are_legal(game):
    decks = [*game.starters, *(game.random_deck(game.pool, Random(seed)) for seed in range(200))]
    assert [game.deck_problems(game.pool, deck.cards) for deck in decks] == [[]] * len(decks)
