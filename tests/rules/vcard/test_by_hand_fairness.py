"""What a player can get away with by hand, and the deeds that reach other cards."""

import pytest
from discord import ButtonStyle

from cogs.match.screens.controls import DraftCursor, add_controls
from cogs.ui.layout import Screen
from rules.core.engine.questions import Kind, Tone
from rules.vcard.model.cards import Trigger
from tests.rules.vcard.scenario import last_turn, scenario
from tests.rules.vcard.sheets import pool_of, row, set_of

POOL = pool_of(
    row("Memo", "Boost", "Gain 1 Coin, then shuffle your deck."),
    row("Mirror", "Reinforcement", "When your opponent plays a Support, copy it."),
    row("Aura", "Mascot", "Passive: Your Active VT has +2 PL.", element="Fire"),
    row("Imp", "VT", "Lock: Draw 1 card.", element="Platinum", pl=8),
    row("Link", "VT", "Draw 1 card.", element="Platinum", pl=8, timing="Chain"),
)


def press(game, *labels):
    for label in labels:
        game.pick(label)


def at_the_menu(*labels, own=("Sky",), **position):
    game = scenario(pool=POOL, own=list(own), enemy=["Vei"], hand=["Memo"], **position)
    game.play("Memo", *labels)
    return game


def test_a_search_within_a_step_seals_it():
    labels = ("Lock or unlock", "Use a VT's Positive effect", "Battle Cry")
    game = at_the_menu(*labels, own=["Juniper Actias"], deck=["Battle Cry"])
    assert game.view.open_steps[0].sealed


def test_a_discard_within_a_step_seals_it():
    hands = {"hand": ["Work-Life Balance", "Tob"], "enemy_hand": ["Mirror", "Reaper", "Harpoon"]}
    game = scenario(pool=POOL, own=["Sky"], enemy=["Vei"], **hands)
    game.play("Work-Life Balance")
    press(game.enemy, game.enemy.choices[0], "Cancel or copy", "Copy that Support", "Reaper")
    assert game.view.open_steps[0].sealed


def test_accepting_for_the_turn_neither_reaches_combat_nor_lets_a_step_win_it():
    enemy = [{"name": "Vei", "level": 10, "allies": ()}]
    game = last_turn(pool=POOL, own=["Sky"], enemy=enemy, hand=["Memo"], points=2)
    game.enemy.set_habits(accept_this_turn=True)
    game.play("Memo", "Change PL", "+5 PL", "All your VTs" if game.can("All your VTs") else "Sky", "Done")
    game.end_turn()
    assert (game.result, game.enemy.asked, game.view.held_result.winner) == (None, Kind.REVIEW, 0)
    assert not game.enemy.view.habits.accept_this_turn


def test_opening_a_passive_and_doing_nothing_needs_no_review():
    game = scenario(pool=POOL, own=["Sky"], mascot="Aura")
    press(game, next(label for label in game.choices if "Aura" in label), "Done")
    assert (game.asked, game.view.open_steps) == (Kind.TURN, ())


def test_the_verbs_that_the_text_names_come_first():
    choices = at_the_menu().decision.choices
    assert [choice.label for choice in choices[:3]] == ["Coins", "Shuffle", "Draw"]
    assert [choice.tone for choice in choices] == [Tone.OWN] * 2 + [Tone.PLAIN] * (len(choices) - 2)
    assert choices[-1].label == "Done"


def test_the_opponent_searches():
    game = at_the_menu("Search deck", "Opponent searches", enemy_deck=["Reaper"])
    game.enemy.pick("Reaper")
    assert "Reaper" in game.enemy.hand


def test_a_chain_is_set_off_by_hand():
    assert at_the_menu("Status", "Set off a Chain", mascot="Mimi").changes == {"Sky": 1}


def test_a_vts_text_is_used():
    game = at_the_menu("Lock or unlock", "Use a VT's effect", own=["Imp"])
    assert game.prompt.endswith("Lock: Draw 1 card.")


def test_another_cards_mill_needs_consent():
    game = at_the_menu("Lock or unlock", "Use a VT's Negative effect", own=["Lucy Pyre"])
    game.enemy.pick("Refuse")
    assert (game.enemy.side.discard, game.view.open_steps[0].sealed) == (0, False)


@pytest.mark.parametrize(("neighbour", "asked"), [("Imp", Kind.BY_HAND), ("Sky", Kind.TURN)])
def test_the_timing_chain_needs_a_neighbour_of_its_element(neighbour, asked):
    game = scenario(pool=POOL, own=["Ebiko", neighbour], hand=["Link"])
    game.play("Link")
    if game.asked is Kind.CHOICE:
        game.pick(game.choices[0])
    assert game.asked is asked


@pytest.mark.parametrize(
    ("timing", "text", "when"),
    [
        ("Chain", "Whenever you Chain, +1 PL.", Trigger.CHAIN),
        ("Passive", "Each time you set off a Chain, draw 1.", Trigger.CHAIN),
        ("Passive", "When you win a combat while this VT is Backstage, draw 1.", Trigger.WIN),
        ("Passive", "Trigger: you win a combat. Draw 1.", Trigger.WIN),
        ("Passive", "If this VT is Backstage after combat, draw 1.", Trigger.AFTER_COMBAT),
        ("Passive", "Whenever this VT changes position, it gains +1 PL.", Trigger.MOVE),
        ("Passive", "Keep 1 Coin after combat.", Trigger.ALWAYS),
        ("Passive", "This VT has +1 PL until after combat.", Trigger.ALWAYS),
    ],
)
def test_a_passives_occasion_is_read(timing, text, when):
    (card,) = set_of(row("Imp", "VT", text, element="Fire", pl=8, timing=timing)).cards
    assert list(card.abilities) == [when]


def test_an_ally_blocks_advantage():
    cards = set_of(row("Wall", "Ally", blocks_advantage="Yes"), row("Hat", "Ally", pl="+1")).cards
    blocks = {card.name: "cannot:be_at_disadvantage" in card.standing for card in cards}
    assert blocks == {"Wall": True, "Hat": False}


def test_the_menu_is_blue_then_grey_with_done_in_a_row_of_its_own():
    screen = Screen()
    add_controls(screen, 1, at_the_menu().decision, DraftCursor(0))
    (container,) = screen.view.to_components()
    *verbs, last = [
        [ButtonStyle(each["style"]) for each in row["components"]] for row in container["components"]
    ]
    assert verbs[0][:3] == [ButtonStyle.primary, ButtonStyle.primary, ButtonStyle.secondary]
    assert last == [ButtonStyle.success]
