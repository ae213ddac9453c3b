"""The reader is the inverse of the text generator, and it ignores no word."""

from random import Random

import pytest

from rules.core.reading.tokens import tokenised
from rules.games import GAMES
from tests.rules.effects.generator import SLOTS, entries, header_of
from tests.rules.effects.random_games import set_of

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

RULES = {*SLOTS, "action", "play_if", "play_cost", "attach_to"}
SEEDS = range(8)


def texts_by_name(game, data):
    return {card.name: card.text for card in reversed(game.compile_set(data).cards)}


def read_back(game, data, printed):
    """By name: the generated text of each card whose printed text is read in full."""
    blank = header_of(data)
    for table, entry, _ in entries(data):
        if entry["name"] in printed:
            stats = {key: value for key, value in entry.items() if key not in RULES}
            blank.setdefault(table, []).append(stats | {"printed": printed[entry["name"]]})
    read = {
        key: [entry for entry in value if "unread" not in entry] if isinstance(value, list) else value
        for key, value in game.read_printed(blank).items()
    }
    return texts_by_name(game, read) if any(isinstance(each, list) and each for each in read.values()) else {}


def printed_texts(game, data):
    texts = texts_by_name(game, data)
    return {entry["name"]: texts[entry["name"]] for _, entry, _ in entries(data)}


def test_a_random_ability_reads_back_as_itself_or_not_at_all(game):
    """Equal text is equal meaning, which test_random_text.py checks."""
    total = read = 0
    for seed in SEEDS:
        printed = printed_texts(game, set_of(game, seed))
        found = read_back(game, set_of(game, seed), printed)
        assert {name: found[name] for name in printed if name in found} == {
            name: text for name, text in printed.items() if name in found
        }
        total, read = total + len(printed), read + len(found.keys() & printed.keys())
    assert read >= 0.95 * total


def test_every_built_in_card_reads_back_from_its_own_text(game):
    (card_set,) = game.pool.sets
    data = game.stored_data(card_set.source)
    blank = header_of(data) | {"elements": data["elements"]} if "elements" in data else header_of(data)
    for table, written in data.items():
        for entry in written if isinstance(written, list) and table != "elements" else ():
            card = next(each for each in card_set.cards if _is_of(each, entry))
            stats = {key: value for key, value in entry.items() if key not in RULES}
            blank.setdefault(table, []).append(stats | {"printed": card.text})
    read = game.compile_set(game.read_printed(blank))
    assert [(card.text, card.by_hand) for card in read.cards] == [
        (card.text, False) for card in card_set.cards
    ]


def _is_of(card, entry):
    return card.id == entry["id"] if "id" in entry else card.number == entry["number"]


def damaged(text, rng):
    """Each with what was done to it."""
    words = [token for token in tokenised(text) if token.word.isalnum()]
    first, second = sorted(rng.sample(words, 2), key=lambda token: token.start)
    one, other = text[first.start : first.end], text[second.start : second.end]
    yield "invented", f"{text[: second.start]}flurb {text[second.start :]}"
    yield "negated", f"{text[: second.start]}not {text[second.start :]}"
    yield f"without {second.word}", text[: second.start] + text[second.end :]
    if first.word != second.word:
        yield (
            f"swapped {first.word} {second.word}",
            text[: first.start] + other + text[first.end : second.start] + one + text[second.end :],
        )


NEEDLESS = {
    *("a", "the", "of", "all", "each", "then", "back", "during", "make", "once", "pile", "counter", "player"),
    *("waiting", "pl"),  # as in "your Grow effects" and "+1 to a VT"
    *("your", "their", "ally", "enemy", "opponent"),  # a ruling says whose
    *("vt", "waifur", "programs", "cards", "charge"),  # as in "this VT" and "DISCHARGE 2 cards"
    *("melee", "ranged", "attack"),  # in either order
    "its",  # as in "its host"
}
"""The words that a text can lose, or that can trade places, and still mean the same."""


def test_damaged_text_is_declined_or_read_differently(game):
    rng, same, tried = Random(1), [], 0
    for seed in SEEDS[:4]:
        data = set_of(game, seed)
        printed = printed_texts(game, data)
        versions = {name: list(damaged(text, rng)) for name, text in printed.items()}
        for at in range(4):
            texts = {name: each[at] for name, each in versions.items() if at < len(each)}
            found = read_back(game, data, {name: text for name, (_, text) in texts.items()})
            tried += len(texts)
            same += [texts[name] for name in texts if found.get(name) == printed[name]]
    assert tried > 200
    assert [each for each in same if not NEEDLESS.issuperset(each[0].split()[1:] or ["?"])] == []
