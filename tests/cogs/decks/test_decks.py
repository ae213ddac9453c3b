import io
import re
from collections import Counter

import pytest
from openpyxl import Workbook

from rules.games import GAMES

VCARD = GAMES["vcard"]


def typed(game, starter=0):
    return "\n".join(
        f"{n}x {game.pool.cards[card].title}" for card, n in Counter(game.starters[starter].cards).items()
    )


async def paste(person, text, name="Mine"):
    await person.slash("deck import")
    return await person.fill(list=text, name=name)


async def cards_of(hall, person, name):
    return sorted((await hall.env.bot.decks.named(person.id, name)).deck.cards)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_pasted_list_finds_its_game_and_exports_to_a_file_that_imports_the_same(hall, game):
    saved = await paste(hall.alice, typed(game))
    assert f"{game.name} · {len(game.starters[0].cards)} cards · ready to play" in saved.text
    assert "×" in saved.alt_texts[0]

    exported = hall.file_of(await hall.alice.press("Export"))
    await hall.bob.slash("deck import", file=("deck.txt", exported))

    assert await cards_of(hall, hall.bob, "Mine") == sorted(game.starters[0].cards)


async def test_a_match_is_played_with_ones_own_deck_and_keeps_the_list_that_it_began_with(hall):
    await paste(hall.alice, typed(VCARD, 1))
    await paste(hall.bob, typed(VCARD, 2), "Theirs")
    await hall.alice.slash("play", opponent=hall.bob, deck="mine")
    await hall.alice.slash("deck delete", name="Mine")
    await hall.alice.press("Yes, delete it")
    await hall.bob.press("Accept", hall.public[0])
    await hall.bob.select(hall.bob.menu("your own"), ["Theirs"])

    decks = await hall.env.bot.store.matches.decks(1)
    assert [sorted(deck.cards) for deck in decks] == [sorted(VCARD.starters[n].cards) for n in (1, 2)]


async def test_a_bad_import_reports_every_line_changes_nothing_and_can_be_mended(hall):
    await paste(hall.alice, typed(VCARD))
    bad = "3 Shylily\n2 Doubel Down\n4 Reaper"

    report = await paste(hall.alice, bad)

    assert all(
        words in report.text for words in ("Line 1", "PL9", "Line 2", "Double Down", "Line 3", "at most 3")
    )
    assert list(report.buttons) == ["Mend the list"]
    assert await cards_of(hall, hall.alice, "Mine") == sorted(VCARD.starters[0].cards)
    await hall.restart()
    await hall.alice.press("Mend the list")
    assert hall.alice.form == {"list": bad, "name": "Mine"}

    await hall.alice.fill(list=typed(VCARD, 1))
    await hall.alice.press("Replace it")
    assert await cards_of(hall, hall.alice, "Mine") == sorted(VCARD.starters[1].cards)


async def test_a_mended_list_is_not_held_to_the_game_that_was_guessed(hall):
    assert "in this VCard list" in (await paste(hall.alice, "3 Shylily")).text
    await hall.alice.press("Mend the list")

    assert "PROJECT:WAIFUR · 53 cards" in (await hall.alice.fill(list=typed(GAMES["waifur"]))).text


async def test_the_list_sets_ones_own_decks_apart_from_the_starters(hall):
    assert "None yet" in (await hall.alice.slash("deck list")).text
    await paste(hall.alice, typed(VCARD))

    own, starters = (await hall.alice.slash("deck list")).text.split("Starter decks")

    assert ("Mine" in own, "Wildfire" in starters) == (True, True)


async def test_an_incomplete_list_is_kept_as_a_draft_beside_the_good_deck_and_cannot_be_played(hall):
    await paste(hall.alice, typed(VCARD))
    report = await paste(hall.alice, "3 Shylily PL8")
    keep = report.buttons["Keep it as a draft"]

    assert "Mine 2\n-# VCard · 3 cards · draft" in (await hall.alice.press("Keep it as a draft")).text
    assert "import is no longer open" in (await hall.alice.press_id(keep)).text
    assert "is a draft. A deck has exactly 50" in (await hall.alice.slash("play", deck="Mine 2")).text
    assert "is a VCard deck" in (await hall.alice.slash("play", game="waifur", deck="Mine")).text


