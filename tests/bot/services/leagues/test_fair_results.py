"""No result can be had by timing, by leaving or by nobody's answering."""

import json
from itertools import combinations, permutations
from random import Random

import pytest

from bot.cli import main
from bot.records.clock import DAY, HOUR, MINUTE
from bot.records.leagues import How, Outcome, Report, Status, Style
from bot.services.leagues import entrants, exports, reports, staff_actions, standings
from rules.games import GAMES
from tests.bot.services.leagues.model import STOCK, Model, points

PAIRED = [style for style in Style if style is not Style.LADDER]


async def duel(style=Style.SWISS, **options):
    """A league of two, and its first match's players."""
    cup = await Model.started(2, style, **options)
    return cup, *cup.state.pairings[1].players


async def win_a_game(cup, winner):
    await cup.play(winner)
    cup.end_game(cup.state.pairings[1], cup.state.pairings[1].players.index(winner))
    await cup.wait(0)


def rated(cup):
    return [match.score for match in cup.rated.values() if match.score is not None]


@pytest.mark.parametrize("style", PAIRED)
@pytest.mark.parametrize("closed_by", ["deadline", "organiser", "drop", "pause"])
async def test_a_report_has_a_day_for_its_answer_whatever_closes_the_round(style, closed_by):
    cup, ann, ben = await duel(style)
    await cup.wait(3 * DAY - 10)
    await cup.do(reports.report, ann, 0, "1-0")
    if closed_by == "organiser":
        for _ in range(2):
            await cup.do(staff_actions.advance, STOCK, 1)
    elif closed_by == "drop":
        await cup.do(entrants.leave, ben)
    elif closed_by == "pause":
        await cup.do(staff_actions.pause)
        await cup.wait(2 * DAY)
        await cup.do(staff_actions.resume)

    for seconds in (10, DAY - 11):
        await cup.wait(seconds)
        assert (cup.state.pairings[1].outcome, rated(cup)) == (None, [])
    await cup.wait(1)
    assert cup.state.pairings[1].winner == ann


async def test_a_report_cannot_be_changed_again_and_again_to_hold_a_round_up():
    cup, ann, _ = await duel(best_of=3, round_length=50 * MINUTE)
    await cup.do(reports.report, ann, 0, "2-0")
    await cup.wait(50 * MINUTE)
    assert "deadline has passed" in await cup.do(reports.report, ann, 0, "2-1")
    await cup.wait(10 * MINUTE)
    assert cup.state.league.champion == ann


async def test_a_ladder_report_outlasts_its_challenge_and_its_season():
    ladder = await Model.started(2, Style.LADDER, round_length=DAY)
    await ladder.do(reports.challenge, 1, 2)
    await ladder.wait(DAY - 10)
    await ladder.do(reports.report, 1, 0, "1-0")
    await ladder.wait(HOUR)
    assert (ladder.state.league.round, ladder.told("wins season")) == (2, [])
    await ladder.do(reports.confirm, 2, 1, "1–0")
    assert [notice.text for notice in ladder.told("wins season")] == ["🏆 P1 wins season 1!"]
    assert points(ladder) == {1: 0, 2: 0}


async def test_ending_a_league_neither_lets_a_fresh_report_stand_nor_voids_a_dispute():
    cup, ann, ben = await duel()
    await cup.do(reports.report, ann, 0, "1-0")
    await cup.do(staff_actions.end, cancel=False)
    assert (cup.state.league.champion, rated(cup)) == (None, [])

    cup, ann, ben = await duel()
    for user in (ann, ben):
        await cup.do(reports.report, user, 0, "1-0")
    assert "is disputed" in await cup.do(staff_actions.end, cancel=False)


async def test_a_report_must_include_the_games_played_here():
    cup, ann, ben = await duel(best_of=3)
    await win_a_game(cup, ann)
    for user, score in ((ben, "2-0"), (ben, "0-0-1"), (ann, "0-2")):
        assert "includes them" in await cup.do(reports.report, user, 0, score)
    assert not await cup.do(reports.report, ben, 0, "2-1")


async def test_a_stored_report_that_contradicts_a_game_is_set_aside():
    cup, ann, ben = await duel(best_of=3)
    await win_a_game(cup, ann)
    cup.state.set_pairing(1, report=Report(by=ben, outcome=Outcome(how=How.PAPER, losses=2)))
    await cup.wait(3 * DAY)
    assert cup.state.league.champion == ann


@pytest.mark.parametrize("settled_by", ["judge", "reporter", "disputer"])
async def test_a_dispute_waits_for_a_person_and_keeps_calling_one(settled_by):
    cup, ann, ben = await duel(best_of=3)
    await win_a_game(cup, ann)
    await cup.do(reports.report, ben, 0, "2-1")
    await cup.do(reports.dispute, ann, 1)
    for _ in range(3):
        await cup.wait(3 * DAY)
    assert [notice.for_judges for notice in cup.told("still disputed")] == [True] * 3
    assert (cup.state.pairings[1].outcome, rated(cup)) == (None, [])

    if settled_by == "judge":
        await cup.do(staff_actions.correct, 1, "2-0")
    elif settled_by == "reporter":
        await cup.do(reports.report, ben, 0, "0-2")
        await cup.wait(DAY)
    else:
        await cup.do(reports.report, ann, 0, "1-2")
    assert cup.state.league.champion == (ben if settled_by == "disputer" else ann)


