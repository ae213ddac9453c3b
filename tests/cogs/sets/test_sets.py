from random import Random

import pytest

from bot.services.sets import changes as set_service
from bot.services.sets.checks import check
from tests.cogs.own_sets import (
    VCARD,
    WAIFUR,
    each_game,
    import_deck,
    magenta_in,
    own_cards,
    picture,
    replace,
    sheet,
    upload,
)
from tests.rules.sets.samples import sheet_of

ENFORCED = b"""
name = "Tools"
code = "TL"
[[boost]]
number = 1
name = "Harpoon"
snap = [{ draw = 2 }]
"""


@pytest.fixture
def board_pictures():
    """The real ones, as a server's own cards must draw."""


@pytest.fixture
def mona(hall):
    return hall.manager()


async def hurry(person, rng, *, idly):
    """One player presses on while the other lets them, which ends a match far sooner than chance does."""
    moves = [move for move in person.screen.moves if not move.startswith(("Apply", "Passive", "Discard"))]
    wanted = [move for move in moves if move in ("Accept", "Pass", "Skip", "End turn")] if idly else []
    wanted += [move for move in moves if "→" in move or "suggested" in move] + moves
    await (person.press(wanted[0]) if wanted else person.move_at_random(rng))


@each_game
async def test_a_spreadsheet_is_played_to_the_end_with_a_step_by_hand_across_a_restart(hall, game):
    await hall.restart(check_set=check)
    hall.deny(attach_files=True)
    kept = sheet_of(*({**row, game.sheet.heading("keep by hand"): "yes"} for row in game.sheet.examples))
    assert "Harbour is added" in (await upload(hall.manager(), game, kept)).text
    for person in (hall.alice, hall.bob):
        await import_deck(hall, person, game)
    await hall.alice.slash("play", opponent=hall.bob, deck="Homebrew")
    assert "played by hand" in hall.public[-1].text
    await hall.bob.press("Accept", hall.public[-1])
    await hall.bob.select(hall.bob.menu("your own decks"), ["Homebrew"])
    rng, stepped, restarted = Random(1), False, False

    async def move(_):
        nonlocal stepped, restarted
        for person in (hall.alice, hall.bob):
            if not (hall.alice.screen.has_decision or hall.bob.screen.has_decision):
                await person.open_hand()
        mover = hall.to_move()
        if "do this by hand" not in mover.screen.text:
            await (hurry(mover, rng, idly=mover is hall.bob) if restarted else mover.move_at_random(rng))
        elif not stepped:
            await mover.press("Draw")
            stepped = True
        else:
            if not restarted:
                await hall.restart()
                restarted = True
            await mover.press("Done")

    await hall.play_out(move=move)

    events = await hall.env.bot.store.histories.events(1)
    assert restarted
    assert any("by hand for" in event.public and "step 1" in event.public for event in events)
    assert "🏆" in hall.board.text


@each_game
async def test_the_template_that_the_bot_hands_out_is_accepted_as_a_workbook(hall, mona, game):
    workbook = hall.file_of(await mona.slash("sets template", game=game.key), ".xlsx")

    await upload(mona, game, workbook, "Harbour.xlsx")
    listing = await mona.press("See the cards")

    first = (await own_cards(hall, game))[0]
    assert first.name in listing.text
    assert f"Harbour · {first.id}" in (await hall.bob.slash("card", name=first.id)).text
    assert first.id in await hall.bob.suggestions("card", "name", first.name)


async def test_only_organisers_change_sets(hall, mona):
    await upload(mona, WAIFUR)
    await mona.slash("sets list")
    await mona.press("Open")
    hall.reveal_command("sets")

    assert "organisers" in (await upload(hall.bob, WAIFUR, filename="Other.csv")).text
    assert "organisers" in (await hall.bob.slash("sets limit", card="Harpoon", to=0)).text
    assert "organisers" in (await hall.bob.press_id("set_remove:1:1")).text
    assert "1 of 20" in (await mona.slash("sets list")).text


async def test_a_refused_upload_names_every_problem_and_changes_nothing(hall, mona):
    await upload(mona, WAIFUR)
    broken = sheet(WAIFUR).replace(b",weapon,", b",wepon,", 1).replace(b",15,", b",lots,")

    text = (await upload(mona, WAIFUR, broken)).text

    assert "2 problems in this PROJECT:WAIFUR set" in text
    assert "Nothing has been changed" in text
    assert "weapon" in text
    assert "lots" in text
    assert "HP 15" in (await hall.bob.slash("card", name="W902")).text


async def test_a_column_that_is_passed_over_is_named_in_full_size(hall, mona):
    rows = b"Name,Type,Ability / Effect,Rarity\nNap,Boost,Draw 1 card.,Rare"

    text = (await upload(mona, VCARD, rows)).text

    assert "1 fully enforced" in text
    assert "- Ignored the column 'Rarity'." in text.splitlines()


