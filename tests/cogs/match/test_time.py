import pytest

from bot.records.clock import HOUR, MINUTE
from cogs.match.display.panels import Panel
from cogs.match.screens.controls import DraftCursor
from tests.cogs.match.steps import arrange, seconds_left


async def test_a_player_with_a_live_panel_is_mentioned_only_if_they_do_not_act_soon(hall):
    await arrange(hall)
    await hall.alice.press("End turn")
    assert hall.bob.screen.has_decision
    assert hall.mentions(hall.bob) == []
    pings = hall.pings(hall.bob)

    await hall.wait(35)
    await hall.wait(35)
    assert hall.pings(hall.bob) == pings + 1

    await hall.bob.press("End turn")
    assert hall.mentions(hall.bob) == []


async def test_a_player_whose_token_has_died_is_mentioned_at_once(hall):
    await arrange(hall, pace="slow")
    await hall.wait(16 * MINUTE)
    await hall.alice.press("End turn")

    (mention,) = hall.mentions(hall.bob)
    assert (await hall.bob.press("My hand", mention)).has_decision
    assert hall.mentions(hall.bob) == []


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_a_panel_that_cannot_be_edited_turns_into_a_mention(hall, status, code):
    await arrange(hall)
    hall.fail_next("PATCH", f"/webhooks/*/{hall.bob.token}/*", status, code)

    await hall.alice.press("End turn")

    assert len(hall.mentions(hall.bob)) == 1


@pytest.mark.parametrize(
    ("pace", "bank", "grace"), [("live", 15 * MINUTE, MINUTE), ("slow", 24 * HOUR, 6 * HOUR)]
)
async def test_a_player_who_runs_out_is_warned_and_then_forfeits(hall, pace, bank, grace):
    await arrange(hall, pace=pace)
    await hall.wait(bank - 5)
    assert hall.mentions(hall.alice) == []

    await hall.wait(10)
    (warning,) = hall.mentions(hall.alice)
    assert "your time has run out" in warning.text
    await hall.wait(grace - 5)
    assert not hall.over
    await hall.wait(10)

    assert "Alice ran out of time, and Bob wins" in hall.board.text
    for person in (hall.alice, hall.bob):
        (result,) = hall.mentions(person)
        assert "is over. Alice ran out of time" in result.text


async def test_the_bank_carries_over_and_a_move_adds_to_it(hall):
    await arrange(hall)
    await hall.wait(5 * MINUTE)
    await hall.alice.press("End turn")
    await hall.wait(2 * MINUTE)
    await hall.bob.press("End turn")

    assert seconds_left(hall) == 10 * MINUTE + 15


async def test_changing_an_option_buys_no_time(hall):
    await arrange(hall)
    await hall.wait(5 * MINUTE)
    await hall.alice.press("Options")
    await hall.alice.press("Always ask")

    assert seconds_left(hall) == 10 * MINUTE


async def test_slow_pace_gives_a_fresh_day_each_turn(hall):
    await arrange(hall, pace="slow")
    await hall.wait(20 * HOUR)
    await hall.alice.press("End turn")
    await hall.bob.open_hand()
    await hall.bob.press("End turn")

    assert seconds_left(hall) == 24 * HOUR


async def test_a_response_window_that_times_out_passes_for_the_turn(hall):
    await arrange(hall)
    await hall.alice.press("Play Double Down")

    await hall.wait(MINUTE + 5)
    assert "Sky gets +1 PL" in hall.board.text
    await hall.alice.press("Play Double Down")

    assert hall.to_move() is hall.alice


async def test_downtime_costs_nobody_time(hall):
    await arrange(hall)
    await hall.wait(5 * MINUTE)

    await hall.restart(down_for=3 * HOUR)
    await hall.wait(5)

    assert seconds_left(hall) == 10 * MINUTE - 5


async def test_time_off_the_gateway_costs_nobody_time(hall):
    await arrange(hall)
    hall.env.bot.dispatch("disconnect")
    await hall.settle()
    await hall.wait(HOUR)
    hall.env.bot.dispatch("resumed")
    await hall.settle()
    await hall.wait(5)

    assert seconds_left(hall) == 15 * MINUTE - 5


async def test_a_match_that_both_players_abandon_ends_by_itself(hall):
    await hall.start()

    await hall.wait(15 * MINUTE)
    await hall.wait(MINUTE)

    assert "Both players ran out of time" in hall.board.text
    await hall.wait(16 * MINUTE)  # its thread is archived
    assert await hall.env.bot.store.run("SELECT due_at FROM matches") == [(None,)]


async def test_the_bots_own_ticker_runs_the_clocks(hall):
    await arrange(hall)
    await hall.alice.press("Play Double Down")

    await hall.env.advance_time(MINUTE + 10)

    assert "Sky gets +1 PL" in hall.board.text


async def test_a_decision_that_arrives_while_the_panel_is_uploading_still_earns_a_mention(hall, monkeypatch):
    await arrange(hall)
    match, edit = await hall.env.bot.matches.get(1), Panel.edit
    end_turn = DraftCursor.parse(hall.alice.screen.buttons["End turn"].split(":")[2])

    async def overtaken(panel, screen):
        monkeypatch.setattr(Panel, "edit", edit)
        await match.runner.choose(0, end_turn.sequence, end_turn.path)
        await edit(panel, screen)

    monkeypatch.setattr(Panel, "edit", overtaken)
    await hall.bob.open_hand()
    await hall.wait(70)

    assert len(hall.mentions(hall.bob)) == 1


async def test_a_player_who_leaves_the_server_forfeits_in_time(hall):
    await arrange(hall)
    hall.leave(hall.alice)
    for seconds in (15 * 60, 60):
        await hall.wait(seconds)

    assert "Alice ran out of time" in hall.board.text
    assert "no match under way" in (await hall.bob.slash("matches")).text
