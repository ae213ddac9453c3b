"""Printed text in sheets and TOML: what is read, what is left alone, and the way back to a sheet."""

import io
import json
from random import Random

import pytest
from openpyxl import load_workbook

from rules.core.engine.cards import Unread
from rules.sets import as_toml, as_xlsx, enforced, file_stem, read, template_csv
from tests.rules.sets.files import delimited
from tests.rules.sets.samples import VCARD, WAIFUR, by_name, faces, problems, sheet_of, spell, stored_unread

DRAW, SONG = "Draw 2 cards.", "Sing a song."


def test_a_sheets_text_is_enforced_unless_it_is_unread_or_kept(game):
    rows = (
        spell(game, "Nap", DRAW),
        spell(game, "Aria", SONG),
        spell(game, "Doze", DRAW, **{"by hand": "Yes"}),
    )

    cards = by_name(read(game, "a.csv", sheet_of(*rows)))

    assert [(cards[name].by_hand, cards[name].printed) for name in ("Nap", "Aria", "Doze")] == [
        (False, DRAW),
        (True, SONG),
        (True, DRAW),
    ]
    assert ["song" in each.words and "song" in each.why for each in cards["Aria"].unread] == [True]
    assert (cards["Nap"].unread, cards["Doze"].unread) == ((), (Unread(DRAW),))


def test_a_row_defines_a_keyword_for_the_rows_above_and_below(game):
    rows = spell(game, "Nap", "Study 2."), {"name": "Study N:", "type": "keyword", "text": "Draw N cards."}

    (card,) = read(game, "a.csv", sheet_of(*rows)).card_set.cards

    assert not card.by_hand
    assert [(each.name, each.reminder) for each in card.definitions] == [("Study", "Draw N cards.")]


@pytest.mark.parametrize("definition", [{"text": SONG}, {"text": "Draw 1 card.", "by hand": "x"}])
def test_a_card_that_uses_a_keyword_with_no_rules_is_by_hand_and_shows_its_text(game, definition):
    rows = spell(game, "Nap", "Hum."), {"name": "Hum", "type": "Keyword", **definition}

    (card,) = read(game, "a.csv", sheet_of(*rows)).card_set.cards

    assert card.by_hand
    assert [(each.reminder, each.by_hand) for each in card.definitions] == [(definition["text"], True)]


def test_a_status_that_is_kept_by_hand_is_never_given_as_if_it_worked():
    status = {"name": "Dazed", "type": "Status", "text": "This VT has -1 PL."}
    card = spell(VCARD, "Bonk", "Give Dazed to an enemy VT.")

    sheets = (sheet_of(card, status), sheet_of(card, status | {"by hand": "yes"}))

    assert [read(VCARD, "a.csv", each).card_set.cards[0].by_hand for each in sheets] == [False, True]


def test_the_cards_of_an_unread_type_are_for_look_up(game):
    rows = (
        {"name": "Relic", "type": "Card type", "text": SONG},
        {"name": "Urn", "type": "Relic", "text": DRAW},
    )

    parsed = read(game, "a.csv", sheet_of(*rows))

    (card,) = parsed.card_set.cards
    assert card.look_up_only
    assert DRAW in card.text
    assert "look-up only" in " ".join(parsed.game.deck_problems(parsed.game.pool, [card.id]))


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("Hum,Keyword,", "say what this keyword means"),
        ("Hum!!,Status,x", "2 to 24 plain letters"),
        ("Hum,Status,x\nhum,Status,y", "defined twice"),
        ("Draw,Keyword,x", "the game already uses the word"),
    ],
)
def test_a_bad_definition_is_reported_at_its_row(game, rows, complaint):
    (problem,) = problems(game, "a.csv", f"name,type,text\n{rows}\n")
    assert problem.startswith("Row ")
    assert complaint in problem


TOML_SPELL = {
    "vcard": '[[boost]]\nname = "{0}"\n',
    "waifur": '[[program]]\nid = "{0}"\nname = "{0}"\ntype = "skill"\nlevel = 1\ncost = 0\n',
}
TOML_STEP = {"vcard": "snap = [{}]\n", "waifur": "manual = [{{ do = {} }}]\n"}


def test_toml_is_read_only_where_it_has_printed_text_and_no_steps(game):
    entry, step = TOML_SPELL[game.key], TOML_STEP[game.key]
    printed, by_hand = f'printed = "{DRAW}"\n', step.format(f'{{ by_hand = "{DRAW}" }}')
    written = {"Asked": printed, "Unasked": by_hand, "Both": printed + by_hand}

    parsed = read(
        game, "a.toml", "".join(entry.format(name) + each for name, each in written.items()).encode()
    )

    assert {name: card.by_hand for name, card in by_name(parsed).items()} == {
        "Asked": False,
        "Unasked": True,
        "Both": True,
    }