@each_game
async def test_the_rules_say_how_cards_are_added_played_by_hand_and_objected_to(hall, game):
    for question, answer in [
        ("is homebrew possible", "Organisers can add"),
        ("how does playing a card by hand work", "then press Done"),
        ("what happens when I object", "Object undoes"),
    ]:
        text = (await hall.bob.slash("rule", question=question, game=game.key)).text
        assert answer in text.splitlines()[1]


async def test_a_large_file_is_refused_by_its_size(hall, mona):
    text = (await upload(mona, VCARD, b"x" * (3 << 20))).text
    assert text == "That file is 3 MB, and a set may be 2 MB at most."


async def test_a_server_has_room_for_only_so_many_sets(hall, mona, monkeypatch):
    monkeypatch.setattr(set_service, "MOST_SETS", 1)
    await upload(mona, WAIFUR)
    assert "can keep 1 sets" in (await upload(mona, VCARD, ENFORCED, "tools.toml")).text
    assert "is replaced" in (await replace(mona, WAIFUR)).text


async def test_another_server_has_none_of_it_even_with_the_same_ids(hall, mona):
    await upload(mona, WAIFUR)
    await import_deck(hall, hall.alice, WAIFUR)
    alice, channel = hall.visit(hall.alice)
    theirs = hall.manager("Theo", alice.actor.guild)

    assert "No card is called" in (await alice.slash("card", channel, name="Boathook")).text
    await theirs.slash("sets list", channel)
    assert "replaced or removed" in (await theirs.press_id("set_remove:1:1")).text
    await upload(theirs, WAIFUR, None, "Harbour.csv", channel)
    listed = (await alice.slash("deck list", channel)).text
    shown = await alice.slash("deck show", channel, name="Homebrew")

    assert f"playable only on “{hall.guild.name}”" in listed
    assert "× Barnacle" in shown.text
    assert "Edit" not in shown.buttons
    assert "playable only there" in (await alice.slash("play", channel, deck="Homebrew")).text
    assert "playable only on" in (await hall.alice.slash_in_dm("deck list")).text
    assert "ready to play" in (await hall.alice.slash("deck show", name="Homebrew")).text


async def test_a_deck_says_which_cards_it_lost_and_the_old_version_brings_them_back(hall, mona):
    await upload(mona, WAIFUR)
    await import_deck(hall, hall.alice, WAIFUR)

    replaced = await replace(mona, WAIFUR, sheet(WAIFUR, without="Barnacle"))
    assert "Removed (1): Barnacle" in replaced.text
    old = hall.file_of(replaced, ".toml")
    assert "Barnacle is no longer in" in (await hall.alice.slash("deck show", name="Homebrew")).text
    assert "Barnacle is no longer in" in (await hall.alice.slash("play", deck="Homebrew")).text

    await replace(mona, WAIFUR, old, "anything.toml")
    assert "ready to play" in (await hall.alice.slash("deck show", name="Homebrew")).text
    assert await hall.env.bot.store.run("SELECT count(*) FROM card_sets") == [(1,)]


async def test_lost_cards_can_be_dropped_in_the_editor(hall, mona):
    await upload(mona, WAIFUR)
    deck = await import_deck(hall, hall.alice, WAIFUR)
    await replace(mona, WAIFUR, sheet(WAIFUR, without="Barnacle"))

    await hall.alice.slash("deck edit", name="Homebrew")
    text = (await hall.alice.press("Drop the lost cards")).text

    assert f"this has {53 - deck.cards.count('P906-Barnacle')}" in text


async def test_a_match_keeps_a_set_that_is_removed_under_it(hall, mona):
    await upload(mona, VCARD, ENFORCED, "tools.toml")
    await import_deck(hall, hall.alice, VCARD)
    await hall.alice.slash("play", opponent=hall.computer, deck="Homebrew")
    await mona.slash("sets list")
    for label in ("Open", "Remove the set", "Yes, remove it"):
        await mona.press(label)

    await hall.restart()

    assert (await hall.alice.open_hand()).has_decision
    assert "TL-001" in (await hall.env.bot.matches.get(1)).game.pool.cards
    assert "No card is called" in (await hall.bob.slash("card", name="TL-001")).text


async def test_cards_of_one_name_are_told_apart(hall, mona):
    await upload(mona, VCARD, ENFORCED, "tools.toml")

    choices = (await hall.bob.slash("card", name="Harpoon")).menus[0]["options"]
    review = await hall.bob.slash("deck import", file=("deck.txt", b"3 Harpoon\n2 Harpoon (Tools)"))

    assert [each["label"] for each in choices] == ["Harpoon (Rising Stars)", "Harpoon (Tools)"]
    assert "Is it Harpoon (Rising Stars) or Harpoon (Tools)?" in review.text
    assert "this has 5" in review.text


