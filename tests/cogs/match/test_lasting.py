"""What lasts is on the board with its source and its end, in the picture, its alt text and in words."""

import pytest

from rules.core.engine.events import with_names
from rules.core.engine.state import codec_of
from tests.cogs import later_sets
from tests.cogs.steps import press
from tests.rules.playing import NAMES
from tests.rules.vcard.language import cases as vcard
from tests.rules.waifur.language import cases as waifur

SHOWN = {
    later_sets.vcard_after_its_cards: (
        [
            "Eclipse: Bob's Volt has Dazed until the end of Bob's next turn.",
            "Eclipse: Bob has 2 Doom counters.",
            "Eclipse: Alice's Coal and Reed have +2 PL until after combat.",
            "Omen: Bob cannot draw cards during Bob's next turn.",
            "Alice's Omen, at the start of Alice's next turn: “Draw 2 cards.”",
            "Alice's Omen, 2 more times: “Whenever your opponent draws, gain 1 Coin.”",
        ],
        ["World: Glass Moon", "with Old Crown", "removed 1", "Doom 2, Can't draw"],
    ),
    later_sets.waifur_after_its_cards: (
        [
            "Overclock: Alice's Ada has +3 HP until Overclock leaves play.",
            "Overclock: Alice's Sword has +2 PP and +1 CRIT this turn.",
            "Overclock: Bob's Bow has Jammed until the end of Bob's next turn.",
            "Overclock: Alice has 3 Heat counters.",
            "Alice's Overclock, at the start of Alice's next turn: “DRAW 1.”",
        ],
        ["Ada LV1, HP 11/13", "Sword (PP 5", "−1 COST", "Heat 3"],
    ),
}
each_position = pytest.mark.parametrize("position", SHOWN, ids=["vcard", "waifur"])


def lasting(game, seat=None):
    return [with_names(line, NAMES) for line in game.sitting.match.view(seat).visible.board.lasting]


@each_position
async def test_both_players_and_the_spectators_read_what_lasts(hall, position):
    sentences, facts = SHOWN[position]
    await hall.arrange(position())
    reading = await hall.carol.press("Read cards", hall.board)

    for seen in (hall.alice.screen, hall.bob.screen, reading):
        assert [line.removeprefix("-# ⌛ ") for line in seen.text.splitlines() if "⌛" in line] == sentences
    assert [fact for fact in (*facts, sentences[0]) if fact not in hall.bob.screen.alt_texts[0]] == []


@each_position
async def test_text_only_mode_has_it_all(hall, position):
    await hall.arrange(position())
    await hall.bob.slash("settings")
    await hall.bob.press("Text only")
    panel = await hall.bob.open_hand()

    assert panel.alt_texts == []
    assert [fact for part in SHOWN[position] for fact in part if fact not in panel.text] == []


async def test_only_its_holder_is_told_what_a_card_in_hand_now_costs(hall):
    await hall.arrange(later_sets.waifur_position())
    assert "COST now: Box 0." in hall.alice.screen.text
    assert "Box" not in hall.bob.screen.text


async def test_a_card_of_the_sets_own_type_can_be_read_with_its_rules(hall):
    await hall.arrange(later_sets.vcard_after_its_cards())
    reading = await hall.bob.press("All cards and piles")
    assert "removed pile" in reading.text

    card = await hall.bob.select(hall.bob.menu("Alice's cards in play"), ["Glass Moon"])
    assert "World (card type): " in card.text
    assert "The next World there replaces it." in card.text


async def test_too_many_for_a_panel_are_counted_there_and_listed_under_read_cards(hall):
    game = later_sets.vcard_after_its_cards()
    match = game.sitting.match
    doom = next(each for each in match.state.lasting if each.key == "mark:Doom")
    match.state.lasting += (doom._replace(target=~0, amount=1), doom._replace(target=3, amount=4))
    await hall.arrange(game)

    assert "And 2 more" in hall.bob.screen.text
    assert (await hall.bob.press("All cards and piles")).text.count("⌛") == 8


async def test_a_change_made_by_hand_is_on_the_board_until_it_is_objected_to(hall):
    game = later_sets.waifur_position()
    game.use("Riddle")
    await hall.arrange(game)
    await press(
        hall.alice, "Stat, tag or rule", "HP", "+2", "Ada (8 HP)", "While this card is in play", "Done"
    )

    assert "Riddle: Alice's Ada has +2 HP until Riddle leaves play." in hall.board.text
    assert "Ada LV1, HP 10/12" in hall.board.alt_texts[0]
    await hall.bob.press("Object")
    assert "⌛" not in hall.board.text


def test_an_effect_is_shown_until_it_ends():
    game = later_sets.vcard_after_its_cards()
    game.end_turn()
    assert "Omen: Bob cannot draw cards this turn." in lasting(game)
    assert "Eclipse: Bob's Volt has Dazed this turn." in lasting(game)
    game.enemy.end_turn()
    assert [
        line for line in lasting(game) if "Dazed" in line or "draw cards" in line or "Draw 2" in line
    ] == []
    assert [badge.words for badge in game.enemy.side.badges] == ["Doom 2"]


@pytest.mark.parametrize(
    ("step", "line"),
    [
        ("{ keep_coins = 2 }", "X: Ann keeps 2 more Coins after the next combat."),
        ('{ grant = { supports = 1 }, until = "turn_end" }', "X: Ann may play 1 more Support this turn."),
        (
            '{ limit = { supports = 0 }, to = "opponent", during = "enemy_turn" }',
            "X: Bob may play no Supports during Bob's next turn.",
        ),
        ('{ bolster = @mine, until = "turn_end" }', "X: Ann's Coal is Bolstered this turn."),
    ],
)
def test_an_end_reads_as_one_sentence_with_its_change(step, line):
    game = vcard.scenario(
        pool=vcard.pool_with(vcard.set_of("boost", f"snap = [{step}]")), own=["Coal"], hand=["X"]
    )
    game.play("X")
    assert lasting(game) == [line]


def test_a_source_that_is_face_down_is_not_named():
    steps = (
        '{ grant = { hp = 2 }, to = "host", until = "forever" }, { later = { draw = 1 }, at = "turn_end" }'
    )
    game = waifur.start(waifur.does(f'{steps}, {{ flip = "this" }}'))
    game.use("Kit")
    assert lasting(game) == [
        "A face-down card: Ann's Ada has +2 HP from now on.",
        "Ann's face-down card, at the end of this turn: its effect.",
    ]


def test_a_barred_card_is_shown_only_to_its_holder_since_it_could_leave_the_hand_unseen():
    steps = '"retrieve", { cannot = "play", to = "those", until = "after_combat" }'
    pool = vcard.pool_with(vcard.set_of("boost", f"snap = [{steps}]"))
    game = vcard.scenario(pool=pool, own=["Coal"], hand=["X"], discard=["Pal"])
    game.play("X")
    assert lasting(game, 0) == ["X: Ann's Pal cannot be played until after combat."]
    assert (lasting(game, 1), game.enemy.board.sides[0].badges) == ([], ())


@each_position
def test_a_replay_keeps_it(position):
    game = position()
    codec, cards = codec_of(type(game.board)), game.sitting.match.cards
    assert codec.validate_python(codec.dump_python(game.board, mode="json"), context=cards) == game.board
