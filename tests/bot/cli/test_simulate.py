import json

import pytest

from bot.cli import main
from rules.games import GAMES


def simulate(capsys, *arguments):
    status = main(["simulate", "--game", "vcard", "--games", "6", "--json", *arguments])
    output = capsys.readouterr()
    return status, json.loads(output.out) if output.out else None, output.err


def test_the_report_adds_up_and_shows_no_progress_bar_off_a_terminal(capsys):
    status, report, errors = simulate(capsys, "--check")

    assert (status, errors) == (0, "")
    assert list(report) == [
        *("games", "finished", "wins", "draws", "win_rate", "interval", "decisions", "cpu_seconds"),
        *("slowest_decision", "slowest_turn", "digest", "abilities", "abilities_fired"),
    ]
    assert report["games"] == report["finished"] == sum(report["wins"]) + report["draws"] == 6
    assert 0 < report["abilities_fired"] < report["abilities"] == 106


def test_wins_are_in_the_order_of_the_players(capsys):
    _, report, _ = simulate(capsys, "--players", "random,normal", "--deck", "wildfire", "--deck", "live-wire")
    assert (report["wins"], report["win_rate"], report["interval"]) == ([0, 6], 0, [0, 0.39])


def test_a_deck_file_is_played_and_its_problems_are_named_by_line(capsys, tmp_path):
    file, cards = tmp_path / "mine.txt", GAMES["vcard"].starters[0].cards
    file.write_text("\n".join(cards))
    status, report, _ = simulate(capsys, "--check", "--deck", str(file), "--deck", "Wildfire")
    assert (status, report["finished"]) == (0, 6)

    file.write_text("\n".join([*cards[1:], "1 Nonesuch"]))
    status, report, errors = simulate(capsys, "--deck", str(file), "--deck", "Wildfire")
    assert (status, report) == (1, None)
    assert all(each in errors for each in ("mine.txt", "50", "Nonesuch"))


def test_a_run_stops_at_the_first_look_that_settles_it(capsys):
    arguments = ["--game", "waifur", "--starters", "--players", "normal,random", "--games", "20"]
    _, report, _ = simulate(capsys, *arguments, "--until", "0.1")
    assert (report["games"], report["verdict"]) == (4, "above")


def test_a_run_that_settles_nothing_says_so(capsys):
    _, report, _ = simulate(capsys, "--starters", "--until", "0.5")
    assert (report["games"], report["verdict"]) == (6, "unsettled")


def test_a_seed_and_a_budget_decide_the_play(capsys):
    arguments = ["--game", "waifur", "--starters", "--players", "hard,random", "--games", "1", "--budget"]
    first, again, other = (simulate(capsys, *arguments, budget)[1]["digest"] for budget in ("40", "40", "3"))
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["--players", "random"], "--players takes two of"),
        (["--players", "random,genius"], "--players takes two of"),
        (["--deck", "Wildfire"], "Give --deck twice"),
        (["--deck", "Wildfire", "--deck", "Nope"], "no VCard deck called “Nope”"),
        (["--budget", "0"], "--budget must be 1 or more"),
        (["--until", "60"], "--until takes a rate between 0 and 1"),
        (["--starters", "--deck", "Wildfire"], "not both"),
        (["--games", "0"], "--games must be 1 or more"),
    ],
)
def test_bad_arguments_get_one_line(capsys, arguments, why):
    status, report, errors = simulate(capsys, *arguments)
    assert (status, report, errors.count("\n")) == (1, None, 1)
    assert why in errors
