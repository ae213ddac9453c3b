"""Whatever names a card follows it when its set is replaced, removed or brought back."""

import asyncio
import time

import pytest

from bot.errors import UserError
from tests.cogs.leagues import Event
from tests.cogs.own_sets import (
    VCARD,
    as_played_in,
    each_game,
    import_deck,
    magenta_in,
    own_cards,
    picture,
    replace,
    sheet,
    upload,
)

NAP, JOG, HOP = "Nap,Boost,Draw 1 card.", "Jog,Boost,Gain 2 Coins.", "Hop,Boost,Discard a card."


@pytest.fixture
def mona(hall):
    return hall.manager()


def numbered(*rows):
    return "\n".join(["ID,Name,Type,Text", *(f"{at},{row}" for at, row in enumerate(rows, 1))]).encode()


async def add(mona, *rows):
    return await upload(mona, VCARD, numbered(*rows), "Book1.csv")


async def change(mona, *rows):
    return await replace(mona, VCARD, numbered(*rows), "Book1.csv")


async def remove(mona):
    await mona.slash("sets list")
    for label in ("Open", "Remove the set", "Yes, remove it"):
        await mona.press(label)


async def mark(hall, mona, name):
    """Returns Alice's deck."""
    deck = await import_deck(hall, hall.alice, VCARD)
    await mona.slash("sets art", card=name, picture=("a.png", picture()))
    await mona.slash("sets limit", card=name, to=2)
    await mona.slash("staff ruling", card=name)
    await mona.fill(text="Once a turn.")
    return deck


async def marks_on(hall, name):
    """Its art, its limit and its ruling."""
    seen = await hall.bob.slash("card", name=name)
    return [magenta_in(hall, seen) > 100, "limited to 2" in seen.text, "Once a turn." in seen.text]


def own_names(game, deck):
    own = set(deck.cards) - VCARD.pool.cards.keys()
    return {game.pool.cards[card].name if card in game.pool.cards else card for card in own}


async def alices_cards(hall):
    (saved,) = await hall.env.bot.decks.own(hall.alice.id)
    return own_names(await as_played_in(hall, VCARD), saved.deck)


async def test_a_replacement_says_what_it_would_do_and_waits_even_across_a_restart(hall, mona):
    await add(mona, NAP, JOG, "Dip,Boost,Flip a coin.")

    asked = await add(mona, HOP, "Doze,Boost,Draw 1 card.", "Jog,Boost,Gain 3 Coins.")

    for line in ("Removed (1): Dip", "Renamed (1): Nap → Doze", "Changed (1): Jog", "Added (1): Hop"):
        assert line in asked.text.splitlines()
    assert [card.name for card in await own_cards(hall, VCARD)] == ["Nap", "Jog", "Dip"]
    await hall.restart()
    assert "Book1 is replaced" in (await mona.press("Replace it")).text
    assert "already done" in (await mona.press_id("set_replace:1")).text


async def test_a_proposal_can_be_cancelled_and_lapses_if_the_set_changes(hall, mona):
    await add(mona, NAP)
    await add(mona, JOG)
    await mona.press("Cancel")
    stale = (await add(mona, JOG)).buttons["Replace it"]
    await change(mona, NAP, HOP)

    assert "changed again" in (await mona.press_id(stale)).text
    await hall.bob.slash("bans")
    assert "organisers" in (await hall.bob.press_id(stale)).text
    assert [card.name for card in await own_cards(hall, VCARD)] == ["Nap", "Hop"]


async def test_all_that_names_a_card_follows_it_through_shifts_absence_and_renaming(hall, mona):
    await add(mona, NAP, JOG)
    await mark(hall, mona, "Nap")

    await change(mona, HOP, JOG, NAP)
    assert (await marks_on(hall, "Nap"), await marks_on(hall, "Hop")) == ([True] * 3, [False] * 3)
    assert await alices_cards(hall) == {"Nap", "Jog"}

    await change(mona, JOG, "Dip,Boost,Flip a coin.", HOP)
    assert await marks_on(hall, "Hop") == await marks_on(hall, "Dip") == [False] * 3
    assert "Nap is no longer in" in (await hall.alice.slash("deck show", name="Homebrew")).text

    await remove(mona)
    await add(mona, HOP, NAP, JOG)
    await change(mona, "Doze,Boost,Draw 1 card.", JOG)
    assert await marks_on(hall, "Doze") == [True] * 3
    assert await alices_cards(hall) == {"Doze", "Jog"}


@pytest.mark.parametrize("removing", [False, True])
async def test_undo_brings_back_the_set_with_its_art(hall, mona, removing):
    await add(mona, NAP, JOG)
    await mark(hall, mona, "Nap")
    await (remove(mona) if removing else change(mona, HOP))
    await hall.restart()

    assert "Book1 is restored" in (await mona.press("Undo")).text

    assert await marks_on(hall, "Nap") == [True] * 3
    assert await alices_cards(hall) == {"Nap", "Jog"}