def test_a_read_set_is_the_same_as_toml_and_as_a_workbook(game):
    first = read(game, "a.csv", template_csv(game).encode(), "Café № 9")
    stem = file_stem(first.card_set.name)

    for name, content in (
        (f"{stem}.toml", as_toml(game, first.card_set).encode()),
        (f"{stem} (1).xlsx", as_xlsx(game, first.card_set)),
    ):
        again = read(first.game, name, content).card_set
        assert (again.name, faces(again)) == ("Café № 9", faces(first.card_set))
        assert [(each.printed, each.kept) for each in again.cards] == [
            (each.printed, each.kept) for each in first.card_set.cards
        ]


def test_steps_that_were_edited_in_toml_are_what_the_workbook_gives(game):
    toml = as_toml(game, read(game, "a.csv", sheet_of(spell(game, "Nap", DRAW))).card_set)
    assert toml.count("draw = 2") == 1
    edited = read(game, "a.toml", toml.replace("draw = 2", "draw = 3").encode()).card_set

    (card,) = read(game, "a.xlsx", as_xlsx(game, edited)).card_set.cards

    assert (card.text, card.by_hand) == (edited.cards[0].text, False)
    assert "3" in card.text


@pytest.mark.parametrize("text", ["=1+1", "+1 to all", "-2 to all", "@SUM(A1)", '=HYPERLINK("x")', "007"])
def test_a_workbooks_cells_stay_text(game, text):
    first = read(game, "a.csv", sheet_of(spell(game, text, text, id="X-1"))).card_set

    content = as_xlsx(game, first)

    cells = [
        cell for row in load_workbook(io.BytesIO(content))["Cards"] for cell in row if cell.value == text
    ]
    assert [cell.data_type for cell in cells] == ["s", "s"]
    assert faces(read(game, "a.xlsx", content).card_set) == faces(first)


def random_vcard_row(rng, name):
    kind = rng.choice(["VT", "Mascot", "Ally", "Boost", "Reinforcement", "World"])
    leads = ["", "", "Snap: ", "Lock - ", "Echo: ", "Grow: ", "After combat, ", "When you win a combat, "]
    timings = (
        ["Mascot", "Support", "Lock", "Any"]
        if kind == "Reinforcement"
        else ["Snap", "Echo", "Lock", "Passive", "Win", "Move", "Chain", "Grow", "Aftershock", "After combat"]
    )
    text = " ".join(
        lead + rng.choice([DRAW, SONG])
        for lead in rng.sample(leads, rng.choice([kind in ("Boost", "Reinforcement"), 1, 1, 2]))
    )
    stats = {
        "VT": {"pl": "8"},
        "Ally": {"pl": rng.choice(["", "+1", "-2"]), "shield": rng.choice(["", "yes"])},
    }
    return {
        "name": name,
        "type": kind,
        "element": "Fire",
        "text": text,
        "timing": rng.choice(["", "", *timings]),
        **stats.get(kind, {}),
    }


def random_waifur_row(rng, name):
    kind = rng.choice(["waifur", "weapon", "support", "skill", "virus"])
    texts = [DRAW, SONG, "(HIT): DRAW 1.", "(UNIQUE): DRAW 1."]
    if kind in ("weapon", "skill"):
        texts += ["<ATTACK>", "(DISCHARGE 1): <ATTACK RANGED>, then DRAW 1.", "DRAW 1, then <ATTACK>. Sing."]
    marks = rng.choice([[""], ["\\ ", "\\\\ ", "\\\\\\ "]])
    lines = [rng.choice(marks) + text for text in rng.sample(texts, rng.randint(0, 3))]
    timings = [
        "manual",
        "quick unique",
        "standing",
        "on download",
        "when deleted",
        "on enemy hit",
        "on turn start from hand",
        "global on field",
    ]
    timing = rng.choice(["", "; ".join(rng.choice(timings) for _ in lines)])
    armed = {"crit": "2", "hits": rng.choice(["", "2"]), "attack": rng.choice(["", "ranged", "none"])}
    stats = {"waifur": {"hp": "9"}, "skill": rng.choice([{}, armed]), "weapon": {"pp": "2", **armed}}
    return {
        "name": name,
        "type": kind,
        "text": "\n".join(lines),
        "timing": timing,
        **stats.get(kind, {"pp": "1"}),
    }


def random_sheet(game, count):
    rng, row = Random(game.key), random_vcard_row if game is VCARD else random_waifur_row
    return sheet_of(*(row(rng, f"Card {number}") for number in range(count)))


def test_any_set_that_was_never_read_downloads_as_the_same_set(game):
    old = stored_unread(game, random_sheet(game, 150))

    again = read(game, "a.xlsx", as_xlsx(game, old), old.name).card_set

    assert sum(card.by_hand for card in old.cards) > 70
    assert sorted(faces(again)) == sorted(faces(old))


