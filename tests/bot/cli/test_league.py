import io
import json

import pytest
from openpyxl import Workbook

from bot.cli import main

HEADER = "round,player,opponent,wins,losses,draws\n"
RESULTS = f"""{HEADER}1,Ana María,Ben,2,0,0
1,Cy,Dev,1,2,0
1,Eve,,,,
2,Ana María,Dev,1,1,1
2,Eve,Cy,2,1,0
2,Ben,,2,0,0
"""


def workbook(text):
    book, file = Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(file)
    return file.getvalue()


@pytest.fixture
def league(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(action, results, roster=None, flags=("--json",)):
        for name, content in (("results", results), ("roster", roster or "")):
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["league", action, "results", *flags, *(["--roster", "roster"] if roster else [])])
        out, err = capsys.readouterr()
        assert status == (0 if out else 1)
        return json.loads(out) if out and flags else out, err.splitlines()

    return run


def test_standings_as_json(league):
    output, notes = league("standings", RESULTS)
    assert [row["player"] for row in output["standings"]] == ["Eve", "Ana María", "Dev", "Ben", "Cy"]
    assert output["standings"][0] == {"player": "Eve", "points": 6, "omw": 0.33, "gw": 0.8, "ogw": 1 / 3}
    assert not notes


def test_pairings_as_json(league):
    assert league("pair", RESULTS) == ({"pairs": [["Eve", "Ana María"], ["Dev", "Ben"]], "bye": "Cy"}, [])


def test_a_roster_drops_and_adds_players_and_the_tables_show_it(league):
    roster = "ana  maría\nBEN\nCy\nEve\n花子\n"
    table, notes = league("standings", RESULTS, roster, flags=())
    assert table.splitlines()[2::3] == [
        "Rank  Player         Points  W-L-D     OMW      GW     OGW",
        "   3  Dev (dropped)       4  1-0-1  49.83%  55.56%  50.00%",
        "   6  花子                0  0-0-0  33.00%  33.00%  33.00%",
    ]
    assert notes == ["Not on the roster, so dropped: Dev.", "花子 has no results, and so enters late."]
    assert league("pair", RESULTS, roster, flags=())[0].splitlines() == [
        "Round 3",
        "",
        "Table  Player  Points  Opponent   Points",
        "    1  Eve          6  Ana María       4",
        "    2  Ben          3  Cy              0",
        "  Bye  花子         0",
    ]


@pytest.mark.parametrize(
    "results",
    [
        RESULTS.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        RESULTS.replace(",", "\t").encode("utf-16"),
        workbook(f"Friday night\n\n{RESULTS}"),
        RESULTS.replace("2,Ana María", "Round 2, ANA  maría "),
        RESULTS.replace("Eve,,,,", "Eve,BYE,1,0,0").replace("Ben,,2,0,0", "bye,Ben,0,2,0"),
        RESULTS.replace("2,Ben,,2,0,0", "\n2,Ben"),
        RESULTS.replace(",0\n", ",\n"),
        RESULTS + "1,ben,Ana María,0,2,0\n2,Dev,Ana María,1,1,1\n",
    ],
    ids=["windows", "unicode", "xlsx", "typed", "byes", "bye after a gap", "no draws", "both sides"],
)
def test_results_are_read_as_people_save_them(league, results):
    assert league("standings", results)[0] == league("standings", RESULTS)[0]


