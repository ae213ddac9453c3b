import re
from pathlib import Path

import pytest
from pydantic import ValidationError

from rules.core.house_rules import parse
from rules.games import GAMES
from rules.lookup.rulebook import Rulebook, Source, entries, keywords_of, rulings_on, under

VCARD, WAIFUR = GAMES["vcard"], GAMES["waifur"]
LAST_RULING = {"vcard": 59, "waifur": 58}

# The capitalised words of card text that are plain English, or name a zone, an element or a kind of card.
NOT_KEYWORDS = """
    A After Deal Discard Draw Each Either For Gain Give If It Its Keep Look Move Pay Perform Put Remove Reveal
    Shuffle Take That The This Turn Use When Whenever While You Your At Return Choose Play Otherwise
    Active Backstage Mascot Support VT VTs PL PL8 PL9 PL10 HAND Low High Fire Water Grass Electric Platinum
"""

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def ids(found):
    return [entry.id for entry in found]


@each_game
def test_every_ruling_has_an_entry(game):
    stated = {number for entry in entries(game).values() for number in entry.rulings}
    assert stated == set(range(1, LAST_RULING[game.key] + 1))


@each_game
def test_every_ruling_that_is_cited_exists(game):
    root = Path(__file__).parents[4]
    folders = [root / name for name in ("rules", "renderer", "tests", "docs")]
    paths = [path for folder in folders for path in folder.rglob("*") if path.suffix in (".py", ".md")]
    text = "\n".join(path.read_text("utf-8") for path in paths if game.key in str(path.relative_to(root)))
    citations = re.findall(r"rulings?[ _]((?:\d+(?:, | and |_and_)?)+)", text, re.IGNORECASE)
    cited = {int(number) for citation in citations for number in re.findall(r"\d+", citation)}

    assert cited
    assert cited <= {number for entry in entries(game).values() for number in entry.rulings}


@each_game
def test_every_house_rule_changes_an_entry_and_is_listed(game):
    switches = set(game.house_rules.model_fields)

    assert {entry.variant.switch for entry in entries(game).values() if entry.variant} == switches
    assert switches <= set(re.findall(r"\w+", entries(game)["house-rules"].text))


@each_game
def test_every_keyword_on_a_card_is_explained(game):
    cards = game.pool.cards.values()
    plain = {*NOT_KEYWORDS.split(), *(word for card in cards for word in re.findall(r"[\w-]+", card.name))}
    for card in cards:
        explained = {word for entry in keywords_of(game, card) for k in entry.keywords for word in k.split()}
        used = set(re.findall(r"\b[A-Z][\w-]*", card.text)) - plain
        assert {word for word in used if not {word, word.removesuffix("s")} & explained} == set(), card.title


@each_game
def test_entries_are_short_and_keywords_shorter(game):
    too_long = [e.id for e in entries(game).values() if len(e.text) > (250 if e.keywords else 450)]
    assert too_long == []


@each_game
def test_entries_rule_on_cards_that_exist(game):
    assert {card for entry in entries(game).values() for card in entry.cards} <= game.pool.cards.keys()


def test_keywords_come_in_the_order_of_the_text_and_once_each():
    assert ids(keywords_of(VCARD, VCARD.pool.titled("Bradley"))) == ["snap", "ash", "burn"]
    assert ids(keywords_of(VCARD, VCARD.pool.titled("Nyanners PL8"))) == ["lock", "tide"]


def test_a_keyword_is_not_found_inside_a_longer_word():
    found = ids(keywords_of(WAIFUR, WAIFUR.pool.titled("Rail Lance")))
    assert "discharge" in found
    assert "charge" not in found


def test_a_card_has_its_own_rulings_only():
    assert ids(rulings_on(VCARD, VCARD.pool.titled("Harpoon"))) == ["card-harpoon"]
    assert rulings_on(VCARD, VCARD.pool.titled("Baby Moth")) == [entries(VCARD)["card-both-players"]]
    assert rulings_on(VCARD, VCARD.pool.titled("Potat")) == []


def test_a_house_rule_rewrites_its_own_entry_and_says_so():
    house = parse(VCARD.house_rules, "max_ties=3")

    (changed,) = [read for entry in entries(VCARD).values() if (read := under(entry, house)) != entry]

    assert changed.id == "max-ties"
    assert changed.text.startswith("Changed by the house rule max_ties: ")
    assert "reaches 3." in changed.text


def test_a_house_rule_at_its_default_changes_nothing():
    entry = entries(VCARD)["max-ties"]
    assert under(entry, parse(VCARD.house_rules, "max_ties=10")) == entry


def test_a_doubtful_ruling_admits_it():
    entry = entries(WAIFUR)["cancel-cost"]
    assert entry.source is Source.RULING
    assert "least certain" in entry.text


@pytest.mark.parametrize("slugs", [["burn", "burn"], ["Not a slug"], ["x" * 41]])
def test_a_rulebook_with_bad_ids_is_refused(slugs):
    data = [{"id": slug, "title": "Burn", "text": "Hot.", "source": "rulebook"} for slug in slugs]
    with pytest.raises(ValidationError, match="id"):
        Rulebook.model_validate({"entry": data})
