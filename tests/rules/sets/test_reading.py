import copy
import csv
import io
import json
import tomllib
from random import Random

import pytest
import tomli_w
from openpyxl import load_workbook

from rules.sets import MOST_BYTES, BadSetError, as_toml, read, template_csv, template_xlsx
from rules.sets.toml_lines import Lines
from tests.rules.sets.files import dressed, mutated
from tests.rules.sets.samples import VCARD, WAIFUR, faces, nested, on_install, problems, support


def template(game, filename="cards.csv"):
    return read(game, filename, template_csv(game).encode())


def test_the_templates_hold_the_same_cards(game):
    content = template_xlsx(game)
    from_workbook = read(game, "cards.xlsx", content)
    assert faces(from_workbook.card_set) == faces(template(game).card_set)
    assert from_workbook.notes == ()
    cards, meanings = load_workbook(io.BytesIO(content))
    assert (cards.freeze_panes, cards["A1"].font.bold) == ("A2", True)
    assert list(meanings.values)[1:] == [(column.name, column.meaning) for column in game.sheet.columns]


def test_any_dressing_of_a_sheet_is_the_same_set(game):
    header, *rows = csv.reader(io.StringIO(template_csv(game)))
    numeric = {at for at, column in enumerate(game.sheet.columns) if column.whole_number}
    expected = template(game).card_set.source
    for seed in range(20):
        assert (
            read(game, "cards.csv", dressed(header, rows, numeric, Random(seed))).card_set.source == expected
        )


def test_a_set_written_as_toml_reads_back(game):
    assert faces(
        read(game, "a.toml", as_toml(game, original := template(game).card_set).encode()).card_set
    ) == faces(original)
    for built_in in game.pool.sets:
        assert tomllib.loads(as_toml(game, built_in)) | {"language": 2} == json.loads(built_in.source)


def test_mutated_bytes_are_read_or_refused(game):
    rng, refused = Random(2), 0
    files = {"a.csv": template_csv(game), "a.toml": as_toml(game, template(game).card_set)}
    for filename in list(files) * 60:
        try:
            read(game, filename, mutated(files[filename].encode(), rng))
        except BadSetError:
            refused += 1
    assert 0 < refused < 120


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


def test_mutated_data_is_read_or_refused_with_its_line(game):
    rng, said = Random(3), []
    whole, bare = json.loads(game.pool.sets[0].source), game.built_in.with_sets([])
    oddities = ["", " ", "x" * 700, -1, 0, 10**8, 2.5, True, [], {}, [[]], [{}], {"": ""}, float("nan")]
    for _ in range(60):
        data = {
            key: rng.sample(value, 2) if isinstance(value, list) and isinstance(value[0], dict) else value
            for key, value in whole.items()
        } | {"name": "Mine"}
        places = list(slots(data := copy.deepcopy(data)))
        (holder, key), (other, other_key) = rng.sample(places, 2)
        holder[key] = copy.deepcopy(rng.choice([rng.choice(oddities), other[other_key]]))
        try:
            read(bare, "a.toml", tomli_w.dumps(data).encode())
        except BadSetError as error:
            said += error.problems
    assert len(said) > 30
    assert [each for each in said if not each.startswith("Line ") or "Input should" in each] == []


def test_every_problem_of_a_toml_file_is_placed_and_plain():
    text = support(
        'auto = [\n  { on = "instal", do = [\n    { draw = 0 },\n    { drwa = 1 },\n'
        '    { cdmg = "two", to = { waifur = "enemy", pik = 1 } },\n  ] },\n]'
    ) + support("mb = 1979-05-27\ncrit = nan\npwr = 99999999999999999999", "Float", 951).replace(
        "cost", "cots"
    )
    assert problems(WAIFUR, "a.toml", text) == [
        "Line 9 (Buoy), auto.on: no event is called 'instal'; did you mean 'install'?",
        "Line 10 (Buoy), auto.do.draw: must be from 1 to 99, not 0.",
        "Line 11 (Buoy), auto.do: no step is called 'drwa'; did you mean 'draw'?",
        "Line 12 (Buoy), auto.do.to.pik: there is no key 'pik'; did you mean 'pick'?",
        (
            "Line 12 (Buoy), auto.do.cdmg: must be a whole number, "
            "or an amount such as { count = \"hand\" }, not 'two'."
        ),
        "Line 20 (Float), cots: there is no key 'cots'; did you mean 'cost'?",
        "Line 22 (Float), mb: a date or a time is not allowed; put it in quotes if it is text.",
        "Line 23 (Float), crit: nan is not a whole number.",
        "Line 24 (Float), pwr: this number is too large.",
    ]