@pytest.mark.parametrize(
    "roster",
    [
        "Ana\nBen\n\nCy",
        "# Friday, late\n1. Ana\n2. Ben\n3. Cy\n",
        "Ana,,\nBen,,\nCy,,\n",
        "```\nname\nAna\nBen\nCy\n```\n",
        "Sign-ups\nDeck;Player name\nx;Ana\ny;Ben\nz;Cy\n",
        workbook("Ana\nBen\nCy"),
        workbook("No,Name\n1,Ana\n2,Ben\n3,Cy"),
        *(
            f"{top}\nAna\nBen\nCy"
            for top in ("Friday Night VCard", "Username", "Sign-ups:", "Spring Fling\n")
        ),
        *(
            f"{top}\nAna\nBen\nCy"
            for top in ("Big Bash\nDiscord name", "Players (3)", "Big Bash\n2026-03-01\n")
        ),
        *(f"Ana\nBen\nCy\n{end}" for end in ("Total: 3", "\n3 players", "Total,3", "Total players: 3", "3")),
        "Discord ID\nAna\nBen\nCy\n3 signed up",
        "player,status\nAna,in\nDev,DQ\nEve,Drop\nBen,in\nCy,in",
        "Big Bash\n- Ana\n- Ben\n- Cy",
        "Username,Paid\nAna,5\nBen,5\nCy,5\nTotal,15",
        "Name,Username\nAna,a1\nBen,b2\nCy,c3",
        "player,status\nAna,active\nDev,dropped\nBen,active\nCy,active",
        workbook("League roster\n\nAna\nBen\nCy\nTotal,3"),
    ],
    ids=lambda roster: roster if isinstance(roster, str) else "xlsx",
)
def test_a_roster_pairs_round_one(league, roster):
    assert league("pair", HEADER, roster)[0] == {"pairs": [["Ana", "Ben"]], "bye": "Cy"}


def test_a_listed_name_may_hold_a_comma_or_a_bar(league):
    output, _ = league("pair", HEADER, "Smith, Jo\nTeam | Al\n")
    assert output == {"pairs": [["Smith, Jo", "Team | Al"]], "bye": None}


def test_every_contradiction_is_reported_with_its_row(league):
    rows = ["1,A,B,2,0,0", "1,C,a,2,0,0", "1,B,A,1,2,0", "1,D,d,2,0,0", "2,A,B,2,,0", "2,C,D,-1,2,0"]
    rows += ["x,E,F,2,0,0", "3,A,B,two,0,0", "3,C,,0,2,0", "3,,D,2,0,0", "1,B,A,0,2,0"]
    assert league("pair", HEADER + "\n".join(rows)) == (
        "",
        [
            "results: Row 3: 'A' already plays in round 1, in row 2.",
            "results: Row 4: 'B' went 1-2-0, but row 2 says that 'A' went 2-0-0.",
            "results: Row 5: 'D' is their own opponent.",
            "results: Row 6, losses: the score is missing; write 0 if there were none.",
            "results: Row 7, wins: a score cannot be negative, and this is -1.",
            "results: Row 8, round: 'x' is not a whole number.",
            "results: Row 9, wins: 'two' is not a whole number.",
            "results: Row 10, opponent: the name is missing; 'C' lost or drew a game, so this is not a bye.",
            "results: Row 11, player: the name is missing.",
            "results: Row 12: 'B' already plays in round 1, in row 4.",
            "results: Row 12: 'A' already plays in round 1, in row 2.",
        ],
    )


@pytest.mark.parametrize(
    ("results", "roster", "complaint"),
    [
        (HEADER, None, "list the players in a --roster FILE"),
        (
            "round,player,wins,losses\n1,A,2,0\n",
            None,
            "results: The header in row 1 has no column 'opponent'",
        ),
        (HEADER, "Ana\nBen\nana\n", "roster: Row 3: 'Ana' is already in row 1"),
        (HEADER, "Ana,Ben,Cy\n", "roster: Row 1: this row has several cells"),
        (HEADER, "Night Owl\nAna\n", "'Night Owl' could be a title or a player"),
        *(
            (f"{HEADER}1,P1,{row}", None, "Row 2, opponent: the name is missing")
            for row in (",2,1,0", ",1,0,1", "BYE,2,1,0", "-,1,1,0")
        ),
        (
            RESULTS.replace("2,Ana María", "2,Ana Maria"),
            None,
            "'Ana Maria' is new in round 2, and 'Ana María' is",
        ),
        (RESULTS, "Ana Mraía\nBen", "'Ana Mraía' is new in the roster"),
        (HEADER, "Ana\nPlayer\nBen", "'Player' could be a heading or a player"),
        (HEADER, "Big Bash\nAna\nBen", "'Big Bash' could be a title or a player"),
        (RESULTS, "Dragon's Den\nAna María\nBen", "could be a title or a player"),
        (HEADER, "rank,status\n1,active\n2,active", "Row 1: no column is headed 'name' or 'player'"),
        (HEADER, "Status\nactive\nactive", "Row 1: this heads a column that is not of names"),
        (HEADER, "Ana\nBen\nWaitlist:\nCy", "Row 3: 'Waitlist:' is a heading or a note"),
        (HEADER, "Ana Lee\nBen Ray\nUpdated 3/4/2026", "Row 3: 'Updated 3/4/2026' is a heading or a note"),
        (HEADER, "name\n", "roster: That roster has no names"),
        (HEADER, b"%PDF-1.7", "roster: That file is a PDF"),
    ],
)
def test_a_file_that_cannot_serve_is_refused(league, results, roster, complaint):
    output, [error] = league("pair", results, roster)
    assert not output
    assert complaint in error


