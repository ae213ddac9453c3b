"""The separate process, and the command line."""

import asyncio
import json
import resource
import signal
import tomllib

import pytest

from bot.cli import main
from bot.services.sets import checks
from bot.services.sets.checks import SetRefusedError, check, upload
from rules.games import GAMES
from rules.sets import read, schema
from tests.rules.sets.samples import WAIFUR, support


@pytest.fixture(autouse=True)
def _one_game(monkeypatch):
    monkeypatch.setattr(checks, "TRIAL_SECONDS", 0)


@pytest.fixture
def workers(monkeypatch):
    """Each process as it starts, with its environment."""
    started, start = asyncio.Queue(), asyncio.create_subprocess_exec

    async def recorded(*arguments, **options):
        process = await start(*arguments, **options)
        started.put_nowait((process, options["env"]))
        return process

    monkeypatch.setattr(asyncio, "create_subprocess_exec", recorded)
    return started


async def test_the_worker_knows_the_servers_other_sets():
    server = read(WAIFUR, "First.toml", support().encode()).game
    with pytest.raises(SetRefusedError) as refused:
        await check(server, upload("Second.toml", support().encode()))
    assert refused.value.problems == (
        "Line 2 (Buoy), id: the id P950-Buoy already belongs to Buoy in First, so give this card another.",
    )


async def test_checks_take_turns_without_the_token_and_die_when_cancelled(workers, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    tasks = [asyncio.create_task(check(WAIFUR, upload("a.toml", support().encode()))) for _ in range(2)]
    for task in tasks:
        process, environment = await workers.get()
        await asyncio.sleep(0.02)
        assert workers.empty()
        assert "DISCORD_TOKEN" not in environment
        task.cancel()
        await asyncio.wait([task])
        assert process.returncode == -9


@pytest.mark.parametrize(
    ("limit", "value", "complaint"),
    [
        ("WAITING_SECONDS", 0.01, "time limit"),
        ("PROCESSOR_SECONDS", 0.001, "time limit"),
        ("MOST_MEMORY", 1, "memory limit"),
    ],
)
async def test_a_check_stops_at_its_limits(limit, value, complaint, workers, monkeypatch):
    monkeypatch.setattr(checks, limit, value)
    with pytest.raises(SetRefusedError, match=complaint):
        await check(WAIFUR, upload("a.toml", b"a = [%b]" % (b"{}," * 500_000)))
    assert workers.get_nowait()[0].returncode is not None


@pytest.mark.parametrize(("ending", "complaint"), [(signal.SIGABRT, "memory limit"), (signal.SIGTERM, "log")])
async def test_a_check_whose_process_ends_is_refused(ending, complaint, workers):
    checking = asyncio.create_task(check(WAIFUR, upload("a.toml", support().encode())))
    process, _ = await workers.get()
    resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
    process.send_signal(ending)
    with pytest.raises(SetRefusedError, match=complaint):
        await checking


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_printed_template_passes_the_check(game, tmp_path, capsys):
    assert main(["set", "template", "--game", game.key]) == 0
    (path := tmp_path / "cards.csv").write_bytes(capsys.readouterr().out.encode())
    assert main(["set", "check", str(path), "--game", game.key]) == 0
    printed = capsys.readouterr()
    for card in read(game, path.name, path.read_bytes()).card_set.cards:
        assert f"{card.id}  {card.title}  [" in printed.out
    assert "[by hand]" in printed.out
    assert "Played 1 random game" in printed.err


def test_a_workbook_is_printed_as_toml_and_never_overwritten(tmp_path, capsys):
    path = str(tmp_path / "cards.xlsx")
    assert [main(["set", "template", "--game", "waifur", "--xlsx", path]) for _ in range(2)] == [0, 1]
    assert main(["set", "check", path, "--game", "waifur", "--toml"]) == 0
    assert tomllib.loads(capsys.readouterr().out)["name"] == "cards"


def test_a_bad_file_prints_every_problem(tmp_path, capsys):
    (path := tmp_path / "a.toml").write_text(support("mb = -1\ncrit = -1"))
    assert main(["set", "check", str(path), "--game", "waifur"]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "Line 8 (Buoy), mb: must be at least 0, not -1.",
        "Line 9 (Buoy), crit: must be at least 0, not -1.",
    ]


def test_an_old_file_is_printed_upgraded_and_only_once(tmp_path, capsys):
    steps = 'auto = [{ on = "install", do = { enable = { programs = "ally", damaged = false } } }]'
    (path := tmp_path / "a.toml").write_text(support(steps))
    assert main(["set", "upgrade", str(path), "--game", "waifur"]) == 0
    upgraded = capsys.readouterr().out
    assert tomllib.loads(upgraded)["program"][0]["auto"][0]["do"] == {"enable": {"programs": "ally"}}

    path.write_text(edited := upgraded.replace('"ally"', '"ally", damaged = false'))
    assert main(["set", "upgrade", str(path), "--game", "waifur"]) == 0
    assert capsys.readouterr().out == edited

    path.write_text(support("mb = -1"))
    assert main(["set", "upgrade", str(path), "--game", "waifur"]) == 1
    assert capsys.readouterr() == ("", "Line 8 (Buoy), mb: must be at least 0, not -1.\n")


def test_the_schema_is_printed(capsys):
    assert main(["set", "schema", "--game", "waifur"]) == 0
    assert json.loads(capsys.readouterr().out) == schema(WAIFUR)


def test_how_each_card_was_read_is_printed_for_programs_and_for_people(tmp_path, capsys):
    rows = "A-1,Nap,Boost,draw two cards\nA-2,Aria,Boost,Darw 2 cards.\nA-3,Urn,Relic,Hum.\n"
    (path := tmp_path / "a.csv").write_text(f"id,name,type,text\n{rows}")
    command = ["set", "check", str(path), "--game", "vcard"]

    assert main([*command, "--json"]) == 0
    nap, aria, urn = json.loads(capsys.readouterr().out)["cards"]
    assert nap == {"id": "A-1", "name": "Nap", "enforced": True, "text": "Draw 2 cards.", "unread": []}
    assert (aria["enforced"], aria["unread"], urn["enforced"]) == (False, ["Darw 2 cards"], False)

    assert main(command) == 0
    printed = capsys.readouterr()
    assert "Printed: draw two cards" in printed.out
    assert "Not read: “Darw 2 cards”" in printed.out
    assert "This wording can be read: Draw 2 cards." in printed.out
    assert "3 cards, 1 fully enforced" in printed.err

    assert main([*command[:-1], "waifur", "--json"]) == 1
    assert [bool(each) for each in capsys.readouterr()] == [False, True]
