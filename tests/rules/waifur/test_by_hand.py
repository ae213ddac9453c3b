"""Text-only effects, and each tool that they are carried out with."""

from cogs.match.screens.controls import MOST_BUTTONS, MOST_LETTERS_ON_BUTTONS
from rules.core.drafts import preview
from rules.core.engine.questions import Kind
from rules.waifur.by_hand import ByHand
from tests.rules.waifur.plain import cdmg, reversal, scenario, support, when
from tests.rules.waifur.scenario import face_down, waifur

TEXT = {"by_hand": "Do as it says"}
CHANGE = "Stat, tag or rule"
CHARM = support("Charm", manual=[[TEXT]])
AURA = support("Aura", auto=[[TEXT]])


def at_the_menu(programs=(), charge=0, **position):
    ada = waifur("Ada", programs=["Charm", *programs], charge=charge)
    game = scenario(CHARM, own=[ada, face_down("Cyd")], **position)
    game.use("Charm")
    return game


def sealed(game):
    return game.view.open_steps[-1].sealed


def test_the_tools_fit_on_one_panel():
    assert len(ByHand.tools) <= MOST_BUTTONS
    assert sum(len(tool.label) for tool in ByHand.tools) <= MOST_LETTERS_ON_BUTTONS


def test_text_mixes_with_enforced_steps():
    game = scenario(
        support("Mix", auto=[when("install", TEXT, cdmg(2))]), own=[waifur("Ada", charge=1)], hand=["Mix"]
    )
    game.download("Mix")
    assert "Do as it says" in game.prompt
    game.act("Draw", "DRAW 2", "Done")
    assert sealed(game)
    game.enemy.pick("Accept")
    assert (len(game.hand), game.enemy.damage) == (2, {"Bea": 2})


def test_damage_deletes_and_takes_score():
    game = at_the_menu(enemy=["Bea", waifur("Cyd", programs=["Box"])])
    game.act("Deal damage", ("Enemy Bea", "Enemy Box"), "10")
    assert (game.enemy.team, game.enemy.programs("Cyd"), game.enemy.side.score) == (["Cyd LV1"], [], 3)
    assert "Bob's Box takes 10 PDMG." in game.enemy.log


def test_a_win_waits_for_the_opponent():
    game = at_the_menu()
    game.act("Delete", "Enemy Bea")
    assert game.result is None
    game.enemy.pick("Accept")
    assert game.result.winner == 0


def test_repair_and_disable():
    game = at_the_menu(enemy=[waifur("Bea", damage=5, programs=["Box"])])
    game.act("Repair", "3", "Enable or disable", "Enemy Box")
    assert (game.enemy.damage, game.enemy.program("Box").enabled) == ({"Bea": 2}, False)


def test_a_change_lasts_for_the_turn_or_for_good():
    game = at_the_menu(["Sword", "Decoy"])
    game.act(CHANGE, "CRIT", "+2", "Sword", "This turn", CHANGE, "PWR", "−1", "Sword", "From now on")
    game.act(CHANGE, "Tag", "Take away [PRIORITY]", "Decoy", "From now on", "Done")
    game.enemy.pick("Accept")
    assert game.program("Sword").attack == (5, 1)
    game.next_turn()
    assert (game.program("Sword").attack, game.program("Decoy").tags) == ((3, 1), ())


def test_a_search_is_committed_before_the_deck_is_shown():
    game = at_the_menu(deck=["Bow", "Box"])
    opened = (game.choices.index("Search or look"),)
    assert not preview(game.sitting.match, 0, [opened]).complete
    assert preview(game.sitting.match, 0, [opened, (0,)]).complete
    game.act("Search or look", "Search your deck", "Bow", "HAND")
    game.act("Search or look", "Search your deck", "Box", "HAND, revealed")
    assert game.hand == ["Bow", "Box"]
    assert [name for name in game.hand if name in " ".join(game.enemy.log)] == ["Box"]


