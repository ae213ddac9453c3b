"""Cards from a spreadsheet: how rows are read, and that they play."""

from contextlib import suppress
from random import Random

import pytest

from rules import decklists, sets
from rules.ai import PLAYERS
from rules.ai.simulation import play_games
from rules.core.engine.cards import Deck, Pool
from rules.core.match import Match
from rules.core.set_format.problems import SetProblemsError
from rules.core.set_format.sheets import Cell, Row
from rules.lookup.catalogue import Catalogue
from rules.waifur.game import WAIFUR
from tests.rules.waifur import scenario as harness
from tests.rules.waifur.plain import PLAIN, character, compiled, support

AXE = {"name": "Axe", "type": "weapon", "pp": "3"}


def translated(*rows):
    return WAIFUR.sheet.translate("Ours", [Row(number, row) for number, row in enumerate(rows, start=2)])


def loaded(*rows):
    translation = translated(*rows)
    assert translation.problems == []
    return WAIFUR.compile_set(translation.data)


def with_built_in(card_set):
    return WAIFUR.with_sets([*WAIFUR.pool.sets, card_set])


def test_a_weapon_with_no_text_is_fully_enforced():
    ours = loaded(AXE | {"crit": "2", "hits": "2"})
    game = harness.scenario(
        own=[harness.waifur("Ada", programs=["Axe"])], enemy=["Bea"], pool=Pool([PLAIN, ours])
    )
    game.attack("Axe", "Bea")
    assert game.enemy.damage == {"Bea": 4}
    assert not ours.cards[0].by_hand
    assert "added by this server" in ours.cards[0].notice


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ({"text": "draw ONE"}, "Auto (by hand) — draw ONE"),
        ({"text": "Go.", "timing": "Quick, once per turn"}, "Manual (UNIQUE, quick, by hand) — Go."),
        ({"text": "Go.", "timing": "On download"}, "Auto (when this program is installed, by hand) — Go."),
        ({"text": "Go.", "timing": "when deleted"}, "Global (when this program is deleted, by hand) — Go."),
        (
            {"text": "Go.", "timing": "global, on turn end"},
            "Global (face up in any zone, at the end of your turn, by hand) — Go.",
        ),
        ({"text": "Go.", "timing": "global on the field"}, "Global (on the field, by hand) — Go."),
        (
            {"text": "Go.", "timing": "at the start of your opponent's turn"},
            "Auto (at the start of your opponent's turn, by hand) — Go.",
        ),
        (
            {"text": "\\manual (UNIQUE): A\n(ELSE): B\n\\\\ (<INSTALL>): C\n\\\\\\global (IF odd): D"},
            (
                "Manual (UNIQUE, by hand) — (UNIQUE): A (ELSE): B\n"
                "Auto (when this program is installed, by hand) — (<INSTALL>): C\n"
                "Global (by hand) — (IF odd): D"
            ),
        ),
        (
            {"text": "2x[SHIELD] [PRIORITY]\n\\ <ATTACK/RANGED>"},
            "2×[SHIELD] [PRIORITY]\nManual — RANGED ATTACK.",
        ),
        (
            {"text": "\\ <ATTACK>; <DRAW>", "crit": "1"},
            "Manual (MELEE ATTACK, then by hand) — <ATTACK>; <DRAW>",
        ),
        ({"text": "[ON HIT] Go."}, "Auto (when this program HITs, by hand) — [ON HIT] Go."),
        ({"text": "On install: Go."}, "Auto (when this program is installed, by hand) — On install: Go."),
        (
            {"text": "At the end of your turn, go."},
            "Auto (at the end of your turn, by hand) — At the end of your turn, go.",
        ),
        ({"text": "On a roll of 6: Go."}, "Auto (by hand) — On a roll of 6: Go."),
        ({"text": "[ON HIT] Go.", "timing": "manual"}, "Manual (by hand) — [ON HIT] Go."),
        ({"crit": "3", "attack": "none", "tags": "Remote static"}, "[REMOTE] [STATIC]"),
    ],
)
def test_timing_and_text_are_read(cells, text):
    assert loaded(AXE | cells).cards[0].text == text


@pytest.mark.parametrize(
    "cell", ["2 Blade, 1 scope", "blade x2 + scope", "blade/blade/scope", "2x blade; scope: 1"]
)
def test_an_extra_cost_is_read_as_people_write_it(cell):
    assert loaded(AXE | {"extra cost": cell}).cards[0].extra_cost == (("blade", 2), ("scope", 1))


@pytest.mark.parametrize(
    ("cells", "column", "words"),
    [
        ({"type": "wepon"}, "type", "did you mean 'weapon'"),
        ({"pp": "0"}, "pp", "needs PP"),
        ({"level": "high"}, "level", "1, 2 or 3"),
        ({"hp": "4"}, "hp", "leave this empty"),
        ({"hits": "50"}, "hits", "at most 9"),
        ({"attack": "mele"}, "attack", "did you mean 'melee'"),
        ({"tags": "priorty"}, "tags", "did you mean 'priority'"),
        ({"extra cost": "2"}, "extra cost", "with its icon"),
        ({"extra cost": "20 blade"}, "extra cost", "at most 9"),
        ({"text": "Go.", "timing": "manaul"}, "timing", "did you mean 'manual'"),
        ({"text": "x" * 601}, "text", "at most 600"),
    ],
)
def test_a_fault_is_blamed_on_its_cell(cells, column, words):
    translation = translated(AXE | {"name": "Sound"}, AXE | cells)
    problems = translation.problems
    try:
        WAIFUR.compile_set(translation.data)
    except SetProblemsError as error:
        for where, text in error.problems:
            path = max((path for path in translation.sources if where[: len(path)] == path), key=len)
            problems.append((translation.sources[path], text))
    ((cell, text),) = problems
    assert cell == Cell(3, column)
    assert words in text


