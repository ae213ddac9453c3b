from itertools import islice
from random import Random

import pytest

from rules.ai import PLAYERS, Seat
from rules.ai.simulation import Report, play_games, play_starters
from rules.ai.thinking import Position
from rules.core.drafts import preview
from rules.games import GAMES
from tests.rules.core.random_play import decisions

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

LEVELS = ("easy", "normal", "hard", "expert")


def swap_vcard_secrets(state, seat, cards, rng):
    own, other = state.sides[seat], state.sides[1 - seat]
    basics = [card.id for card in cards.values() if card.level == 8]
    unseen = len(own.deck) - own.known_top[seat]
    own.deck[:unseen] = rng.sample(own.deck[:unseen], unseen)
    unseen = len(other.deck) - other.known_top[seat]
    other.deck[:unseen] = rng.choices(list(cards), k=unseen)
    other.hand = rng.choices(list(cards), k=len(other.hand))
    for vt in other.vts:
        if vt.face_down:
            vt.card = rng.choice(basics)


def swap_waifur_secrets(state, seat, cards, rng):
    def others(zone):
        return rng.choices(list(cards), k=len(zone))

    own, other = state.sides[seat], state.sides[1 - seat]
    if own.deck and own.score and not own.searched:
        own.deck[0], own.score[0] = own.score[0], own.deck[0]
    rng.shuffle(own.deck)
    rng.shuffle(own.score)
    other.hand, other.deck, other.score = others(other.hand), others(other.deck), others(other.score)
    other.cooldown = tuple(
        tuple(each if each.face_up else each._replace(card=rng.choice(list(cards))) for each in zone)
        for zone in other.cooldown
    )
    for waifur in state.team(1 - seat):
        waifur.charge, waifur.cache = tuple(others(waifur.charge)), tuple(others(waifur.cache))
        if waifur.card and not waifur.face_up:
            waifur.card = rng.choice([card.id for card in cards.values() if card.hp and card.level == 1])


def with_other_secrets(match, seat):
    """Made without `resample_hidden`, which is part of what is being tested."""
    twin = match.clone()
    twin.state.seed, twin.state.rolls = "another", 999
    swap = {"vcard": swap_vcard_secrets, "waifur": swap_waifur_secrets}[match.game.key]
    swap(twin.state, seat, twin.cards, Random(0))
    return twin


@pytest.mark.parametrize("level", LEVELS)
def test_the_choice_is_the_same_whatever_the_seat_cannot_know(game, level):
    compared = 0
    for seed in (1, 2):
        for match, seat, _ in decisions(game, seed, every=8):
            real, twin = (Seat(each, seat, 100) for each in (match, with_other_secrets(match, seat)))
            assert PLAYERS[level](real, Random(1)) == PLAYERS[level](twin, Random(1))
            assert real.steps == twin.steps
            compared += 1
    assert compared > 20


def test_what_the_worker_is_sent_is_the_same_whatever_the_seat_cannot_know(game):
    for seed in range(3):
        for match, seat, _ in decisions(game, seed, every=1):
            assert Position.of(match, seat) == Position.of(with_other_secrets(match, seat), seat)


@pytest.mark.parametrize("budget", [1, 40])
def test_any_budget_is_kept_to_and_gives_a_legal_answer_even_in_a_draft(game, budget):
    drafts = 0
    for match, seat, picks in decisions(game, 4, every=2):
        previewed = preview(match, seat, [tuple(picks)])
        asked = match if previewed.complete else previewed.match
        drafts += not previewed.complete
        before, thinker = asked.snapshot(), Seat(asked, seat, budget)
        asked.question(seat).answer(PLAYERS["hard"](thinker, Random(1)))
        assert thinker.steps <= budget
        assert asked.snapshot() == before
    assert drafts


def test_it_stops_when_its_time_is_up(game):
    match, seat, _ = next(islice(decisions(game, 4, every=1), 20, None))
    thinker = Seat(match, seat, out_of_time=lambda: thinker.steps == 5)
    match.question(seat).answer(PLAYERS["hard"](thinker, Random(1)))
    assert thinker.steps == 5


def test_hard_plays_a_random_deck_to_the_end_within_the_rules(game):
    (played,) = play_games(game, [PLAYERS["hard"], PLAYERS["random"]], 1, seed=1, checked=True, budget=60)
    assert played.match.result


def test_normal_beats_random_play(game):
    report = Report()
    for played in play_starters(game, [PLAYERS["normal"], PLAYERS["random"]], 4, seed=3):
        report.add(played)
    assert report.wins[0] >= 3