def test_the_top_cards_can_be_put_in_order():
    game = at_the_menu(deck=["Bow", "Box", "Zap", "Sword"])
    game.act("Search or look", "See your top 3", "Bow", "Bottom of deck")
    assert game.choices == ["Box", "Zap", "Change their order", "Leave the rest"]
    game.act("Change their order", "Top: Zap over Box", "Draw", "DRAW 1")
    assert game.hand == ["Zap"]


def test_charge_comes_and_goes():
    game = at_the_menu(hand=["Bow", "Box"], enemy=[waifur("Bea", charge=3)])
    game.act("Charge or cache", "CACHE from HAND", "Bow")
    game.act("Discharge or flush", "Enemy CHARGE of Bea", "2")
    assert (game.piles["CACHE of Ada"], game.enemy.waifur("Bea").charge) == (["Bow"], 1)
    assert game.log[-1] == "Bob's Bea discharges 2."


def test_a_program_can_be_returned_or_installed():
    game = at_the_menu(enemy=[waifur("Bea", programs=["Box"])], cooldown={2: ["Bow"]})
    game.act("Move or install", "A card in play", "Enemy Box", "HAND")
    game.act("Move or install", "Your COOLDOWN", "Into play")
    assert (game.enemy.hand, game.programs("Ada")) == (["Box"], ["Charm", "Bow"])
    assert not sealed(game)


def test_the_opponent_chooses_their_discard_and_whether_to_show_their_hand():
    game = at_the_menu(enemy_hand=["Bow", "Box"])
    game.act("Enemy HAND", "They discard 1")
    game.enemy.pick("Bow")
    game.act("Enemy HAND", "Ask to see it")
    game.enemy.pick("Refuse")
    assert not [line for line in game.log if "Bow" in line or "Box" in line]
    game.act("Enemy HAND", "Ask to see it")
    game.enemy.pick("Allow")
    assert (game.log[-1], sealed(game)) == ("Ann sees Box in Bob's HAND.", True)
    assert game.sitting.log(None)[-1] == "Ann looks at 1 card in Bob's HAND."


def test_a_reversal_can_stop_a_download():
    game = scenario(
        reversal("Veto", TEXT),
        own=[waifur("Ada", charge=1)],
        hand=["Box"],
        enemy=[waifur("Bea", charge=1)],
        enemy_hand=["Veto"],
    )
    game.download("Box")
    game.enemy.act("Download Veto", "Stop an action", "Done")
    game.pick("Accept")
    assert (game.programs("Ada"), game.queue) == ([], [])
    assert "Box" in game.cooldown()


def test_a_standing_effect_is_applied_in_response_and_the_window_stays_open():
    game = scenario(AURA, own=[waifur("Ada", programs=["Sword"])], enemy=[waifur("Bea", programs=["Aura"])])
    game.attack("Sword", "Bea")
    game.enemy.act("Apply Aura", CHANGE, "SHIELD", "+2", "Bea", "This turn", "Done")
    game.pick("Accept")
    assert game.enemy.asked is Kind.RESPONSE
    game.enemy.pick("Pass")
    assert game.enemy.damage == {"Bea": 1}


def test_text_cannot_be_used_for_ever():
    game = scenario(CHARM, AURA, own=[waifur("Ada", programs=["Charm", "Aura"])])
    for _ in range(10):
        game.act("Use Charm", "Done")
        game.enemy.pick("Accept")
        game.act("Apply Aura", "Done")
    assert game.choices == ["End turn"]
    assert "10 times a turn" in game.refusals["Using Charm"]


def test_the_rarer_actions():
    game = at_the_menu(cooldown={1: ["Bow"]}, enemy=[waifur("Bea", programs=["Box"])])
    game.act("Other effects", "ESCALATION", "Other effects", "Turn programs over", "Enemy Box")
    game.act("Summon or upgrade", "SUMMON", "Summon Cyd")
    assert (game.hand, game.enemy.programs("Bea"), game.team) == (["Bow"], [None], ["Ada LV1", "Cyd LV1"])
    game.act("Other effects", "LINK", "Cyd", "Delete", "Cyd")
    assert game.programs("Ada") == []
