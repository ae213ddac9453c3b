"""What a league does when things go wrong."""

import json

import pytest

from bot.cli import main
from bot.records.clock import DAY
from bot.records.leagues import Phase, Status, Style
from bot.services.leagues import entrants, exports, reports, staff_actions, standings
from rules.games import GAMES
from tests.bot.services.leagues.model import Model, points


async def test_of_two_opponents_who_both_left_the_server_neither_wins():
    cup = await Model.started(6)
    cup.gone = set(cup.state.open_pairings[0].players)
    await cup.wait(3 * DAY)
    assert [points(cup)[user] for user in cup.gone] == [0, 0]
    assert not cup.told("wins their match")


async def test_a_late_entrant_takes_a_bye_and_plays_at_once():
    cup = await Model.started(3, Style.SINGLE)
    await cup.play(cup.state.open_pairings[0].players[0])
    assert not await cup.add_late(9)
    assert sorted(user for each in cup.state.open_pairings for user in each.players) == [1, 2, 3, 9]


async def test_a_late_entrant_never_undoes_a_match_that_has_begun():
    cup = await Model.started(5, Style.SINGLE)
    (semi,) = (each for each in cup.state.open_pairings if each.title == "Semi-final")
    await cup.play(semi.players[0])
    assert "too far along" in await cup.add_late(9)


async def test_a_player_who_missed_the_cut_can_be_cleared_after_the_finish():
    cup = await Model.started(4, cut=2)
    for _ in range(3):
        await cup.decide_round()
    before, last = points(cup), list(points(cup))[-1]
    await cup.do(staff_actions.remove, last, Status.DISQUALIFIED)
    assert not await cup.do(staff_actions.bring_back, last)
    assert points(cup) == before
    assert len(cup.told("champion")) == 1


async def test_a_disqualified_champion_hands_the_title_to_the_runner_up_until_cleared():
    cup = await Model.started(4, Style.SINGLE)
    await cup.decide_round()
    winner, runner_up = cup.state.open_pairings[0].players
    await cup.decide_round()
    await cup.do(staff_actions.remove, winner, Status.DISQUALIFIED)
    assert cup.state.league.champion == runner_up
    await cup.do(staff_actions.bring_back, winner)
    assert (cup.state.league.champion, cup.state.entries[winner].status) == (winner, Status.IN)


async def test_a_winner_who_drops_out_after_their_last_match_keeps_the_title():
    cup = await Model.started(4)
    await cup.decide_round()
    top = cup.state.open_pairings[0]
    await cup.do(staff_actions.correct, top.number, "1-0")
    await cup.do(entrants.leave, top.players[0])
    await cup.decide_round()
    assert cup.state.league.champion == top.players[0]


async def test_a_bracket_that_was_ended_early_takes_corrections_and_stays_ended():
    cup = await Model.started(4, Style.SINGLE)
    await cup.decide_round()
    (final,) = cup.state.open_pairings
    await cup.do(staff_actions.end, cancel=False)
    assert not await cup.do(staff_actions.correct, final.number, "0-1")
    assert cup.state.league.champion == final.players[1]
    await cup.do(staff_actions.correct, 1, "0-1")
    assert (cup.state.league.phase, cup.state.league.champion) == (Phase.FINISHED, None)


@pytest.mark.parametrize("style", [Style.SINGLE, Style.ROUND_ROBIN])
async def test_a_void_match_that_was_paired_again_cannot_count_twice(style):
    cup = await Model.started(2, style)
    await cup.do(staff_actions.correct, 1, "void")
    assert "paired again" in await cup.do(staff_actions.correct, 1, "1-0")


async def test_a_challenger_hears_of_a_refusal_a_lapse_and_a_departure():
    ladder = await Model.started(4, Style.LADDER)
    for opponent in (2, 3, 4):
        await ladder.do(reports.challenge, 1, opponent)
    await ladder.do(reports.decline, 2, 1)
    await ladder.do(entrants.leave, 3)
    await ladder.wait(DAY)
    assert [(notice.text, notice.users) for notice in ladder.told("is off")] == [
        ("P1 vs P2 is off: P2 declines.", (1,)),
        ("P1 vs P3 is off: P3 has left the ladder.", (1,)),
        ("P1 vs P4 is off: the challenge was not answered in time.", (1,)),
    ]
    assert not ladder.state.pairings


async def test_a_ladder_win_cannot_be_claimed_from_someone_who_never_agreed_to_play():
    ladder = await Model.started(2, Style.LADDER)
    await ladder.do(reports.challenge, 1, 2)
    await ladder.do(reports.report, 1, 0, "1-0")
    await ladder.wait(DAY)
    assert points(ladder) == {1: 0, 2: 0}


async def test_exported_results_give_the_same_table_despite_no_shows_and_a_cut(tmp_path, capsys):
    cup = await Model.started(5, cut=2, swiss_rounds=2)
    await cup.do(staff_actions.correct, 1, "both lose")
    for _ in range(3):
        await cup.decide_round()
    files = exports.files(cup.state, GAMES["vcard"])
    (tmp_path / "results.csv").write_bytes(files["results.csv"])

    assert main(["league", "standings", str(tmp_path / "results.csv"), "--json"]) == 0

    printed = json.loads(capsys.readouterr().out)["standings"]
    assert {row["player"]: (row["points"], round(row["omw"], 5)) for row in printed} == {
        f"P{row.player}": (row.points, round(float(row.omw), 5)) for row in standings.table(cup.state)
    }
    assert b"Final" in files["cut.csv"]


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("1,A,B,0,0,0,maybe", "yes or nothing"),
        ("1,A,B,2,0,0,yes", "has a winner"),
        ("1,A,B,0,0,0,yes\n1,B,A,0,0,0,", "both lost"),
    ],
)
def test_a_double_loss_that_makes_no_sense_is_refused(tmp_path, capsys, rows, fault):
    (tmp_path / "results.csv").write_text(f"round,player,opponent,wins,losses,draws,both_lose\n{rows}\n")
    assert main(["league", "standings", str(tmp_path / "results.csv")]) == 1
    assert fault in capsys.readouterr().err
