"""The examples in docs/card-authors/printed-text.md."""

from pathlib import Path

import pytest

from rules.games import GAMES
from tests.rules.reading.reading import card_of, row

GUIDE = Path(__file__).parents[3] / "docs" / "card-authors" / "printed-text.md"
KEYS = {game.name: key for key, game in GAMES.items()}


def examples(column):
    """The rows of each table that has this column. A row's game is its section's, unless it names one."""
    found, section = [], ""
    for block in GUIDE.read_text(encoding="utf-8").split("\n\n"):
        if block.startswith("## "):
            section = block.removeprefix("## ")
        if block.startswith("|"):
            header, _, *rows = (
                [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in block.splitlines()
            )
            found += [
                {"game": section, **dict(zip(header, each, strict=True))} for each in rows if column in header
            ]
    assert found
    return pytest.mark.parametrize("example", found, ids=[each["text"] for each in found])


@examples("what the bot will do")
def test_a_text_is_read_as_shown(example):
    card = card_of(KEYS[example["game"]], example["type"], example["text"])
    assert (card.text.replace("\n", " "), card.by_hand) == (example["what the bot will do"], False)


@examples("a card can then say")
def test_a_word_can_be_used_only_once_it_is_defined(example):
    word, text = row(example["type"], example["text"], name=example["name"]), example["a card can then say"]
    assert card_of("vcard", "Boost", text).by_hand
    assert not card_of("vcard", "Boost", text, beside=[word]).by_hand


@examples("write this")
def test_what_is_declined_is_read_once_it_is_reworded(example):
    game, kind = KEYS[example["game"]], example["type"]
    assert card_of(game, kind, example["text"]).by_hand
    assert not card_of(game, kind, example["write this"]).by_hand