async def test_a_long_error_list_is_paged_whole(hall):
    listing = "\n".join(f"2 Unheard Of {number}" for number in range(1, 61))
    text = (await hall.alice.slash("deck import", file=("deck.txt", listing.encode()), game="vcard")).text
    while following := next((label for label in hall.alice.screen.buttons if "Next" in label), None):
        text += (await hall.alice.press(following)).text

    assert all(f"Line {number}:" in text for number in range(1, 61))


@pytest.mark.parametrize(
    ("content", "why"),
    [(b"x" * 70_000, "69 KB, and a deck list may be 64 KB"), (b" \n", "empty")],
    ids=["big", "empty"],
)
async def test_a_file_that_cannot_be_a_list_is_refused_by_name(hall, content, why):
    assert why in (await hall.alice.slash("deck import", file=("deck.txt", content))).text


async def test_decks_are_private_until_shown_and_follow_their_owner(hall):
    await paste(hall.alice, typed(VCARD), "Secret ``` plan")
    assert "Secret" not in (await hall.bob.slash("deck list")).text
    assert "no longer have that deck" in (await hall.bob.press_id("deck_show:#1")).text
    assert await hall.bob.suggestions("deck show", "name", "secret") == []

    visitor, elsewhere = hall.visit(hall.alice)
    await hall.settle()
    assert "Secret" in (await visitor.slash("deck list", elsewhere)).text

    await hall.alice.press("Show the channel")
    (shared,) = hall.public
    await hall.bob.slash("deck import", file=("deck.txt", hall.file_of(shared)), name="Copy")
    assert await cards_of(hall, hall.bob, "Copy") == sorted(VCARD.starters[0].cards)


async def test_where_files_are_not_allowed_a_deck_is_shared_once_as_text(hall):
    hall.deny(attach_files=True)
    await hall.settle()
    await paste(hall.alice, typed(VCARD), "Secret ``` plan")

    await hall.alice.press("Show the channel")

    (shared,) = hall.public
    assert shared.raw_text.count("```") == 2
    assert shared.text.count(VCARD.pool.cards[VCARD.starters[0].cards[0]].title) == 1
    await paste(hall.bob, "```" + shared.raw_text.split("```")[1] + "```", "Copy")
    assert await cards_of(hall, hall.bob, "Copy") == sorted(VCARD.starters[0].cards)


async def test_a_deck_is_renamed_but_never_over_another(hall):
    await paste(hall.alice, typed(VCARD))
    await hall.alice.press("Rename")
    assert "### Tide pool" in (await hall.alice.fill(name="  Tide   pool ")).text

    assert (
        "already a deck called “wildfire”"
        in (await hall.alice.slash("deck rename", name="tide pool", to="wildfire")).text
    )
    assert "is a starter deck" in (await hall.alice.slash("deck delete", name="Wildfire")).text


async def test_the_editor_starts_from_a_starter_and_shows_what_is_illegal(hall):
    alice = hall.alice
    assert "Wildfire\n-# VCard · 50 cards · starter" in (await alice.slash("deck edit", name="Wildfire")).text

    await alice.select(alice.menu("Browsing Fire"), ["Supports"])
    illegal = await alice.select(alice.menu("Add 1"), ["Reaper", "Fire Guardian (has 3)"])
    assert "this has 52" in illegal.text
    assert "at most 3 copies of Fire Guardian" in illegal.text

    await alice.press("2 at a time")
    assert "ready to play" in (await alice.select(alice.menu("Remove 2"), ["Fire Guardian (has 4)"])).text
    assert "My Wildfire" in await alice.suggestions("play", "deck", "my")


