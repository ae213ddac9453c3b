from random import Random

import pytest

from rules.core.engine.events import story
from rules.core.engine.state import PromptSettings
from rules.core.match import Match
from rules.vcard.game import VCARD
from tests.rules.vcard.scenario import opening, scenario


def seen_by_others(game):
    """By Bob, and by a spectator."""
    sitting = game.sitting
    return [(sitting.match.view(seat), sitting.log(seat)) for seat in (1, None)]


def test_set_up_shows_neither_which_vts_are_placed_nor_how_many():
    one, two = opening(["Meat", "Yuzu"]), opening(["FeFe", "Coqui", "Fream"])
    one.pick("Active: Meat")
    two.pick("Active: Coqui")
    two.pick("Backstage: FeFe")
    assert seen_by_others(one) == seen_by_others(two)


def test_a_face_down_vt_shows_in_no_advantage_target_or_label():
    games = [opening([name], ["Sky", "Harpoon", "Batsard Cat"], first=1) for name in ("Shylily", "Fream")]
    assert seen_by_others(games[0]) == seen_by_others(games[1])
    for game in games:
        game.enemy.play("Harpoon")
        game.enemy.play("Batsard Cat")
    assert seen_by_others(games[0]) == seen_by_others(games[1])


def test_a_player_picks_their_own_face_down_vts_by_name():
    game = opening(["Meat", "Yuzu", "Doppelganger"], ["Sky", "Battle Cry"], first=1)
    for label in ("Active: Meat", "Backstage: Yuzu"):
        game.pick(label)
    game.enemy.play("Battle Cry")
    game.play("Doppelganger")
    assert game.choices == ["Meat (Active)", "Yuzu (Backstage 1)"]
    game.pick("Yuzu")
    assert "Yuzu" not in " ".join(game.enemy.log)


@pytest.mark.parametrize(
    ("position", "act"),
    [
        (lambda name: {"deck": [name]}, lambda game, name: game.next_turn()),
        (lambda name: {"own": ["Nyanners"], "deck": [name]}, lambda game, name: game.lock("Nyanners", name)),
        (lambda name: {"hand": ["Nanomono"], "enemy_deck": [name]}, lambda game, name: game.play("Nanomono")),
        (
            lambda name: {"own": ["Shoto"], "hand": [name], "discard": ["Vei"]},
            lambda game, name: game.lock("Shoto"),
        ),
    ],
    ids=["draw", "pick from a look", "look at the enemy deck", "shuffle away"],
)
def test_a_card_that_only_ann_saw_is_in_her_log_alone(position, act):
    games = {name: scenario(**position(name)) for name in ("Meat", "Yuzu")}
    for name, game in games.items():
        act(game, name)
        assert any(name in line for line in game.log)
    assert seen_by_others(games["Meat"]) == seen_by_others(games["Yuzu"])


def test_a_search_says_nothing_of_the_decks_order():
    games = [
        scenario(hand=["Grass Guardian"], deck=deck)
        for deck in (["Meat", "Coqui"], ["Coqui", "Meat", "Meat"])
    ]
    for game in games:
        game.play("Grass Guardian")
    assert games[0].decision == games[1].decision


def test_ruling_58_discard_piles_and_the_sizes_of_hands_and_decks_are_public():
    game = scenario(hand=["Sky", "Vei"], discard=["Meat", "Yuzu"], filler=9)
    visible = game.sitting.match.view(None).visible
    assert (visible.board.sides[0].hand, visible.board.sides[0].deck, visible.hand) == (2, 9, ())
    assert [shown.name for shown in visible.piles[2].cards] == ["Meat", "Yuzu"]


@pytest.mark.parametrize("seed", range(4))
def test_through_a_random_game_views_hold_nothing_hidden_and_labels_are_unambiguous(seed):
    rng = Random(seed)
    decks = [VCARD.random_deck(VCARD.pool, rng) for _ in range(2)]
    match = Match.start(VCARD, decks, str(seed), habits=[PromptSettings(always_ask=True)] * 2)
    while match.questions:
        seat = min(match.questions)
        view = match.view(seat)
        assert match.resample_hidden(seat, "other").view(seat) == view
        assert Match.restore(VCARD, VCARD.pool, match.snapshot()).snapshot() == match.snapshot()
        assert [fault for holds, fault in VCARD.invariants(match) if not holds] == []
        decision = view.decision
        if decision.most == 1:
            assert len({choice.label for choice in decision.choices}) == len(decision.choices)
        match.choose(seat, rng.sample(range(len(decision.choices)), decision.most))
    assert not [line.text for line in story(match.events, None) if line.text[0].islower()]
