import pytest

from tests.cogs.sandbox.test_sandbox import laid_out, text_only
from tests.cogs.steps import press


@pytest.mark.parametrize(
    ("game", "boxes", "said", "unsaid"),
    [
        (
            "vcard",
            {"own_hand": "the reaper, coqui and pup, 2 blanks"},
            "Reaper, Coqui PL8, Pup and Blank",
            "⚠️",
        ),
        ("vcard", {"own_hand": "tad and cannoli and pup"}, "Added Tad & Cannoli and Pup", "×2"),
        ("vcard", {"own_hand": "reaper 2"}, "Reaper ×2", "⚠️"),
        ("waifur", {"own_hand": "2 vesper 2"}, "Vesper LV2 ×2", "⚠️"),
        ("vcard", {"own_play": "meat, fire shield"}, "Fire Shield comes with Akumi PL8", "⚠️"),
        ("vcard", {"own_play": "battle cry, meat"}, "Active: Meat", "Stand-in"),
        ("vcard", {"own_play": "pup, mimi"}, "Mimi is left out: a player has one Mascot", "Pup and Mimi"),
        ("vcard", {"own_play": "Tob, qq1, qq2, qq3, qq4, qq5"}, "“qq4” or “qq5”. The rest are added", "room"),
        (
            "vcard",
            {"piles": "graveyard: reaper\nmy hand: pup\ntheir discard tob"},
            "Reaper, Pup and Tob",
            "⚠️",
        ),
        ("waifur", {"piles": "my cooldown 1 2 lunge\ntop of deck: buckler"}, "Lunge and Buckler", "⚠️"),
        (
            "vcard",
            {"own_play": "Tob", "piles": "attic: x\n" * 2 + "".join(f"p{n}: x\n" for n in range(40))},
            "More were left out",
            "The rest",
        ),
    ],
)
async def test_all_that_is_added_or_left_out_is_said(hall, game, boxes, said, unsaid):
    screen = await laid_out(hall.alice, game, **boxes)
    assert said in screen.text
    assert unsaid not in screen.text


async def test_a_card_of_the_other_game_is_called_so(hall):
    screen = await hall.alice.slash("sandbox", cards="Coqui vs Riposte")
    assert "Riposte is a PROJECT:WAIFUR card" in screen.text
    assert "Player 2 gets a Stand-in" in screen.text


async def test_the_example_of_a_list_can_be_played_as_it_opens(hall):
    await text_only(hall.alice)
    await hall.alice.slash("sandbox", cards="Coqui, Pup vs Ollie")
    assert "gets Decay 1" in (await press(hall.alice, "Play Coqui", "Lock Coqui")).text
