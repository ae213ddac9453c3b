import json

import pytest

from bot.cli import main


def simulate(capsys, *arguments):
    status = main(["simulate", "--game", "vcard", "--games", "6", "--json", *arguments])
    output = capsys.readouterr()
    return status, json.loads(output.out) if output.out else None, output.err


def test_the_report_adds_up_and_shows_no_progress_bar_off_a_terminal(capsys):
    status, report, errors = simulate(capsys, "--check")

    assert (status, errors) == (0, "")
    assert list(report) == [
        *("games", "finished", "wins", "draws", "decisions", "cpu_seconds"),
        *("digest", "abilities", "abilities_fired"),
    ]
    assert report["games"] == report["finished"] == sum(report["wins"]) + report["draws"] == 6
    assert 0 < report["abilities_fired"] < report["abilities"] == 106


def test_wins_are_in_the_order_of_the_players(capsys):
    _, report, _ = simulate(capsys, "--players", "random,normal", "--deck", "wildfire", "--deck", "live-wire")
    assert report["wins"] == [0, 6]


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["--players", "random"], "--players takes two of"),
        (["--players", "random,genius"], "--players takes two of"),
        (["--deck", "Wildfire"], "Give --deck twice"),
        (["--deck", "Wildfire", "--deck", "Nope"], "no VCard deck called “Nope”"),
        (["--games", "0"], "--games must be 1 or more"),
    ],
)
def test_bad_arguments_get_one_line(capsys, arguments, why):
    status, report, errors = simulate(capsys, *arguments)
    assert (status, report, errors.count("\n")) == (1, None, 1)
    assert why in errors
