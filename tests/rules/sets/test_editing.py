"""Adding, changing and removing one row of a stored set."""

import json

import pytest

from rules.sets import BadSetError, as_xlsx, edited, edited_cells, edited_in_form, read, template_csv
from rules.sets.card_form import CardForm, form_of
from rules.sets.editing import NEW
from rules.sets.rows import Rows
from tests.rules.sets.samples import VCARD, WAIFUR, by_name, faces, sheet_of, spell, stored_unread

DRAW = "Draw 2 cards."


def template(game):
    return read(game, "Own.csv", template_csv(game).encode())


def opened(parsed, key):
    return form_of(parsed.game.sheet, Rows(parsed.game, parsed.card_set).cells(key))


def saved(parsed, key, **boxes):
    return edited_in_form(parsed.game, parsed.card_set.name, key, opened(parsed, key)._replace(**boxes))


def added(parsed, *boxes, **more):
    return edited_in_form(parsed.game, parsed.card_set.name, NEW, CardForm(*boxes, **more))


def refusal(edit, *arguments, **options):
    with pytest.raises(BadSetError) as refused:
        edit(*arguments, **options)
    return " ".join(refused.value.problems)


def test_saving_any_form_as_it_opens_changes_nothing(game):
    first = template(game)
    for key in Rows(game, first.card_set).places:
        again = saved(first, key)
        assert (faces(again.card_set), again.changed[0]) == (faces(first.card_set), key)


def test_a_card_written_in_toml_keeps_its_steps_when_its_stats_change(game):
    data = json.loads(game.pool.sets[0].source) | {"name": "Own"}
    own = game.compile_set(data)
    server = type(template(game))(game.with_sets([own]), own, ())
    for card in [each for each in own.cards if each.ability_keys][::25]:
        stats = opened(server, card.id).stats
        again = saved(
            server,
            card.id,
            stats=f"{stats}\nCharacter: Ada" if game is WAIFUR and "Character" not in stats else stats,
        )
        assert faces(again.card_set) == faces(own)
        assert again.game.pool.cards[card.id].printed == ""


def test_the_other_cards_of_an_old_set_stay_unread(game):
    old = stored_unread(
        game, sheet_of(spell(game, "Nap", DRAW, id="X-1"), spell(game, "Doze", DRAW, id="X-2"))
    )

    new = edited_cells(game.with_sets([old]), old.name, "X-1", {game.sheet.heading("text"): "Draw 1 card."})

    assert [card.by_hand for card in new.card_set.cards] == [False, True]


def test_a_card_that_only_an_older_release_took_does_not_keep_the_others_from_being_edited():
    mascot = {"name": "Tuk", "element": "fire", "passive": {"on": "move", "do": [{"by_hand": "Sing."}]}}
    old = VCARD.open_set(json.dumps({"name": "Own", "mascot": [mascot]}))

    new = edited_in_form(VCARD.with_sets([old]), "Own", NEW, CardForm("Nap", "Boost", text=DRAW))

    assert faces(new.card_set)[1:] == faces(old)


def test_a_new_element_that_looks_like_a_typo_can_be_insisted_on():
    form = CardForm("Tuk", "Mascot", "Element: Glass")
    assert "did you mean 'grass'? If it is a new element, write “Glass (new)”." in refusal(
        edited_in_form, VCARD, "Own", NEW, form
    )

    card_set = edited_in_form(VCARD, "Own", NEW, form._replace(stats="Element: Glass (new)")).card_set

    assert faces(read(VCARD, "Own.xlsx", as_xlsx(VCARD, card_set)).card_set) == faces(card_set)


def test_what_the_old_text_gave_goes_with_it():
    first = read(
        VCARD, "Own.csv", sheet_of({"id": "X-1", "name": "Hat", "type": "Ally", "text": "Its VT has +2 PL."})
    )

    again = saved(first, "X-1", text="Snap: Draw 1 card.")

    assert [each.card_set.cards[0].host_pl for each in (first, again)] == [2, 0]


