import asyncio
import re

import pytest

from bot.cli import main
from bot.records.clock import DAY
from bot.services.matches.computers import Computers
from cogs.match.display.match_display import ARCHIVE_AFTER
from rules.core.match import Match
from tests.cogs.leagues import Event
from tests.rules.vcard.scenario import scenario

SECRET = "the hidden card"


@pytest.fixture
async def alice(hall):
    hand = ["Tob", "Silvervale", "Double Down"]
    await hall.arrange(scenario(hurried=True, own=["Sky"], enemy=["Vei"], hand=hand, enemy_hand=["Reaper"]))
    return hall.alice


@pytest.fixture(autouse=True)
def reported(hall):
    """The references that the host was given. Any other error still fails the test."""
    references = []

    def is_unexpected(record):
        found = re.search(r"duelhall reproduce (\w+)", record.getMessage())
        if found:
            assert SECRET not in hall.errors.format(record)
            references.append(found[1])
        return not found

    hall.errors.addFilter(is_unexpected)
    return references


@pytest.fixture
def bug():
    def fail(*_arguments, **_named):
        raise KeyError(SECRET)

    with pytest.MonkeyPatch.context() as patch:
        patch.put_in = lambda method, owner=Match: patch.setattr(owner, method, fail)
        yield patch


@pytest.fixture
def reproduce(hall, capsys):
    async def run(*reference):
        code = await asyncio.to_thread(
            main, ["reproduce", *reference, "--database", str(hall.settings.database)]
        )
        return code, capsys.readouterr().out

    return run


async def damage(hall, change):
    await hall.env.bot.store.run(f"UPDATE matches SET {change} WHERE id = 1")
    await hall.restart()


async def assert_at_rest(hall):
    await hall.wait(20)
    assert await hall.env.bot.store.matches.due(10 * DAY, 10) == []


async def test_a_move_that_fails_stops_the_match_until_it_is_fixed(hall, alice, bug, reported, reproduce):
    bug.put_in("choose")
    panel = await alice.press("Play Tob")

    (reference,) = reported
    assert [seen.text for seen in (panel, hall.board, hall.bob.screen) if reference not in seen.text] == []
    assert not any(SECRET in str(request.json) for request in hall.env.http_requests)
    assert reference in (await reproduce())[1]
    code, told = await reproduce(reference)
    assert (code, told.count(f"KeyError: '{SECRET}'")) == (1, 2)
    await assert_at_rest(hall)
    await hall.wait(3 * DAY)

    bug.undo()
    await hall.restart()
    assert (await reproduce(reference))[0] == 0
    await alice.open_hand()
    for label in ("Options", "Resume", "Play Tob"):
        await alice.press(label)
    assert "Alice plays Tob" in hall.board.text
    match = await hall.env.bot.matches.get(1)
    assert match.record.deadline(0) > match.now() + 600


async def test_a_view_that_fails_stops_only_its_match(hall, alice, bug, reported, reproduce):
    first = hall.board
    await hall.start()
    bug.put_in("view")
    refusal = await alice.press("My hand", first)
    (reference,) = reported
    assert reference in refusal.text
    assert (await reproduce(reference))[0] == 1
    bug.undo()

    await hall.wait(20)

    assert [reference in board.text for board in hall.boards] == [True, False]
    assert (await alice.open_hand()).has_decision or (await hall.bob.open_hand()).has_decision


async def test_a_draft_that_fails_stops_the_match(hall, alice, bug, reported, reproduce):
    place = alice.screen.move_ids["Play Tob"].removeprefix("pick:")
    bug.put_in("choose")
    await alice.press_id(f"draft:{place}")

    assert reported[0] in alice.screen.text
    code, told = await reproduce(reported[0])
    assert (code, " draft " in told) == (1, True)


async def test_a_timed_out_pass_that_fails_costs_nobody_the_match(hall, alice, bug, reported, reproduce):
    await alice.press("Play Double Down")
    bug.put_in("choose")
    await hall.wait(70)

    assert reported[0] in hall.board.text
    assert (await reproduce(reported[0]))[0] == 1
    await assert_at_rest(hall)
    for label in ("Options", "Concede", "Yes, concede"):
        await alice.press(label)
    await hall.restart()
    assert "Alice concedes" in (await hall.bob.open_hand()).text
    assert "Step" in (await alice.press("Replay")).text


async def test_a_fault_in_the_computers_turn_can_be_voided(hall, bug, reported, reproduce):
    bug.put_in("think", Computers)
    await hall.alice.slash("play", game="vcard", opponent=hall.computer, deck="Undertow")

    assert reported[0] in hall.board.text
    assert (await reproduce(reported[0]))[0] == 1
    await hall.alice.open_hand()
    for label in ("Options", "Void the match"):
        await hall.alice.press(label)
    assert "Alice voids the match" in hall.board.text
    assert "no match under way" in (await hall.alice.slash("matches")).text


@pytest.mark.parametrize("change", ["snapshot = x'00ff'", "record = CAST(x'7bff' AS TEXT)"])
async def test_a_damaged_league_game_is_voided_and_played_again(hall, reported, reproduce, change):
    cup = await Event.create(hall, 2)
    await cup["Ann"].slash("league play")
    await damage(hall, change)

    panel = await cup["Ann"].press("My hand", hall.board)
    (reference,) = reported
    assert reference in panel.text
    assert reference in hall.board.text
    assert (await reproduce(reference))[0] == 1
    assert "Only staff" in (await cup["Ann"].press_id("void:1")).text
    (game,) = await cup.organiser.suggestions("staff match void", "game", "ben")
    await cup.staff("match void", game=game, why="Bug")
    await cup.concede("Ann")

    assert "voids this game" in hall.boards[0].text
    assert [each["wins"] + each["losses"] for each in (await cup.exported())["results"]] == [1]


async def test_a_damaged_record_is_rebuilt_and_play_goes_on(hall, alice):
    await damage(hall, "record = '{}'")
    assert "Bob" in (await alice.slash("matches")).text

    await alice.open_hand()
    for label in ("Options", "Resume", "Play Tob"):
        await alice.press(label)

    assert "Alice plays Tob" in hall.board.text


async def test_staff_end_a_match_whose_snapshot_cannot_be_read(hall, alice):
    await damage(hall, "snapshot = x''")
    await alice.open_hand()
    await alice.press("Options")
    assert "still cannot open" in (await alice.press("Resume")).text

    await hall.manager().slash("staff match end", game="1", why="Ahead", winner=hall.bob)

    assert "awards the match to Bob" in hall.board.text
    await hall.wait(ARCHIVE_AFTER)
    await assert_at_rest(hall)


async def test_a_match_that_cannot_even_be_drawn_rests_and_can_be_voided(hall, alice, reported):
    await hall.env.bot.store.run("UPDATE stills SET delta = 'x'")
    await damage(hall, "snapshot = x''")

    screen = await alice.open_hand()
    assert reported[0] in screen.text
    await assert_at_rest(hall)

    assert "is over" in (await alice.press("Void the match")).text
    assert "no match under way" in (await alice.slash("matches")).text
    await assert_at_rest(hall)