def test_every_problem_of_a_sheet_comes_at_once_and_once():
    text = (
        "My cards\nid,name,type,hp,pp,timing,text\n"
        "W1,Ada,waifur,ten,,,\n"
        "P1,Oar,wepon,,1,,\n"
        "P2,Net,support,,200,on hti,Draw.\n"
        f"{next(iter(WAIFUR.pool.cards)).lower()},Rope,support,,1,,\n"
        "W2,Bea,waifur,,,,\n"
    )
    assert problems(WAIFUR, "a.csv", text) == [
        "Row 3 (Ada), column hp: 'ten' is not a whole number.",
        "Row 4 (Oar), column type: no type is called 'wepon'; did you mean 'weapon'?",
        "Row 5 (Net), column timing: no timing is called 'on hti'; did you mean 'hit'?",
        "Row 5 (Net), column pp: must be at most 99, not 200.",
        (
            "Row 6 (Rope), column id: the id dw001-vesper already belongs to Vesper LV1 in Cold Boot, "
            "so give this card another."
        ),
        "Row 7 (Bea), column hp: this must be filled in.",
    ]


def test_lines_are_found_through_any_toml():
    text = (
        "a = '''\n[[b]]\n''' # [\n"
        '"q.k".x = """ \\""" ]\n"""\n'
        "[[b]]\n[[b]]\n[[b.c]]\n[b.c.d]\n"
        "e = [ 1.5, # ]\n 1979-05-27 07:32:00,\n { f = [\n '}' ] } ]"
    )
    assert tomllib.loads(text)["b"][1]["c"][0]["d"]["e"][2] == {"f": ["}"]}
    lines, e = Lines(text), ("b", 1, "c", 0, "d", "e")
    places = [("q.k", "x"), ("b", 0), ("b", 1, "absent"), e, (*e, 1), (*e, 2, "f", 0), ("absent",)]
    assert [lines.of(where) for where in places] == [4, 6, 7, 10, 11, 13, 0]


@pytest.mark.parametrize("within", ["may", "opponent"])
def test_effects_nest_16_deep(within):
    assert read(WAIFUR, "a.toml", on_install(nested(16, within=within)).encode()).card_set.cards
    for depth in (17, 5000):
        (problem,) = problems(WAIFUR, "a.toml", on_install(nested(depth, within=within)))
        assert problem.startswith("Line 8")
        assert "nested more than 16 deep" in problem


@pytest.mark.parametrize(
    ("filename", "content", "complaint"),
    [
        ("a.csv", b"x" * (MOST_BYTES + 1), "over 2 MB"),
        ("a.csv", "name,type\n", "no cards"),
        ("a.toml", 'name = "Mine"', "no cards"),
        ("a.toml", "", "empty"),
        ("a.csv", "name,type\n" + "a,skill\n" * 2001, "over 2,000"),
        ("a.toml", "[[program]]\n" * 2001, "over 2,000 cards"),
        ("a.toml", "a." * 100_000 + "a = 1", "16 deep"),
        ("a.toml", "a = " + "9" * 5000, "too large"),
        ("a.toml", support("mb = -inf"), "mb: this number is too large"),
        ("a.toml", support("mb = "), "Line 8: this is not valid TOML"),
        ("a.toml", b"%PDF-1.4", "a PDF"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_limits_are_refused_by_name(filename, content, complaint):
    (problem,) = problems(WAIFUR, filename, content)
    assert complaint in problem


def test_hidden_characters_are_stripped_from_toml():
    text = support().replace('name = "Buoy"', r'name = "Bu\u202e\u0000\ue000oy\nII"')
    assert read(WAIFUR, "a.toml", text.encode()).card_set.cards[0].name == "Buoy II"


def test_toml_may_be_copied_from_a_chat():
    text = f"```toml\n{support('mb = -1')}```\n".replace(" ", "\xa0")
    assert problems(WAIFUR, "a.toml", text) == ["Line 9 (Buoy), mb: must be at least 0, not -1."]


def test_a_set_is_named_by_its_file_unless_it_is_told_otherwise():
    assert template(WAIFUR, "Deep_Sea (1).CSV").card_set.name == "Deep Sea"
    content = f'name = "Own"\n{support()}'.encode()
    assert read(WAIFUR, "a.txt", content).card_set.name == "Own"
    assert read(WAIFUR, "a.toml", content, " Given ").card_set.name == "Given"


def test_a_set_replaces_its_namesake_and_takes_no_other_sets_ids(game):
    server = template(game).game
    assert [each.name for each in template(server, "CARDS.csv").game.pool.sets][1:] == ["CARDS"]
    clashes = problems(server, "more.csv", template_csv(game))
    assert all(each.startswith("Row ") and "already belongs to" in each for each in clashes)
    (problem,) = problems(game, "a.csv", template_csv(game), game.pool.sets[0].name.upper())
    assert "built-in set" in problem


def test_a_partner_that_no_set_has_is_named_beside_other_problems():
    text = (
        "name,type,pl,element,partner\n"
        "Ada,VT,8,Fier,\n"
        "Pup,Mascot,,Fire,Ada\n"
        "Kit,Mascot,,Fire,Nobody At All\n"
        "Oar,Ally,two,,\n"
    )
    assert problems(VCARD, "a.csv", text) == [
        (
            "Row 2 (Ada), column Element: no element is called 'fier'; did you mean 'fire'? "
            "If it is a new element, write “Fier (new)”."
        ),
        "Row 4 (Kit), column Partner: its partner 'Nobody At All' is no VT of any set here.",
        "Row 5 (Oar), column PL: write what an Ally adds to its VT as a number, such as +1.",
    ]
