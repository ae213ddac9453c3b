"""From a sheet or a form to enforced cards, by what an organiser presses and sees."""

import pytest

from bot.services.sets.checks import check
from rules.sets import as_toml
from tests.cogs.own_sets import VCARD, WAIFUR, as_played_in, each_game, import_deck, own_cards, upload
from tests.rules.sets.samples import faces, sheet_of, spell, stored_unread

DRAW, TYPO, SONG = "draw two cards", "Darw 2 cards.", "Sing a song."


@pytest.fixture
def mona(hall):
    return hall.manager()


def spells(game, **texts):
    return sheet_of(*(spell(game, name, text) for name, text in texts.items()))


async def by_hand(hall, game):
    return sorted(card.name for card in await own_cards(hall, game) if card.by_hand)


async def press_for(person, label, name):
    """The button of that label under the card of that name."""
    (found,) = (
        each["custom_id"]
        for each in person.screen.all_buttons
        if each["label"] == label and f"{name}:" in f"{each['custom_id']}:"
    )
    return await person.press_id(found)


@each_game
async def test_an_upload_shows_the_unread_first_and_one_press_takes_the_offered_wording(hall, mona, game):
    text = (await upload(mona, game, spells(game, Nap=DRAW, Oops=TYPO, Zing=SONG))).text

    assert "3 cards: 1 fully enforced, 2 played by hand" in text
    assert "unofficial" in text
    assert text.index("Oops") < text.index("Zing") < text.index("Nap")
    assert "I do not know “Darw”" in text
    assert f"> {DRAW}\n\nI play it as: " in text

    await hall.restart()
    text = (await mona.press("Use that wording")).text

    assert "Reworded Oops" in text
    assert "✅ Oops" in text
    assert await by_hand(hall, game) == ["Zing"]
    await mona.press("Undo")
    assert await by_hand(hall, game) == ["Oops", "Zing"]


@each_game
async def test_a_card_is_mended_in_a_form_kept_by_hand_and_read_again(hall, mona, game):
    await hall.restart(check_set=check)
    await upload(mona, game, spells(game, Zing=SONG))

    await mona.press("Edit")
    assert mona.form["text"] == SONG
    await mona.fill(text=DRAW)
    assert await by_hand(hall, game) == []

    assert "kept by hand" in (await mona.press("Keep by hand")).text
    assert await by_hand(hall, game) == ["Zing"]
    await mona.press("Read it")
    assert await by_hand(hall, game) == []


async def test_a_wording_that_has_changed_since_it_was_shown_is_not_taken(hall, mona):
    shown = await upload(mona, VCARD, spells(VCARD, Oops=TYPO))
    accept = shown.buttons["Use that wording"]
    await mona.press("Edit")
    await mona.fill(text="Darw 3 cards.")

    assert "changed" in (await mona.press_id(accept)).text
    assert await by_hand(hall, VCARD) == ["Oops"]


@pytest.mark.parametrize(
    ("game", "kind", "stats", "text"),
    [
        (VCARD, "Mascot", "Element: Fire", f"Snap: {DRAW}"),
        (WAIFUR, "Weapon", "PP: 2", f"When this program hits, {DRAW}"),
    ],
)
async def test_a_first_card_makes_a_set_and_a_refused_form_keeps_what_was_typed(
    hall, mona, game, kind, stats, text
):
    await mona.slash("sets card", game=game.key)
    await mona.press(kind)
    assert stats.split()[0] in mona.form["stats"]

    assert "Tuk is not saved yet" in (await mona.fill(name="Tuk", text=text, set="Pocket")).text
    await mona.press("Fix it")
    assert (mona.form["name"], mona.form["text"], mona.form["set"]) == ("Tuk", text, "Pocket")
    assert "Pocket has 1 card: 1 fully enforced" in (await mona.fill(stats=stats)).text

    seen = (await hall.bob.slash("card", name="Tuk")).text
    (card,) = await own_cards(hall, game)
    assert text in seen
    assert card.text.splitlines()[-1] in seen
    assert "I play it as (unofficial)" in seen


@each_game
async def test_a_keyword_is_defined_in_a_form_and_found_by_name(hall, mona, game):
    await upload(mona, game, spells(game, Nap="Study."))
    await mona.press("Add a card")
    await mona.press("Keyword")

    assert "That changed 1 other card too" in (await mona.fill(name="Study", text=DRAW)).text
    assert await by_hand(hall, game) == []

    (value,) = await mona.suggestions("sets card", "card", "stu", game=game.key)
    await mona.slash("sets card", game=game.key, card=value)
    await mona.press("Remove it")
    assert await by_hand(hall, game) == ["Nap"]
    assert "leave the card option out" in (await mona.slash("sets card", game=game.key, card="Study")).text