@each_game
async def test_both_sets_can_be_kept_though_their_ids_are_the_same(hall, mona, game):
    await upload(mona, game)
    first = await own_cards(hall, game)
    await upload(mona, game, sheet(game))

    assert "Harbour 2 is added" in (await mona.press("Keep both")).text

    second = await own_cards(hall, game)
    assert sorted(card.name for card in second) == sorted(card.name for card in first)
    assert len((await as_played_in(hall, game)).pool.cards) == len(game.pool.cards) + 2 * len(first)


@pytest.mark.parametrize("on_record", [True, False])
async def test_a_challenge_a_match_and_its_rematch_keep_their_cards_and_art(hall, mona, on_record):
    await add(mona, NAP, JOG)
    await import_deck(hall, hall.alice, VCARD)
    await mona.slash("sets art", card="Nap", picture=("a.png", picture()))
    await hall.alice.slash("play", opponent=hall.bob, deck="Homebrew")
    await change(mona, HOP, NAP, JOG)
    await hall.bob.press("Accept", hall.public[-1])
    await hall.bob.press("Wildfire")

    await change(mona, JOG, HOP, "Dip,Boost,Flip a coin.", NAP)
    if not on_record:  # as for a set that was replaced under release 0.1
        await hall.env.bot.store.run("DELETE FROM set_versions")
        await hall.restart()
    for _ in range(2):
        cards = (await hall.env.bot.matches.get(1)).game.pool.sets[-1].cards
        assert [card.name for card in cards if card.art and card.art()] == ["Nap"]
        await hall.restart()
    await hall.alice.open_hand()
    for label in ("Options", "Concede", "Yes, concede"):
        await hall.alice.press(label)
    await hall.alice.press("Rematch", hall.board)
    await hall.bob.press("Rematch", hall.board)

    for number in (1, 2):
        deck, _ = await hall.env.bot.store.matches.decks(number)
        assert own_names((await hall.env.bot.matches.get(number)).game, deck) == {"Nap", "Jog"}


async def test_a_deck_or_a_ruling_begun_before_a_change_never_lands_on_another_card(hall, mona):
    await add(mona, NAP, JOG)
    bot, (nap, _) = hall.env.bot, await own_cards(hall, VCARD)
    library = await bot.server_cards.of(hall.guild.id)
    await mona.slash("staff ruling", card="Nap")

    await change(hall.manager("Theo"), JOG, NAP)

    assert "now shows with Nap" in (await mona.fill(text="Once a turn.")).text
    with pytest.raises(UserError, match="just changed"):
        await bot.decks.add(hall.alice.id, library, "vcard", "Late", [nap.id])


async def test_an_editor_that_was_open_before_a_change_edits_the_card_that_it_shows(hall, mona):
    await add(mona, NAP, JOG)
    deck = await import_deck(hall, hall.alice, VCARD)
    await hall.alice.slash("deck edit", name="Homebrew")
    await hall.alice.press("3 at a time")
    await change(mona, JOG, NAP)

    label = f"Nap (has {deck.cards.count((await own_cards(hall, VCARD))[0].id)})"
    (menu,) = (
        menu
        for menu in hall.alice.screen.menus
        if "Remove" in menu["placeholder"] and label in [each["label"] for each in menu["options"]]
    )
    await hall.alice.select(menu, [label])

    assert await alices_cards(hall) == {"Jog"}


async def test_an_id_that_another_sets_file_names_cannot_be_given_to_another_card(hall, mona):
    header, lumi, nox = b"ID,Name,Type,PL,Element\n", b"Lumi,VT,8,Fire\n", b"Nox,VT,8,Water\n"
    await upload(mona, VCARD, header + b"A-1," + lumi + b"A-2," + nox, "Stars.csv")
    await upload(mona, VCARD, b"Name,Type,Element,Partner\nWick,Mascot,Fire,A-1", "Pets.csv")

    refusal = await upload(mona, VCARD, header + b"A-1," + nox + b"A-2," + lumi, "Stars.csv")

    assert "Wick, in another set, names Lumi PL8 by the id A-1" in refusal.text


async def test_a_removed_cards_picture_makes_room_when_the_server_has_no_other(hall, mona, monkeypatch):
    monkeypatch.setattr("bot.services.sets.changes.MOST_PICTURES", 1)
    await add(mona, NAP, JOG)
    await mona.slash("sets art", card="Nap", picture=("a.png", picture()))
    assert "can keep art" in (await mona.slash("sets art", card="Jog", picture=("a.png", picture()))).text
    await change(mona, JOG)

    assert magenta_in(hall, await mona.slash("sets art", card="Jog", picture=("a.png", picture()))) > 100
    assert await hall.env.bot.store.run("SELECT count(*) FROM card_art") == [(1,)]