def test_any_read_set_downloads_as_the_same_set(game):
    first = read(game, "a.csv", random_sheet(game, 60)).card_set
    assert sorted(faces(read(game, "a.xlsx", as_xlsx(game, first)).card_set)) == sorted(faces(first))


def enforcing(game, old):
    return enforced(game.with_sets([*game.pool.sets, old]), old.name)


def test_enforcing_an_old_set_gives_what_its_sheet_gives_now(game):
    rows = [spell(game, "Nap", DRAW), spell(game, "Aria", SONG)]
    rows.append(
        {"name": "Hat", "type": "Ally", "pl": "+1", "shield": "yes", "timing": "Lock", "text": DRAW}
        if game is VCARD
        else {
            "name": "Hat",
            "type": "weapon",
            "pp": "2",
            "crit": "1",
            "hits": "2",
            "text": "\\ (DISCHARGE 1): <ATTACK>, then DRAW 1.\n\\\\ When this program HITs, DRAW 1.",
        }
    )
    old = stored_unread(game, sheet_of(*rows))

    new = enforcing(game, old)

    assert all(card.by_hand for card in old.cards)
    assert faces(new.card_set) == faces(read(game, "a.csv", sheet_of(*rows), old.name).card_set)
    assert [name for name, card in by_name(new).items() if card.by_hand] == ["Aria"]


@pytest.mark.parametrize(
    ("printed", "recovered"),
    [
        ("(DISCHARGE 1): <ATTACK>, then sing.", None),
        ("Sing, then <ATTACK>. Dance.", None),
        ("If it rains, <ATTACK> with a flourish.", "If it rains, <ATTACK> with a flourish"),
        ("<ATTACK>, then sing.", None),
    ],
)
def test_the_text_around_an_attack_is_put_together_again(printed, recovered):
    old = stored_unread(WAIFUR, sheet_of({"name": "Axe", "type": "weapon", "pp": "1", "text": printed}))
    (card,) = enforcing(WAIFUR, old).card_set.cards
    assert card.printed.rstrip(".") == (recovered or printed).rstrip(".")


def test_enforcing_never_loses_steps_that_were_written_in_toml():
    entry = (
        '[[mascot]]\nname = "{}"\nelement = "fire"\nsnap = [{{ draw = 1 }}]\necho = [{{ by_hand = "{}" }}]\n'
    )
    old = read(VCARD, "a.toml", (entry.format("Nap", DRAW) + entry.format("Aria", SONG)).encode()).card_set

    new = enforcing(VCARD, old).card_set

    assert [(card.name, card.by_hand) for card in new.cards] == [("Aria", True), ("Nap", False)]
    assert json.loads(new.source)["mascot"][1] == json.loads(old.source)["mascot"][1]
    assert new.cards[1].text.splitlines() == ["Snap — Draw 1 card.", "Echo — Draw 2 cards."]


def test_a_stored_set_opens_without_the_reader(game):
    first = read(game, "a.csv", sheet_of(spell(game, "Nap", DRAW), spell(game, "Aria", SONG))).card_set
    data = json.loads(first.source.replace(f'"printed":"{SONG}"', f'"printed":"{DRAW}"'))

    assert faces(game.open_set(json.dumps(data))) == faces(first)


@pytest.mark.parametrize(("given", "meant"), [(VCARD, WAIFUR), (WAIFUR, VCARD)])
def test_a_file_of_the_other_game_is_told_so(given, meant):
    toml = as_toml(meant, read(meant, "a.csv", template_csv(meant).encode()).card_set)
    bare = delimited([["Name", "Type", "Text"], ["Nap", spell(meant, "", "")["type"], DRAW]])

    for name, content in (("a.csv", template_csv(meant)), ("a.csv", bare), ("a.toml", toml)):
        (problem,) = problems(given, name, content)
        assert f"Send it again with {meant.name}" in problem


def test_a_second_set_with_the_same_initials_is_told_what_to_do():
    rows = [spell(VCARD, f"Nap {number}", DRAW, id=str(number)) for number in range(1, 30)]
    server = read(VCARD, "Deep Cuts.csv", sheet_of(*rows)).game

    (problem,) = problems(server, "Dark Crown.csv", sheet_of(*rows))

    assert "Deep Cuts already has ids such as DC-001" in problem
    assert "other initials" in problem
    assert "such as DC2-001" in problem
    assert read(server, "Dark Crown.csv", sheet_of(*(row | {"id": f"DC2-{row['id']}"} for row in rows)))
    assert read(server, "Dark Crown.csv", sheet_of(*rows), "The Dark Crown")


def test_all_that_the_template_does_not_keep_by_hand_is_enforced(game):
    card_set = read(game, "a.csv", template_csv(game).encode()).card_set

    items = (*card_set.cards, *card_set.definitions)
    assert [each.by_hand for each in items] == [each.kept for each in items]
    assert not any(card.look_up_only for card in card_set.cards)
    assert any(word.kind == "keyword" for card in card_set.cards for word in card.definitions)