async def test_a_menu_that_has_been_used_comes_back_as_a_new_one_without_its_ticks(hall):
    await hall.alice.slash("deck new", game="vcard")
    used = hall.alice.menu("Add 1")

    await hall.alice.select(used, [used["options"][0]["label"]])

    assert hall.alice.menu("Add 1")["id"] != used["id"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_the_editor_starts_from_nothing_and_holds_the_largest_draft(hall, game):
    alice = hall.alice
    assert "0 cards · draft" in (await alice.slash("deck new", game=game.key)).text

    for family in alice.menu("Browsing")["options"]:
        await alice.select(alice.menu("Browsing"), [family["label"]])
        await alice.select(
            alice.menu("Add 1"), [option["label"] for option in alice.menu("Add 1")["options"]]
        )

    held = await cards_of(hall, alice, f"My {game.name} deck")
    assert len(held) > 60
    assert sum(len(menu["options"]) for menu in alice.screen.menus if "Remove" in menu["placeholder"]) == len(
        held
    )


async def test_a_workbook_is_imported(hall):
    book, file = Workbook(), io.BytesIO()
    for card, count in Counter(VCARD.starters[0].cards).items():
        book.active.append([count, VCARD.pool.cards[card].title])
    book.save(file)

    await hall.alice.slash("deck import", file=("deck.xlsx", file.getvalue()), name="Sheet")

    assert await cards_of(hall, hall.alice, "Sheet") == sorted(VCARD.starters[0].cards)


async def own_names(hall, person):
    return [each.deck.name for each in await hall.env.bot.decks.own(person.id)]


async def test_opening_the_editor_saves_no_copy_until_a_card_changes(hall):
    alice = hall.alice
    for _ in range(2):
        await alice.slash("deck edit", name="Wildfire")
        await alice.press("2 at a time")
        await alice.select(alice.menu("Browsing"), ["Supports"])
        await alice.press("Done")
        await alice.press("Edit a copy")
    assert await own_names(hall, alice) == []

    for _ in range(2):
        await alice.select(alice.menu("Remove 1"), [alice.menu("Remove 1")["options"][-1]["label"]])

    assert "My Wildfire\n-# VCard · 48 cards" in alice.screen.text
    assert await own_names(hall, alice) == ["My Wildfire"]


async def test_a_new_deck_that_was_left_empty_is_used_again(hall):
    for _ in range(2):
        await hall.alice.slash("deck new", game="vcard")
    await hall.alice.select(hall.alice.menu("Add 1"), ["Monarch PL8"])
    await hall.alice.slash("deck new", game="vcard")

    assert sorted(await own_names(hall, hall.alice)) == ["My VCard deck", "My VCard deck 2"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_the_editor_lists_every_card_in_text_under_menus_that_fit_a_phone(hall, game):
    alice, starter = hall.alice, game.starters[0]
    screen = await alice.slash("deck edit", name=starter.name)

    assert sum(map(int, re.findall(r"(\d+)× ", screen.text))) == len(starter.cards)
    assert all(game.pool.cards[card].name in screen.text for card in starter.cards)
    for family in alice.menu("Browsing")["options"]:
        labels = [
            menu["placeholder"]
            for menu in (await alice.select(alice.menu("Browsing"), [family["label"]])).menus
        ]
        assert max(map(len, labels)) <= 24
        assert len(set(labels)) == len(labels)
        assert "…" not in "".join(labels)


@pytest.mark.parametrize(
    ("listing", "warning"),
    [
        ("2 FeFe PL9\n1 FeFe PL10", "FeFe PL9 and FeFe PL10 cannot be played: the deck has no FeFe PL8 to"),
        ("2 FeFe PL8\n1 FeFe PL10", "FeFe PL10 cannot be played: the deck has no FeFe PL9 to"),
        ("2 Yuzu PL8\n1 FeFe PL10", "the deck has no FeFe PL8 or PL9 to"),
        ("2 FeFe PL8\n1 FeFe PL9", ""),
        ("1 Vesper LV1\n1 Vesper LV3", "Vesper LV3 cannot be played: the deck has no LEVEL2 waifur"),
        ("1 Vesper LV1\n1 Quill LV2\n1 Vesper LV3", ""),
    ],
)
async def test_a_card_with_nothing_to_evolve_from_is_warned_of(hall, listing, warning):
    await paste(hall.alice, listing)

    for screen in (await hall.alice.press("Keep it as a draft"), await hall.alice.press("Edit")):
        assert warning in screen.text
        assert ("💡" in screen.text) == bool(warning)


async def test_a_warning_does_not_stop_a_deck_from_being_played(hall):
    saved = await paste(hall.alice, typed(VCARD, 4).replace("FeFe PL8", "Akumi PL8"))

    assert "ready to play" in saved.text
    assert "no FeFe PL8" in saved.text


async def test_the_cards_of_a_third_element_are_named(hall):
    report = await paste(hall.alice, typed(VCARD, 4) + "\n3 Shylily PL8\n1 Meat PL8\n1 Tob PL8")

    assert re.search(
        r"this has Fire \(\d+ cards\), Water \(Shylily PL8\) and Grass \(Meat PL8 and Tob PL8\)", report.text
    )
