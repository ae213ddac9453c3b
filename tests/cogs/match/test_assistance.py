import re
from random import Random

import pytest

from rules.games import GAMES
from tests.cogs.harness import bare
from tests.rules.vcard.scenario import scenario


def position():
    return scenario(hand=["Meat", "Shylily PL9", "Tob"], own=["Shylily"], enemy=["Sky"], hurried=True)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_hints_can_be_followed_and_undone_past_the_computers_turn(hall, game):
    hall.deny(attach_files=True, create_public_threads=True)
    alice = hall.alice
    await alice.slash("play", computer="easy", deck=game.starters[0].name)
    match, sights = await hall.env.bot.matches.get(1), []
    assert "Computer (easy)" in hall.board.text

    while match.record.turn < 4:
        sights.append(match.runner.view(0).visible)
        changes = match.record.changes
        assert "The expert computer would pick" in (await alice.press("Hint")).text
        assert match.record.changes == changes
        await alice.press("Do that")
        assert match.record.changes > changes
    await hall.restart()
    match = await hall.env.bot.matches.get(1)

    for visible in reversed(sights[1:]):
        await alice.press("Undo")
        assert match.runner.view(0).visible == visible
    assert (await alice.move_at_random(Random(0))).text


async def hinted_screens(hall, game, turns):
    """Each panel, with its hint, of a player who does as the hints say."""
    hall.deny(attach_files=True, create_public_threads=True)
    await hall.alice.slash("play", computer="normal", deck=game.starters[0].name)
    match = await hall.env.bot.matches.get(1)
    while match.record.turn < turns:
        yield await hall.alice.press("Hint")
        await hall.alice.press("Do that")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_the_computers_turn_is_told_in_a_few_lines(hall, game):
    news = [screen.text.partition("\n__")[0] async for screen in hinted_screens(hall, game, 5)]

    assert any("Computer" in each for each in news)
    assert max(len(line) for each in news for line in each.splitlines() if "⌛" not in line) < 300


async def test_a_hint_names_the_control_to_use_and_colours_no_other(hall):
    hints = []
    async for screen in hinted_screens(hall, GAMES["waifur"], 7):
        hints.append(re.search(r"would pick: (.*)", screen.text)[1])
        do_that, *coloured = (each["label"] for each in screen.all_buttons if each["style"] != 2)

        controls = [*(menu["placeholder"] for menu in screen.move_menus), *screen.moves]

        assert do_that == "Do that"
        assert len(coloured) <= 1
        assert hints[-1].startswith(tuple(map(bare, coloured or controls)))
    assert any(re.match(r"Charge \w+ \(has \d\): \w", hint) for hint in hints)


async def test_an_undo_names_the_move_in_its_public_words(hall):
    async for screen in hinted_screens(hall, GAMES["waifur"], 3):
        if "would pick: Charge" in screen.text or "would pick: Suggested" in screen.text:
            break
    await hall.alice.press("Do that")

    undone = (await hall.alice.press("Undo")).text

    assert re.search(r"Alice takes a move back: “Alice charges \w+ with \d cards?\.”", undone)


async def test_a_doubled_undo_takes_back_one_move(hall):
    await hall.alice.slash("play", opponent=hall.computer, deck="Undertow")
    await hall.alice.open_hand()
    rng = Random(0)
    while len((await hall.env.bot.matches.get(1)).record.undoable) < 2:
        await hall.alice.move_at_random(rng)
    undo = (await hall.alice.open_hand()).buttons["Undo"]

    await hall.alice.press_id(undo)

    assert "can no longer be taken back" in (await hall.alice.press_id(undo)).text


async def test_a_move_is_taken_back_if_the_opponent_agrees(hall):
    await hall.arrange(position())
    await hall.alice.press("Play Tob")
    await hall.alice.press("Take back")
    await hall.restart()
    assert "Alice asks to take their last move back: “Alice plays Tob to Backstage 1.”" in hall.board.text

    assert "not asking" in (await hall.alice.press("Allow the take-back", hall.board)).text
    assert "no seat" in (await hall.carol.press("Allow the take-back", hall.board)).text
    await hall.bob.press("Allow the take-back", hall.board)

    assert "Play Tob" in hall.alice.screen.moves
    assert "Bob lets Alice take a move back: “Alice plays Tob to Backstage 1.”" in hall.board.text
    assert "Take back" not in hall.alice.screen.buttons
    assert "Hint" not in hall.alice.screen.buttons
    assert "against the computer" in (await hall.alice.press_id("hint:1:0,,0,0")).text


async def test_a_refused_take_back_is_not_asked_twice_and_a_request_lapses(hall):
    await hall.arrange(position())
    asking = (await hall.alice.press("Play Tob")).buttons["Take back"]
    await hall.alice.press_id(asking)
    await hall.bob.press("Let the move stand")
    assert "already said no" in (await hall.alice.press_id(asking)).text

    await hall.alice.press("Play Meat")
    await hall.alice.press("Take back")
    allowing = hall.bob.screen.buttons["Allow the take-back"]
    await hall.alice.press("End turn")

    assert "not asking" in (await hall.bob.press_id(allowing)).text


async def test_a_move_that_drew_a_card_cannot_be_taken_back(hall):
    await hall.arrange(position())
    await hall.alice.press(next(move for move in hall.alice.screen.moves if "Shylily" in move))
    number = (await hall.env.bot.matches.get(1)).record.changes

    assert "Take back" not in hall.alice.screen.buttons
    assert "no longer" in (await hall.alice.press_id(f"undo:1:{number}")).text


async def test_a_rated_match_has_no_take_backs(hall):
    await hall.arrange(position())
    match = await hall.env.bot.matches.get(1)
    await match.update_record(lambda record: record.but(terms=record.terms.but(rated=True)))

    assert "Take back" not in (await hall.alice.press("Play Tob")).buttons
    assert "rated match" in (await hall.alice.press_id(f"undo:1:{match.record.changes}")).text
