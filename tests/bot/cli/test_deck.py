import io
import json

import pytest

from bot.cli import main
from rules.games import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_a_legal_deck_prints_a_list_that_checks_the_same(game, tmp_path, capsys, monkeypatch):
    file = tmp_path / "deck.txt"
    file.write_text("\n".join(["Night Owls", *GAMES[game].starters[0].cards]), encoding="utf-16")
    assert main(["deck", "check", str(file), "--game", game]) == 0
    first = capsys.readouterr()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(first.out.encode())))
    assert main(["deck", "check", "-", "--game", game]) == 0
    assert (capsys.readouterr().out, first.err) == (first.out, "Title: 'Night Owls'\n")


def test_problems_are_named(tmp_path, capsys):
    (file := tmp_path / "deck.txt").write_text("3 Harpon")
    assert main(["deck", "check", str(file), "--game", "vcard"]) == 1
    assert "Line 1: There is no card “Harpon”. Did you mean Harpoon?" in capsys.readouterr().out


def test_an_ascii_terminal_gets_an_answer(monkeypatch):
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    assert main(["card", "limon", "--game", "vcard"]) == 0
    assert out.buffer.getvalue().startswith(b"Lim?n")


@pytest.mark.parametrize("name", ["missing.txt", ".", "huge.txt"])
def test_a_file_that_cannot_be_read_gets_one_line(name, tmp_path, capsys):
    (tmp_path / "huge.txt").write_text("B\n" * 40_000)
    assert main(["deck", "check", str(tmp_path / name), "--game", "vcard"]) == 1
    assert capsys.readouterr().err.count("\n") == 1


def test_a_card_is_printed_with_its_notice(capsys):
    card = GAMES["vcard"].pool.titled("Limón")
    assert main(["card", "limon", "--game", "vcard"]) == 0
    assert card.notice in capsys.readouterr().out
    assert main(["card", "limon", "--game", "vcard", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)["card"]
    assert (printed["id"], printed["text"], printed["notice"]) == (card.id, card.text, card.notice)


def test_nonsense_finds_no_card(capsys):
    assert main(["card", "asdfgh", "--game", "vcard", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"card": None, "suggestions": []}
    assert main(["card", "asdfgh", "--game", "vcard"]) == 1