@each_game
async def test_a_deck_keeps_a_card_whose_name_id_and_text_all_change(hall, mona, game):
    await upload(mona, game, spells(game, Nap=SONG))
    deck = await import_deck(hall, hall.alice, game)
    (old,) = await own_cards(hall, game)

    await mona.press("Edit")
    await mona.fill(name="Quite Another", stats="ID: Z-9", text=DRAW)

    (saved,) = await hall.env.bot.decks.own(hall.alice.id)
    assert saved.deck.cards.count("Z-9") == deck.cards.count(old.id) > 0


@each_game
async def test_an_old_set_is_enforced_only_once_the_result_is_seen_and_its_match_goes_on(hall, mona, game):
    old = stored_unread(game, spells(game, Nap=DRAW, Zing=SONG))
    await upload(mona, game, as_toml(game, old).encode(), "Own.toml")
    for person in (hall.alice, hall.bob):
        await import_deck(hall, person, game)
    await hall.alice.slash("play", opponent=hall.bob, deck="Homebrew")
    await hall.bob.press("Accept", hall.public[-1])
    await hall.bob.select(hall.bob.menu("your own decks"), ["Homebrew"])

    text = (await mona.press("Enforce what can be read")).text
    assert "1 fully enforced and 1 still by hand" in text
    assert f"> {DRAW}\n\nI play it as: " in text
    assert await by_hand(hall, game) == ["Nap", "Zing"]

    await hall.restart()
    assert "Enforce what can be read" not in (await mona.press("Enforce them")).buttons
    assert await by_hand(hall, game) == ["Zing"]
    await hall.restart()
    assert (await hall.env.bot.matches.get(1)).record.sets[-1] == old.digest
    await hall.play_out(until=lambda match: match.record.events > 40)


@each_game
async def test_the_download_uploads_as_the_same_set(hall, mona, game):
    await upload(mona, game, None, "Mona's Set!.csv")
    before = (await as_played_in(hall, game)).pool.sets[-1]

    workbook = hall.file_of(await mona.press("Download"), "monas-set.xlsx")

    assert "No card is different" in (await upload(mona, game, workbook, "monas-set.xlsx")).text
    await mona.press("Replace it")
    assert faces((await as_played_in(hall, game)).pool.sets[-1]) == faces(before)


@each_game
async def test_one_press_starts_a_match_against_the_computer_with_the_cards_that_were_read(hall, mona, game):
    await upload(
        mona, game, spells(game, Nap=DRAW, Doze=DRAW, Zing=SONG, **{f"Yawn {n}": DRAW for n in range(70)})
    )
    await mona.slash("sets limit", card="Doze", to=0, game=game.key)
    await mona.slash("sets card", game=game.key, card="Nap")

    await mona.press("Play a test match")

    match = await hall.play_out()
    own = {card.id: card.name for card in await own_cards(hall, game)}
    assert {own[card] for card in (await hall.env.bot.store.matches.decks(1))[0].cards if card in own} & {
        "Nap",
        "Doze",
        "Zing",
    } == {"Nap"}
    assert not match.record.terms.by_hand


async def test_every_card_of_a_large_set_is_reached_though_its_texts_are_long(hall, mona):
    texts = {f"Song {number:02}": f"{'*_* ' * (140 if number % 7 else 1)}{number}." for number in range(30)}
    seen = (await upload(mona, VCARD, spells(VCARD, **texts))).text
    while label := next((each for each in mona.screen.buttons if each.startswith("Next")), None):
        seen += (await mona.press(label)).text

    assert [seen.count(f"✋ {name}") for name in texts] == [1] * 30
    await mona.select(mona.menu("Jump"), ["9. Song 08"])
    assert texts["Song 08"] in (await press_for(mona, "Show it all", "Song-08")).text


async def test_only_organisers_review_and_edit(hall, mona):
    shown = await upload(mona, VCARD, spells(VCARD, Oops=TYPO))
    hall.reveal_command("sets")
    await hall.bob.slash("cards")

    for custom_id in shown.buttons.values():
        if custom_id.startswith("set"):
            assert "organisers" in (await hall.bob.press_id(custom_id)).text
    assert "organisers" in (await hall.bob.slash("sets card", game="vcard")).text
    assert await by_hand(hall, VCARD) == ["Oops"]


@each_game
async def test_a_set_can_begin_with_a_keyword(hall, mona, game):
    await mona.slash("sets card", game=game.key)
    await mona.press("Keyword")
    await mona.fill(name="Study", text=DRAW)
    await mona.press("Edit")
    await mona.fill()

    assert "No cards yet" in (await mona.press("Open the set")).text
    await mona.press("Add a card")
    await mona.press(spell(game, "", "")["type"])
    assert "Homebrew has 1 card: 1 fully enforced" in (await mona.fill(name="Nap", text="Study.")).text
