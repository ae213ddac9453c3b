"""Text-only cards from a sheet get neither more nor less than they say."""

import pytest

from rules import sets
from rules.core.engine.questions import Kind
from rules.waifur.game import WAIFUR
from tests.rules.waifur import plain
from tests.rules.waifur.scenario import scenario, waifur


def reading(row):
    header = "keep by hand,id,name,type,cost,pp,crit,timing,text"
    return sets.read(WAIFUR, "x.csv", f"{header}\nyes,{row}\n".encode())


def test_a_download_within_a_step_seals_it():
    charm = plain.support("Charm", manual=[[{"by_hand": "INSTALL a skill from your COOLDOWN."}]])
    own, enemy = waifur("Ada", programs=["Charm"], charge=2), waifur("Bea", charge=1, programs=["Box"])
    game = plain.scenario(charm, own=[own], enemy=[enemy], enemy_hand=["Jab"], cooldown={2: ["Zap"]})
    game.use("Charm")
    game.enemy.pick("Pass")
    game.act("Move or install", "Your COOLDOWN", "Into play")
    assert not game.view.open_steps[0].sealed
    game.enemy.download("Jab")
    assert game.view.open_steps[0].sealed


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("\\ <DISCHARGE>x1: <ATTACK>/RANGED", ["ranged"]),
        ("<DISCHARGE>x1: <ATTACK>/RANGED; <DRAW>", ["ranged"]),
        ("\\ <ATTACK>/MELEE\n\\ <FLUSH>: <ATTACK>/RANGED", ["melee", "ranged"]),
        ("\\ <FLUSH>: The next <ATTACK> has +1 CRIT", ["melee", None]),
    ],
)
def test_a_weapon_has_the_attacks_that_its_lines_make(text, kinds):
    (card,) = reading(f'P1-Axe,Axe,weapon,1,2,6,,"{text}"').card_set.cards
    assert [manual.attack and manual.attack.style for manual in card.manual] == kinds


def test_what_precedes_an_attack_is_reviewed_before_it_lands():
    pool = reading("P1-Axe,Axe,weapon,1,2,6,,\\ (IF your SCORE is 1): <ATTACK>/MELEE").game.pool
    game = scenario(pool=pool, own=[waifur("Vesper", programs=["Axe"])], enemy=["Quill"])
    game.attack("Axe", "Quill")
    assert game.prompt.endswith("(IF your SCORE is 1)")
    game.pick("Done")
    assert game.enemy.damage == {}
    game.enemy.pick("Accept")
    assert game.enemy.damage == {"Quill": 6}


def holding(card, **position):
    pool = reading("P1-Ace,Ace,support,1,2,,global on turn start from hand,You may DRAW 1.").game.pool
    return scenario(pool=pool, own=["Vesper"], enemy=["Quill"], hand=[card], phase="start", **position)


@pytest.mark.parametrize(("answer", "shown"), [("No thanks", False), ("Reveal Ace", True)])
def test_text_in_the_hand_is_revealed_only_if_its_owner_says_so(answer, shown):
    game = holding("Ace")
    assert "Ace" not in repr((game.enemy.log, game.enemy.view))
    game.pick(answer)
    assert ("Ann reveals Ace from their HAND." in game.enemy.log, game.asked is Kind.BY_HAND) == (
        shown,
        shown,
    )


def test_a_change_can_end_with_the_card_that_gave_it():
    pool = reading("P1-Lens,Lens,support,1,1,,standing,Each weapon here has +1 CRIT.").game.pool
    game = scenario(pool=pool, own=[waifur("Vesper", programs=["Lens", "Pin Pistol"])], enemy=["Quill"])
    crit, _ = game.program("Pin Pistol").attack
    game.pick(next(label for label in game.choices if "Lens" in label))
    game.act("Stat, tag or rule", "CRIT", "+1", "Pin Pistol", "While this card is in play")
    assert game.program("Pin Pistol").attack[0] == crit + 1
    game.act("Delete", "Lens")
    assert game.program("Pin Pistol").attack[0] == crit
