import re
from random import Random

import pytest

from rules.ai.seat import random_picks
from rules.core.match import Match
from rules.games import GAMES
from rules.sandbox import tables
from rules.sandbox.card_lists import Adder

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def faults(match):
    return [fault for holds, fault in match.game.invariants(match) if not holds]


def play_on(match, rng, decisions):
    for _ in range(decisions):
        if match.questions:
            seat = min(match.questions)
            match.view(seat)
            match.choose(seat, random_picks(match.questions[seat], rng))
            assert not faults(match)


@each_game
def test_no_position_of_a_match_gives_a_viewer_a_card_that_was_hidden_from_them(game):
    rng, opened = Random(3), 0
    for number in range(3):
        decks = [game.random_deck(game.pool, rng) for _ in range(2)]
        match = Match.start(game, decks, f"secret seed {number}")
        while match.questions:
            for viewer in (0, 1, None) if rng.random() < 0.15 else ():
                table = tables.as_seen(game, match.snapshot(), viewer, {}, "new")
                snapshot, told = (
                    table.snapshot().decode(),
                    " ".join(e.seen_by(viewer).text for e in match.events),
                )
                held = set(re.findall(r'"([^"]+)"', snapshot)) & game.pool.cards.keys()
                own = set(() if viewer is None else decks[viewer].cards)
                assert {card for card in held - own if game.pool.cards[card].name not in told} == set()
                assert "secret seed" not in snapshot
                play_on(table, Random(0), 5)
                opened += 1
            seat = min(match.questions)
            match.choose(seat, random_picks(match.questions[seat], rng))
    assert opened > 100


@each_game
def test_a_copied_board_shows_the_same_numbers(game):
    rng, copied = Random(4), 0
    match = Match.start(game, game.starters[:2], "board")
    while match.questions:
        if tables.is_at_rest(match) and not match.state.lasting and match.state.turn > 2:
            table = tables.from_board(game, game.house_rules(), match.view(None).visible.board, {})
            assert sorted(game.figures(table).values()) == sorted(game.figures(match).values())
            copied += 1
        seat = min(match.questions)
        match.choose(seat, random_picks(match.questions[seat], rng))
    assert copied > 20


@each_game
def test_random_edits_and_moves_keep_the_rules_invariants(game):
    rng, titles, edits = Random(5), [card.title for card in game.pool.cards.values()], 0
    for _ in range(8):
        match = tables.laid_out(tables.with_blanks(game), game.house_rules(), lambda table: None)
        for _ in range(25):
            if tables.is_at_rest(match) and rng.random() < 0.3:
                seat, text = rng.randrange(2), ", ".join(rng.sample(titles, 4))
                match = tables.edited(match, lambda table: Adder(game).in_play(table, seat, text))  # noqa: B023
                match = tables.edited(match, lambda table: Adder(game).at_hand(table, text))  # noqa: B023
            elif tables.is_at_rest(match):
                match, edits = tables.with_tools_open(match, rng.randrange(2)), edits + 1
            play_on(match, rng, 3)
            match = Match.restore(match.game, match.pool, match.snapshot())
    assert edits > 50


@each_game
def test_dealing_over_the_blanks_leaves_none_to_draw(game):
    match = tables.laid_out(tables.with_blanks(game), game.house_rules(), lambda table: None)
    match = tables.edited(match, lambda table: tables.deal_over_blanks(table, game))
    assert set(match.state.sides[1].deck) <= game.pool.cards.keys()