@pytest.mark.parametrize(
    ("rows", "roster", "points"),
    [
        ("1,Bye,P2,2,0,0\n1,P3,BYE,,,", None, {"Bye": 3, "P2": 0, "P3": 3}),
        ("1,---,P2,2,0,0\n2,P2,---,2,1,0", "---\nP2", {"---": 3, "P2": 3}),
        ("1,P2,Bye,2,0,0", "P2\nBye", {"Bye": 0, "P2": 3}),
        ("1,Night Owl,Total,2,0,0", "Night Owl\nTotal", {"Night Owl": 3, "Total": 0}),
        (
            "1,Dana,Dina,2,0,0\n2,Dana,P1,2,0,0\n3,Dina,P2,2,0,0",
            None,
            {"Dana": 6, "Dina": 3, "P1": 0, "P2": 0},
        ),
    ],
)
def test_a_player_may_have_any_name(league, rows, roster, points):
    table = league("standings", HEADER + rows, roster)[0]["standings"]
    assert {row["player"]: row["points"] for row in table} == points


def test_a_forced_rematch_is_pointed_out(league):
    assert league("pair", f"{HEADER}1,A,B,2,0,0")[1] == [
        "Every possible pairing has a rematch. These meet again: A and B."
    ]


def test_a_missing_result_is_pointed_out_though_there_is_a_roster(league):
    results = f"{HEADER}1,A,B,2,0,0\n1,C,D,2,0,0\n2,A,C,2,0,0"
    assert league("pair", results, "A\nB\nC")[1][0] == "No result in round 2: B."


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ("1,Ana,Ben,1000,0,0", "Row 2, wins: a score counts games, up to 999"),
        (f"1,Ana,{'n' * 101},2,0,0", "is over 100 characters"),
    ],
)
def test_a_huge_score_or_name_is_refused(league, row, error):
    assert error in league("standings", HEADER + row)[1][0]


def test_a_field_too_large_to_pair_is_refused(league):
    roster = "name\n" + "\n".join(f"P{number}" for number in range(4097))
    assert len(league("pair", HEADER, roster)[0]["pairs"]) == 2048
    assert (
        "4,097 players are too many to pair. The limit is 4,096."
        in league("pair", f"{HEADER}1,P0,P1,2,0,0", roster)[1][-1]
    )
    one_against_all = "".join(f"{number},P0,P{number},2,0,0\n" for number in range(1, 401))
    assert (
        "The limit is 312 once someone has had 400 opponents"
        in league("pair", HEADER + one_against_all)[1][-1]
    )


@pytest.mark.parametrize("typo", ["Marta Ruis", "Marta Rui", "Marta Ruizz", "Mrata Ruiz", "Márta Ruiz"])
def test_a_typo_is_found_however_long_ago_its_player_was_last_seen(league, typo):
    rows = f"1,Marta Ruiz,Ben,2,0,0\n2,Ben,,,,\n3,Ben,Cy,2,0,0\n4,{typo},Ben,2,0,0"
    assert (
        f"{typo!r} is new in round 4, and 'Marta Ruiz' is missing" in league("standings", HEADER + rows)[1][0]
    )


def test_only_the_first_thousand_typos_are_listed(league):
    rows = "".join(f"{at + 1},Sam Lee{chr(0x4E00 + at)},,,,\n" for at in range(60))
    errors = league("standings", HEADER + rows)[1]
    assert (len(errors), errors[-1]) == (1001, "More names look misspelt. Correct these first.")
