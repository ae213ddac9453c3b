import pytest

from rules.vcard.game import VCARD
from tests.rules.vcard.scenario import card, scenario, vt

TEXTS = {
    "Monarch": "Snap — Shuffle the enemy Mascot into its owner's deck.",
    "Multiverse Monarch PL10": "Evolves from Monarch PL9. Draw 2 cards.",
    "MegalodonVT": (
        "Passive — When you win a combat, if this VT is Backstage, "
        "your opponent discards a Support from their hand."
    ),
    "Silvervale": "Snap — Give +1 PL to any VT. Grow: Draw 1 card.",
    "Punkalopi": "Lock — Fuel (discard an Ally from this VT): Draw 2 cards.",
    "Sinder": "Snap — Give +1 PL to any VT. If that VT is evolved, you may draw 1 card.",
    "CodeMiko": "Snap — Jolt, Circuit: Draw 1 card. Give +1 PL to any Backstage VT.",
    "Juniper Actias": "Lock — Positive: Search your deck for an Ally. Negative: Swap 2 of your VTs.",
    "Pestonini": "Lock — Low Tide: Give +1 PL to your Active VT. High Tide: Draw 1 card.",
    "Pup": "Echo — Feed up to 3 of your VTs.",
    "Tad & Cannoli": "Snap — Draw 1 card for each enemy VT with Decay.",
    "Limón": "Snap — Feed each VT that moved this turn.",
    "Bradley": "Snap — Ash 12: Either Burn an enemy spot or draw 1 card.",
    "Lampchamp": "Snap — Draw 2 cards. Your opponent may search their deck for a Mascot.",
    "Chatblin": "Passive — You keep 1 more Coin after each combat.",
    "Electric Shield": (
        "Attach only to an Electric VT.\nPassive — Its VT cannot be at an elemental disadvantage."
    ),
    "Happiness-Chan": (
        "Its VT has +1 PL.\nLock — If there is an Ally named Cyanide-Chan on its VT, draw 1 card."
    ),
    "Butcher's Blade": "When your opponent locks a VT or Ally, give −2 PL to that VT.",
}


@pytest.mark.parametrize("name", TEXTS)
def test_a_cards_text_is_generated_from_its_steps(name):
    assert card(name).text == TEXTS[name]


def test_every_card_reads_as_sentences_and_says_that_it_is_unofficial():
    for each in VCARD.pool.cards.values():
        assert each.text[0].isupper(), each.title
        assert each.text.endswith("."), each.title
        assert not any(slip in each.text for slip in ("..", "  ", " a a", "None")), each.title
        assert "Unofficial" in each.notice


def test_a_prompt_names_its_card_and_a_target_shows_its_state():
    game = scenario(hand=["Gwub"], own=["Sky", "Vei"], enemy=["Sky", vt("Meat", 9, decay=1, locked=True)])
    game.play("Gwub")
    assert game.prompt == "Gwub: Give −1 PL to any Backstage VT."
    assert [choice.detail for choice in game.decision.choices] == ["8 PL", "9 PL, locked, Decay 1"]
    game.pick("Enemy Meat")
    assert game.enemy.log == [
        "Ann plays the Mascot Gwub.",
        "Ann draws 1 card.",
        "Bob's Meat gets −1 PL.",
    ]


def test_the_status_line():
    assert scenario(turn=4, points=1).view.visible.status == "1–0 · Round 2, turn 4 of 6 · High Tide"