@pytest.mark.parametrize("cell", ["2", "2.0", "LV2", "Lv. 2", "LEVEL2"])
def test_a_level_is_read_as_cards_print_it(cell):
    sheet = f"name,type,pp,level\nAxe,weapon,3,{cell}"
    assert sets.read(WAIFUR, "ours.csv", sheet.encode()).card_set.cards[0].level == 2


def test_a_collectors_headings_lose_no_cost_or_text():
    sheet = b"Name,Type,Charge Cost,Additional Cost,Effect Text\nZap,Skill,2,1 blade,DRAW 1."
    (card,) = sets.read(WAIFUR, "ours.csv", sheet).card_set.cards
    assert (card.cost, card.extra_cost, card.text) == (2, (("blade", 1),), "Manual — DRAW 1.")


def test_an_unknown_type_is_for_look_up_only():
    game = with_built_in(loaded({"name": "Harbour", "type": "Field", "text": "It rains."}))
    (listing,) = [each for each in game.listings(game.pool) if each.card.name == "Harbour"]
    assert (listing.section, listing.family, listing.types) == ("Other cards", "Other cards", ("Field",))
    assert listing.card.text == "It rains.\nFor look-up only: there are no rules here for its type."
    assert "look-up only" in game.deck_problems(game.pool, [*game.starters[0].cards[1:], "Harbour"])[-1]


def test_a_list_of_real_shaped_ids_imports_and_plays():
    team = [
        {"id": f"W00{n}-{name}", "name": name, "hp": "9", "mb": "4"}
        for n, name in ((1, "RAM"), (4, "B"), (7, "C"))
    ]
    arms = [AXE | {"id": f"P{n:03}-EnergySaber", "name": "Energy Saber", "crit": "3"} for n in range(1, 14)]
    game = with_built_in(loaded(*team, *arms))
    ids = [row["id"] for row in (*team, *arms * 4)][:53]
    reading = decklists.read(Catalogue(game, game.pool), " ".join(ids))
    assert sorted(reading.cards) == sorted(ids)
    (played,) = play_games(
        game, [PLAYERS["random"]] * 2, 1, 0, decks=[Deck("", reading.cards)] * 2, checked=True
    )
    assert played.match.result


LONERS = [character(f"Solo{n}") for n in range(30)]
CROWD = [character("Many", 2, id=f"M{n}") for n in range(80)] + [
    character("Many", id=f"S{n}") for n in range(40)
]


@pytest.mark.parametrize("cards", [LONERS, CROWD, [support(f"S{n}", level=3) for n in range(90)], None])
def test_any_pool_gives_legal_decks(cards):
    added = compiled(*cards) if cards else loaded(*WAIFUR.sheet.examples)
    game, rng = with_built_in(added), Random(0)
    for _ in range(20):
        wanted = rng.sample(added.cards, len(added.cards))
        dealt, built = game.random_deck(game.pool, rng), game.deck_around(game.pool, wanted, rng)
        assert game.deck_problems(game.pool, dealt.cards) == game.deck_problems(game.pool, built.cards) == []
        assert {card.id for card in wanted[:9]} <= set(built.cards)
        assert not any(game.pool.cards[card].by_hand for card in dealt.cards)


def test_the_computer_imagines_only_enforced_cards():
    game = with_built_in(loaded(*WAIFUR.sheet.examples))
    match = Match.start(game, game.starters[:2], "seed")
    imagined = {card for seed in "abcde" for card in game.owned(match.resample_hidden(0, seed).state, 1)}
    assert "P901-Boathook" in imagined
    assert not any(game.pool.cards[card].by_hand for card in imagined)


def is_plain(value):
    if isinstance(value, dict | list):
        return all(map(is_plain, value.values() if isinstance(value, dict) else value))
    return type(value) in (str, int, bool)


def test_any_row_is_translated_to_plain_data_which_loads_or_is_refused():
    rng, loads = Random(0), 0
    cells = [cell for row in WAIFUR.sheet.examples for cell in row.values()]
    cells += [
        "0",
        "-",
        "\\",
        "[",
        "9" * 5000,
        "\ue000",
        "é\n\n;",
        "\\ <ATTACK>",
        "shield",
        "on hit from hand",
    ]
    for _ in range(600):
        row = dict(rng.choice(WAIFUR.sheet.examples))
        row |= {column.name: rng.choice(cells) for column in rng.sample(WAIFUR.sheet.columns, 2)}
        data = translated(row).data
        assert is_plain(data)
        with suppress(SetProblemsError):
            loads += len(WAIFUR.compile_set(data).cards)
    assert 0 < loads < 600
