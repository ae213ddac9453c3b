"""What is left to be played by hand, and what its author is told."""

from random import Random

import pytest

from rules.core.reading import grammar, reader
from rules.games import GAMES
from tests.rules.reading.reading import card_of, row, uploaded
from tests.rules.reading.test_phrases import cases


def test_an_unknown_word_is_named_and_its_sentence_alone_is_by_hand():
    card = card_of("vcard", "VT", "Draw 2 cards. Sing a merry song. Coin Pile.", "Snap")
    assert card.text == "Snap — Draw 2 cards. Sing a merry song. Gain 1 Coin."
    assert [(each.words, each.why) for each in card.unread] == [
        ("Sing a merry song", "I do not know “Sing”, “merry” or “song”")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Draw 2 cards. Do that in secret instead.",
        "Sing a merry song. If you do, draw 2 cards.",
        "Hum at a VT. +1 PL to it.",
        "Only on Tuesdays. Draw 2 cards.",
    ],
)
def test_sentences_that_depend_on_each_other_are_by_hand_together(text):
    assert card_of("vcard", "VT", text, "Snap").text == f"Snap — {text}"


def test_an_unread_ability_leaves_the_cards_others_enforced():
    card = card_of("vcard", "VT", "Snap: draw a card. Lock: Juggle 3 VTs.")
    assert card.text == "Snap — Draw 1 card.\nLock: Juggle 3 VTs."
    card = card_of("waifur", "weapon", "\\ <ATTACK/RANGED>.\n\\\\ Hum a tune.\n\\\\ This has +1 PP.")
    assert card.text.splitlines() == [
        "Manual — RANGED ATTACK.",
        "Auto (by hand) — Hum a tune.",
        "Auto — This program has +1 PP.",
    ]


@pytest.mark.parametrize(
    ("game", "kind", "text", "suggestion"),
    [
        ("vcard", "Boost", "Drwa 2 cards.", "Draw 2 cards."),
        ("vcard", "Boost", "Destroy an Opp's Ally.", "Discard an enemy Ally."),
        ("vcard", "Boost", "Instantly Coin Pile.", "Gain 1 Coin."),
        ("waifur", "skill", "Destroy an enemy program.", "Manual — DELETE an enemy program."),
    ],
)
def test_a_near_wording_is_offered_and_can_be_read(game, kind, text, suggestion):
    (unread,) = card_of(game, kind, text).unread
    assert unread.suggestion == suggestion
    assert not card_of(game, kind, suggestion).by_hand


@pytest.mark.parametrize("text", ["Never draw 1 card.", "Temporarily Submerge a VT.", "Unbolster a VT."])
def test_no_wording_is_offered_that_means_something_else(text):
    assert [each.suggestion for each in card_of("vcard", "Boost", text).unread] == [""]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Discard a Mascot.", "in a hand or in play"),
        ("Draw 1 card. If it is an Ally, Coin Pile.", "reveal them first"),
        ("Draw X cards.", "what X is"),
    ],
)
def test_the_reason_says_what_is_missing(text, why):
    assert why in card_of("vcard", "Boost", text).unread[0].why


def test_both_of_two_meanings_are_shown():
    (unread,) = card_of("vcard", "Boost", "Feed a VT next to a VT with Food.").unread
    assert unread.why.startswith("it could mean “")


SLOW = [
    "+1 PL to " + "a VT next to " * 40 + "this VT",
    "Draw 1 card" + " or draw 1 card and draw 1 card" * 18,
    "(" * 90 + "draw 1 card" + ")" * 89,
    "If " + "you have a VT or you have a VT and " * 14 + "you have a VT, draw 1 card",
    "Feed a VT" + ", Feed it" * 60,
]


@pytest.mark.parametrize("text", SLOW)
def test_a_sentence_built_to_be_slow_is_declined(text):
    assert card_of("vcard", "VT", text, "Snap").by_hand


def test_the_rest_of_a_set_is_by_hand_once_its_text_has_taken_too_much_work(monkeypatch):
    monkeypatch.setattr(grammar, "MOST_WORK_IN_A_SET", 5_000)
    monkeypatch.setattr(reader, "MOST_WORK_IN_A_SET", 5_000)
    rows = [row("Boost", f"Draw {count} cards.", name=f"Card {count}") for count in range(2, 20)]
    first, *_, last = sorted(uploaded("vcard", *rows).cards, key=lambda card: int(card.name[5:]))
    assert (first.by_hand, last.by_hand) == (False, True)
    assert "split the set" in last.unread[0].why


@pytest.mark.parametrize("game", GAMES)
def test_any_jumble_of_card_text_gives_a_set(game):
    rng = Random(game)
    known = [each.values[1:4] for each in cases() if each.values[0] == game]
    rows = []
    for number in range(150):
        (kind, timing, first), (_, _, second) = rng.sample(known, 2)
        start, end = first.split(), second.split()
        text = " ".join(start[: rng.randint(1, len(start))] + end[rng.randrange(len(end)) :])
        rows.append(row(kind, text, timing, f"Card {number}"))
    cards = [card for card in uploaded(game, *rows).cards if card.printed]
    assert len(cards) == 150
    assert {card.by_hand for card in cards} == {True, False}