async def test_the_computer_declines_cards_played_by_hand(hall, mona):
    await upload(mona, WAIFUR)
    await import_deck(hall, hall.alice, WAIFUR)

    assert "computer cannot" in (await hall.alice.slash("play", opponent=hall.computer, deck="Homebrew")).text
    assert not (await hall.alice.slash("play", game="waifur", opponent=hall.computer)).menus
    await hall.alice.slash("play", deck="Homebrew")
    assert "Play the computer instead" not in hall.public[-1].buttons
    assert "computer cannot" in (await hall.alice.press_id("solo:2")).text


async def test_a_host_is_asked_before_facing_cards_played_by_hand(hall, mona):
    await upload(mona, WAIFUR)
    await import_deck(hall, hall.bob, WAIFUR)
    await hall.alice.slash("play", deck="Siege")
    await hall.bob.press("Take the seat", hall.public[-1])

    await hall.bob.select(hall.bob.menu("your own decks"), ["Homebrew"])

    assert "I have asked Alice to agree" in hall.bob.screen.text
    assert not hall.boards
    (asked,) = hall.mentions(hall.alice)
    assert "By accepting, you agree" in asked.text
    await hall.alice.press("Accept", asked)
    assert "Some cards are played by hand" in hall.board.text
    assert "was taken up" in hall.public[0].text


async def test_art_shows_on_the_card_until_it_is_taken_away(hall, mona):
    await upload(mona, WAIFUR)

    await mona.slash("sets art", picture=("Boathook.png", picture()))
    await hall.restart()

    assert magenta_in(hall, await hall.bob.slash("card", name="Boathook")) > 100
    assert magenta_in(hall, await mona.slash("sets art", card="Boathook")) == 0


async def test_art_is_refused_by_cause(hall, mona):
    await upload(mona, WAIFUR)
    for options, why in [
        ({"card": "Harpoon", "picture": ("a.png", picture())}, "not one of this server's own"),
        ({"card": "Boathook", "picture": ("a.png", picture((5000, 4000)))}, "pixels"),
        ({"card": "Boathook", "picture": ("a.png", b"https://example.com/a.png")}, "PNG"),
        ({"card": "Boathook", "picture": ("a.png", bytes(5 << 20))}, "4 MB at most"),
        ({"picture": ("Boat.png", picture())}, "No card is called “Boat”"),
    ]:
        assert why in (await mona.slash("sets art", **options)).text


async def test_a_ban_list_binds_matches_and_is_open_to_all(hall, mona):
    deck = VCARD.starters[0]
    card = VCARD.pool.cards[next(card for card in deck.cards if deck.cards.count(card) == 3)]
    await hall.alice.slash("play", opponent=hall.bob, deck=deck.name)

    await mona.slash("sets limit", card=card.id, to=1)

    assert f"{card.title}: limited to 1 copy" in (await hall.bob.slash("bans")).text
    assert "limited to 1 copy on this server" in (await hall.bob.slash("card", name=card.id)).text
    assert "and this has 3" in (await hall.carol.slash("play", deck=deck.name)).text
    picker = await hall.bob.press("Accept", hall.public[-1])
    assert deck.name not in picker.buttons
    refusal = (await hall.bob.press(next(iter(picker.buttons)))).text
    assert "Alice's deck no longer fits" in refusal
    assert card.name not in refusal
    assert "No card is banned" in (await mona.slash("sets limit", card=card.id, to=-1)).text


async def test_the_computer_finds_a_deck_when_every_starter_is_banned(hall, mona):
    banned = {deck.cards[-1] for deck in VCARD.starters}
    for card in banned:
        await mona.slash("sets limit", card=card, to=0)
    decks = (VCARD.random_deck(VCARD.pool, Random(seed)) for seed in range(99))
    listing = "\n".join(next(deck.cards for deck in decks if not banned & set(deck.cards)))
    await hall.alice.slash("deck import", file=("deck.txt", listing.encode()), name="Mine")

    await hall.alice.slash("play", opponent=hall.computer, deck="Mine")

    _, computers = await hall.env.bot.store.matches.decks(1)
    assert not banned & set(computers.cards)


async def test_a_sets_text_stays_text(hall, mona):
    rows = 'id,name,type,text\nX-1,@everyone **x**,Boost,"# Big [a](https://a.example) <@1>"\n'
    await upload(mona, VCARD, rows.encode(), "Odd.csv")

    raw = (await hall.bob.slash("card", name="X-1")).raw_text

    assert "@\u200beveryone \\*\\*x\\*\\*" in raw
    assert "\\# Big \\[a\\](https:\u200b//a.example) \\<@\u200b1\\>" in raw