async def test_a_card_that_left_with_no_record_is_not_taken_for_the_next_with_its_id(hall, mona):
    await add(mona, NAP, JOG)
    await import_deck(hall, hall.alice, VCARD)
    await hall.env.bot.store.run("DELETE FROM server_sets")
    await hall.env.bot.store.run("DELETE FROM set_versions")
    await hall.restart()

    await add(mona, HOP, NAP)

    assert await alices_cards(hall) == {"Nap", "Jog (removed)"}


async def enter(hall, event):
    await hall.alice.press("Join", event.home)
    return (await hall.alice.select(hall.alice.menu("your own decks"), ["Homebrew"])).text


async def in_league(hall, event):
    """Alice's cards, and those on its list."""
    state = await event.state()
    game, allowed = await hall.env.bot.leagues.rules_of(state.league)
    limited = {game.pool.cards[card].name for card in allowed.limits}
    return own_names(game, state.entries[hall.alice.id].deck), limited


async def test_a_leagues_decks_and_list_follow_their_cards_before_and_after_its_start(hall, mona):
    await add(mona, NAP, JOG)
    await import_deck(hall, hall.alice, VCARD)
    event = await Event.create(hall, players=2, start=False, by_hand=True)
    await event.staff("league limit", card="Nap", to=3)
    await enter(hall, event)

    await change(mona, HOP, JOG, NAP)
    await event.staff("league advance")
    assert await in_league(hall, event) == ({"Nap", "Jog"}, {"Nap"})
    await change(mona, JOG, NAP, HOP)
    assert await in_league(hall, event) == ({"Nap", "Jog"}, {"Nap"})


async def test_a_ladder_keeps_its_version_for_the_season_and_its_decks_follow_into_the_next(hall, mona):
    await add(mona, NAP, JOG)
    await import_deck(hall, hall.alice, VCARD)
    event = await Event.create(hall, players=1, format="ladder", by_hand=True)
    await change(mona, HOP, JOG, NAP)

    assert "entered" in await enter(hall, event)
    await event.staff("league limit", card="Nap", to=3)
    await event.staff("league limit", card="Hop", to=0)
    assert await in_league(hall, event) == ({"Nap", "Jog"}, {"Nap"})

    await event.staff("league advance")
    await event.organiser.press("Yes, close it")
    assert await in_league(hall, event) == ({"Nap", "Jog"}, {"Nap", "Hop"})


async def move_the_ids(hall):
    sets = hall.env.bot.sets
    proposal = await sets.add(hall.guild.id, "vcard", "Book1.csv", numbered(HOP, JOG, NAP), "")
    await sets.put_held(hall.guild.id, proposal.held_id)


def after_a_deck_is_read(hall, monkeypatch, method, action):
    read = getattr(hall.env.bot.decks, method)

    async def racing(*arguments):
        saved = await read(*arguments)
        await action(hall)
        return saved

    monkeypatch.setattr(hall.env.bot.decks, method, racing)


@pytest.mark.parametrize("role", ["host", "picking host", "guest"])
async def test_a_deck_picked_as_its_set_is_replaced_is_refused(hall, mona, monkeypatch, role):
    await add(mona, NAP, JOG)
    alice, bob = hall.alice, hall.bob
    await import_deck(hall, alice, VCARD)
    if role == "guest":
        await import_deck(hall, bob, VCARD)
        await bob.slash("play", opponent=alice, deck="Homebrew")
        await alice.press("Accept", hall.public[-1])
    elif role == "picking host":
        await alice.slash("play", game="vcard", opponent=bob)

    after_a_deck_is_read(hall, monkeypatch, "named" if role == "host" else "referred_to", move_the_ids)
    if role == "host":
        await alice.slash("play", opponent=bob, deck="Homebrew")
    else:
        await alice.select(alice.menu("your own decks"), ["Homebrew"])

    assert "sets have just changed" in alice.screen.text


async def test_a_deck_entered_as_its_set_is_replaced_keeps_its_cards(hall, mona, monkeypatch):
    await add(mona, NAP, JOG)
    await import_deck(hall, hall.alice, VCARD)
    event = await Event.create(hall, players=1, start=False, by_hand=True)
    tasks = []

    async def give_it_time(hall):
        tasks.append(asyncio.create_task(move_the_ids(hall)))
        await asyncio.to_thread(time.sleep, 0.5)  # the loop's own clock stands still

    after_a_deck_is_read(hall, monkeypatch, "referred_to", give_it_time)
    await enter(hall, event)
    await asyncio.gather(*tasks)

    assert await in_league(hall, event) == ({"Nap", "Jog"}, set())
