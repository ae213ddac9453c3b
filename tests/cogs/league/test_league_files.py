"""What a league exports, `duelhall league` reads back."""

import json
from random import Random

from bot.cli import main
from bot.services.leagues import exports
from rules.games import GAMES
from tests.cogs.leagues import Event

NAMES = [
    *(
        "Bye",
        "BYE",
        "bye!",
        "---",
        "-",
        "n/a",
        "Jo Ann",
        "JoAnn",
        "jo  ann",
        "Jo Ann #1",
        "#2",
        "José",
        "Jose",
    ),
    *(
        "3",
        "3.0",
        "3E+00",
        "#REF!",
        "####",
        "=1+1",
        "'=1+1",
        '="x"',
        "x",
        "@x",
        "'",
        '"',
        "a,b",
        "a;b|c",
        "\u200b",
    ),
    *(
        "Total",
        "player",
        "name",
        "round",
        "sep=;",
        "1. Al",
        "Al",
        "- Al",
        "# Al",
        "１",
        "1",
        "O’Neil",
        "O'Neil",
    ),
    *("Night Owl", "2026-01-02", "花子", "−2", "★彡💀", "Dana", "Dina", "```", "TRUE"),
]


async def test_an_export_reads_back_whatever_the_names(hall, tmp_path, capsys):
    event = await Event.create(hall, players=5, format="swiss")
    for _ in range(2):
        await event.finish_round_on_paper()
    state, rng = await event.state(), Random(0)

    for _ in range(40):
        start = rng.randrange(len(NAMES))
        near = [NAMES[(start + step) % len(NAMES)] for step in range(7)]
        for user, name in zip(list(state.entries), rng.choices(rng.choice([near, NAMES]), k=5), strict=True):
            state.set_entry(user, player=state.entries[user].player.but(name=name))
        files = exports.files(state, GAMES["vcard"])
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        expected = {row["player"]: row["points"] for row in json.loads(files["league.json"])["standings"]}
        assert len(expected) == 5

        for roster in ([], ["--roster", str(tmp_path / "standings.csv")]):
            status = main(["league", "standings", str(tmp_path / "results.csv"), "--json", *roster])
            out, err = capsys.readouterr()
            assert (status, "dropped" in err) == (0, False), (expected, err)
            assert {row["player"]: row["points"] for row in json.loads(out)["standings"]} == expected