def test_a_line_is_built_a_level_at_a_time_and_renamed_with_its_mascot():
    parsed = edited_in_form(
        VCARD, "Own", NEW, CardForm("Ada", "VT", "PL: 8\nElement: Glass (new)\nStrong against: Fire, Water")
    )
    parsed = added(parsed, "Tuk", "Mascot", "element glass, partner Ada")
    parsed = added(parsed, "Ada", "VT", "PL9", text="Snap: Draw 1 card.")
    parsed = added(parsed, "Ada Prime", "VT", "PL: 10\nEvolves from: Ada")
    parsed = saved(parsed, "OWN-Ada", name="Eve")

    cards = parsed.game.pool.cards
    assert {card.title: card.line for card in parsed.card_set.cards} == dict.fromkeys(
        ["Eve PL8", "Eve PL9", "Ada Prime PL10", "Tuk"], "OWN-Ada"
    )
    assert cards["OWN-Ada-PL9"].text.endswith("Snap — Draw 1 card.")
    assert cards["OWN-Ada-PL10"].strong_against == ("fire", "water")
    assert len(edited(parsed.game, "Own", "OWN-Ada-PL10", None).card_set.cards) == 3
    assert "no PL9" in refusal(edited, parsed.game, "Own", "OWN-Ada-PL9", None)


def test_cards_are_read_again_when_a_word_that_they_use_changes(game):
    first = read(game, "Own.csv", sheet_of(spell(game, "Nap", "Study.", id="X-1"), spell(game, "Doze", DRAW)))
    defined = added(first, "Study", "Keyword", text=DRAW)
    unread = saved(defined, "keyword.Study", text="Sing a song.")
    removed = edited(defined.game, "Own", "keyword.Study", None)

    assert [by_name(each)["Nap"].by_hand for each in (first, defined, unread, removed)] == [
        True,
        False,
        True,
        True,
    ]
    assert defined.changed == ("keyword.Study", "X-1")


def test_a_look_up_card_becomes_playable_when_its_type_is_defined(game):
    meaning, stats = {
        VCARD: (
            "It stays in play on your side. Nothing replaces it. It counts as a Support.",
            {"timing": "Snap"},
        ),
        WAIFUR: (
            "It counts as a support, and installs on an ally waifur. Nothing replaces it.",
            {"pp": "3", "timing": "on download"},
        ),
    }[game]
    first = read(
        game, "Own.csv", sheet_of({"id": "X-1", "name": "Urn", "type": "Relic", "text": DRAW, **stats})
    )

    defined = added(first, "Relic", "Card type", text=f"{meaning} A deck may hold 2 copies.")
    kept = edited_cells(defined.game, "Own", "X-1", {game.sheet.heading("keep by hand"): "yes"})

    assert [
        (each.card_set.cards[0].look_up_only, each.card_set.cards[0].by_hand)
        for each in (first, defined, kept)
    ] == [
        (True, False),
        (False, False),
        (False, True),
    ]


@pytest.mark.parametrize(
    "stats",
    [
        "Level: 2\nCost: 3\nExtra cost: 1 blade, 2 scope\nMB: \nPP: 4\nCRIT: 1",
        "lv2; 3 cost; extra cost 1 blade, 2 scope; PP=4; crit\u00a01",
        "LEVEL 2, cost 3, Extra Cost: 1 blade, 2 scope, pp 4, 1 CRIT,",
    ],
)
def test_stats_are_understood_as_they_are_typed(stats):
    (card,) = edited_in_form(WAIFUR, "Own", NEW, CardForm("Axe", "Weapon", stats)).card_set.cards
    assert card.type_line == "LEVEL2 weapon, COST 3 +1 Blade +2 Scope · MB 0 · PP 4 · CRIT 1 · PWR 0"


@pytest.mark.parametrize(
    ("stats", "complaint"),
    [
        ("PP: 1\nCots: 2", "did you mean 'Cost'?"),
        ("PP: 1\nFlavour: mint", "begin each line with Level, Cost"),
        ("PP: lots", "PP: 'lots' is not a whole number"),
        ("PP: 1\nPP: 2", "given twice"),
        ("", "needs PP"),
        ("PP: 1\nID: DW001-Vesper", "already belongs to Vesper"),
    ],
)
def test_a_form_that_is_refused_says_why(stats, complaint):
    assert complaint in refusal(edited_in_form, WAIFUR, "Own", NEW, CardForm("Axe", "Weapon", stats))


def test_a_built_in_set_cannot_be_edited(game):
    built_in, form = game.pool.sets[0], CardForm("Nap", spell(game, "", "")["type"], text=DRAW)
    assert "built-in set" in refusal(edited_in_form, game, built_in.name.upper(), NEW, form)
    assert "removed" in refusal(edited, game, built_in.name, built_in.cards[0].id, None)
