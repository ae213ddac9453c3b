"""A set's own keywords, statuses, counters and card types, in look-up and in decks."""

import json
from collections import Counter
from random import Random

import pytest

from bot.cli import main
from renderer.painters import PAINTERS
from tests.cogs.later_sets import VCARD_SET, WAIFUR_SET
from tests.cogs.own_sets import VCARD, WAIFUR, as_played_in, upload

OWN = "This server's own definition, unofficial, from the set Far Shores"


@pytest.fixture
async def alice(hall):
    manager = hall.manager()
    for game, written in ((VCARD, VCARD_SET), (WAIFUR, WAIFUR_SET)):
        await upload(manager, game, written.encode(), "far.toml")
    return hall.alice


async def test_a_card_explains_the_words_that_it_uses(alice):
    card = await alice.slash("card", name="eclipse")
    assert "Invoke (this server's own keyword): Call on a card from" in card.text
    assert "As played here: Draw N cards." in card.text
    assert "\\*\\*beyond\\*\\*, @\u200beveryone" in card.raw_text
    assert "Dazed (this server's own status): It is weaker." in card.text
    assert "Doom (this server's own counter): It does nothing by itself." in card.text
    assert "World" not in card.text
    assert "World (this server's own card type): " in (await alice.slash("card", name="glass moon")).text
    assert "Arena (this server's own card type): " in (await alice.slash("card", name="dome")).text


async def test_a_question_about_such_a_word_gets_the_servers_definition(hall, alice):
    answers = {
        "what does invoke do": "Invoke (keyword)",
        "can I have two worlds in play?": "World (card type)",
        "does dazzed wear off after combat": "Dazed (status)",
        "how do coin toss counters work": "Coin Toss (counter)",
        "can a jammed program attack": "Jammed (status)",
        "what is hit": "Hit (counter)",
    }
    for question, title in answers.items():
        text = (await alice.slash("rule", question=question)).text
        assert text.splitlines()[0].endswith(f": {title}"), question
        assert OWN in text
        assert "Later sets" not in text
    await alice.press("Show the channel")
    assert OWN in hall.public[0].text

    elsewhere = await alice.slash_in_dm("rule", question="what does invoke do")
    assert "Later sets" in elsewhere.text
    assert OWN not in elsewhere.text


async def test_a_word_that_the_rules_have_too_does_not_take_over_their_questions(alice):
    answer = await alice.slash("rule", question="is shield taken off each hit", game="waifur")
    assert OWN not in answer.text
    assert OWN in (await alice.press("See: Hit (counter)")).text


@pytest.mark.parametrize(
    ("game", "name", "heading"), [(VCARD, "Glass Moon", "Worlds"), (WAIFUR, "Dome", "Arenas")]
)
async def test_a_card_of_such_a_type_goes_in_a_deck(hall, alice, game, name, heading):
    pool = (await as_played_in(hall, game)).pool
    card = pool.titled(name)
    copies = Counter(game.deck_around(pool, [card], Random(1)).cards)
    rest = "\n".join(f"{count} {each}" for each, count in copies.items() if each != card.id)
    listing = f"{rest}\n{heading} ({copies[card.id]})\n{copies[card.id]} {name}"

    saved = await alice.slash("deck import", file=("deck.txt", listing.encode()), name="Far")
    assert "Saved" in saved.text
    assert f"{name} ×{copies[card.id]}" in PAINTERS[game.key].deck((card,) * copies[card.id]).alt
    assert name in (await alice.slash("cards", game=game.key, type=heading[:-1])).text


def test_the_command_line_reads_them_from_a_set_file(tmp_path, capsys):
    (file := tmp_path / "far.toml").write_text(VCARD_SET)
    options = ["--game", "vcard", "--set", str(file)]

    assert main(["card", "eclipse", *options]) == 0
    assert "Dazed (status): It is weaker." in capsys.readouterr().out
    assert main(["rule", "what does invoke do", "--json", "--set", str(file)]) == 0
    assert json.loads(capsys.readouterr().out)["answers"][0]["source"] == "set"


async def test_a_servers_card_picks_the_game_and_meets_the_servers_word(alice):
    assert (await alice.slash("rule", question="how many copies of overclok can i run")).text.startswith(
        "### PROJECT:WAIFUR: Copy limits"
    )
    answer = await alice.slash("rule", question="eclipes vs bolster")
    assert all(words in answer.text for words in ("Invoke (keyword)", "Bolster protects", "Eclipse: "))