@pytest.mark.parametrize("style", PAIRED)
async def test_a_player_who_reports_a_win_and_drops_has_won(style):
    cup, ann, ben = await duel(style)
    await cup.do(reports.report, ann, 0, "1-0")
    await cup.do(entrants.leave, ann)
    assert rated(cup) == []
    await cup.do(reports.confirm, ben, 1, "1–0")
    assert rated(cup) == [1]


async def test_a_game_started_at_the_last_moment_does_not_take_the_match_from_its_leader():
    cup, ann, ben = await duel(best_of=3)
    await win_a_game(cup, ann)
    await cup.wait(3 * DAY - 10)
    await cup.play(ben)
    await cup.wait(HOUR)
    assert cup.state.pairings[1].outcome is None


async def test_a_player_who_is_behind_cannot_stay_away_or_leave_to_keep_their_rating():
    cup, ann, _ = await duel(best_of=3)
    await win_a_game(cup, ann)
    await cup.play(ann)
    for _ in range(2):
        await cup.wait(3 * DAY)
    assert rated(cup) == [1]

    cup, ann, ben = await duel()
    await cup.play(ann)
    cup.games[1].seats[1].moved_at = cup.now  # from the board, with no press of Play
    await cup.do(entrants.leave, ben)
    assert rated(cup) == [1]


async def play_round(cup, strength):
    """Those earlier in `strength` win."""
    for pairing in cup.state.open_pairings:
        first, second = map(strength.index, pairing.players)
        await cup.do(staff_actions.correct, pairing.number, "1-0" if first < second else "0-1")


@pytest.mark.parametrize("status", [Status.DROPPED, Status.DISQUALIFIED])
async def test_everyone_in_a_round_robin_gets_the_same_walkover(status):
    for a, b, c, d in permutations(range(1, 5)):
        cup = await Model.started(4, Style.ROUND_ROBIN)
        await cup.do(staff_actions.remove, d, status)
        while not cup.state.league.over:
            await play_round(cup, (a, b, c))
        await cup.do(staff_actions.bring_back, d)
        assert (cup.state.league.champion, [points(cup)[user] for user in (a, b, c)]) == (a, [9, 6, 3])


async def test_a_round_robin_has_one_result_for_each_pair_whoever_leaves_or_comes_back(tmp_path, capsys):
    for seed in range(40):
        rng = Random(seed)
        players = list(range(1, rng.randint(4, 7)))
        cup = await Model.started(len(players), Style.ROUND_ROBIN, seed=str(seed))
        while not cup.state.league.over:
            for _ in range(rng.randint(0, 3)):
                status = rng.choice((Status.DROPPED, Status.DISQUALIFIED, None))
                change = (staff_actions.remove, status) if status else (staff_actions.bring_back,)
                await cup.do(change[0], rng.choice(players[1:]), *change[1:])
            await play_round(cup, players)

        results = standings.counted(cup.state)
        field = sorted({user for each in results for user in each.players})
        assert sorted(tuple(sorted(each.players)) for each in results) == list(combinations(field, 2))
        assert cup.state.league.champion == (1 if results else None)
        if results and seed < 10:
            (tmp_path / "results.csv").write_bytes(exports.files(cup.state, GAMES["vcard"])["results.csv"])
            assert main(["league", "standings", str(tmp_path / "results.csv"), "--json"]) == 0
            printed = {
                row["player"]: row["points"] for row in json.loads(capsys.readouterr().out)["standings"]
            }
            assert all(printed[f"P{user}"] == score for user, score in points(cup).items())


async def test_a_reinstated_player_plays_the_round_robin_match_that_they_gave_away():
    cup = await Model.started(4, Style.ROUND_ROBIN)
    await cup.do(entrants.leave, 1)
    await cup.do(staff_actions.bring_back, 1)
    while not cup.state.league.over:
        await play_round(cup, (1, 2, 3, 4))
    assert points(cup) == {1: 9, 2: 6, 3: 3, 4: 0}


async def test_a_published_ladders_export_has_only_the_decks_that_are_locked():
    ladder = await Model.started(3, Style.LADDER)
    await ladder.do(staff_actions.publish_lists)
    await ladder.do(reports.challenge, 1, 2)
    await ladder.play(2)
    assert set(json.loads(exports.files(ladder.state, GAMES["vcard"])["league.json"])["decks"]) == {
        "P1",
        "P2",
    }


async def test_taking_back_a_mistaken_correction_restores_the_brackets_later_results():
    cup = await Model.started(8, Style.SINGLE)
    for _ in range(3):
        await cup.decide_round()
    champion, ratings = cup.state.league.champion, rated(cup)
    for score in ("0-1", "1-0"):
        await cup.do(staff_actions.correct, 1, score)
    assert (cup.state.league.champion, rated(cup)) == (champion, ratings)
