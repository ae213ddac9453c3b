import asyncio
import re
from collections import Counter
from dataclasses import replace
from random import Random

from bot.runtime.workers import WorkerError
from bot.services.decks.runs import RunLimits
from rules.core.engine.events import PLAYER
from tests.bot.in_process import InlineWorker
from tests.cogs.leagues import Event
from tests.cogs.members.deleting import delete, holding
from tests.cogs.own_sets import VCARD, WAIFUR, as_played_in, each_game, import_deck, own_cards, sheet, upload
from tests.cogs.own_sets import replace as replace_set
from tests.cogs.steps import duel, press


async def keep(person, deck, name):
    return await person.slash("deck import", file=("deck.txt", "\n".join(deck.cards).encode()), name=name)


async def concede(person):
    await person.open_hand()
    await press(person, "Options", "Concede", "Yes, concede")


async def computers_cards(hall, match_id):
    return Counter((await hall.env.bot.store.matches.decks(match_id))[1].cards)


async def test_the_computers_deck_and_who_goes_first_last_through_a_rematch_but_not_a_deletion(hall):
    alice, deck = hall.alice, WAIFUR.starters[2]
    await keep(alice, deck, "Sparring")
    picker = await alice.slash("play", computer_deck="sparring", first="computer")
    assert not any("instead" in label for label in picker.buttons)
    await alice.press("Siege")
    for match_id in (1, 2):
        match = await hall.play_out(match_id, until=lambda match: match.record.turn)
        log = await hall.env.bot.store.histories.events(match_id, 0)
        assert any(f"{PLAYER[1]} goes first" in event.public for event in log)
        assert (match.record.terms.first, await computers_cards(hall, match_id)) == (1, Counter(deck.cards))
        if match_id == 1:
            await concede(alice)
            await alice.press("Rematch", hall.board)

    await delete(alice)
    assert not holding(hall, "Sparring")


async def test_a_leagues_list_is_offered_only_once_it_is_published_and_only_on_its_server(hall):
    event, alice = await Event.create(hall, players=2), hall.alice
    await keep(event["Ann"], VCARD.starters[1], "Secret")
    reference = f"#{event.id}.{event['Ann'].id}"
    for typed in ("Ann", "Secret"):
        assert await alice.suggestions("play", "computer_deck", typed) == []
    assert "has published" in (await alice.slash("play", computer_deck=reference)).text
    assert "You have no deck" in (await alice.slash("play", computer_deck="Secret")).text

    await event.staff("league publish")

    assert await alice.suggestions("deck test", "against", "ann cup") == [reference]
    assert "against Ann's deck" in (await alice.slash("deck test", name="Undertow", against=reference)).text
    await alice.slash("play", deck="Undertow", computer_deck="Ann's deck · Cup", first="me")
    assert await computers_cards(hall, 1) == Counter(
        (await event.state()).entries[event["Ann"].id].deck.cards
    )
    visitor, elsewhere = hall.visit(alice)
    await hall.settle()
    assert "has published" in (await visitor.slash("play", elsewhere, computer_deck=reference)).text


async def test_a_deck_that_the_computer_cannot_play_is_refused_with_the_reason(hall):
    alice = hall.alice
    await upload(hall.manager(), VCARD)
    await import_deck(hall, alice, VCARD)
    await alice.slash("deck new", game="vcard", name="Empty")
    for options, why in [
        ({"computer_deck": "Homebrew"}, "cannot play “Homebrew”, as it has cards that are played by hand: "),
        ({"computer_deck": "Empty"}, "is a draft"),
        ({"computer_deck": "Siege", "deck": "Undertow"}, "is a PROJECT:WAIFUR deck"),
        ({"first": "me", "opponent": hall.bob}, "only for a match against the computer"),
    ]:
        assert why in (await alice.slash("play", **options)).text
    assert "is a draft" in (await alice.slash("deck test", name="Empty")).text
    assert list((await alice.slash("deck test", name="Homebrew")).buttons) == ["Redraw", "Odds"]


@each_game
async def test_a_deck_of_a_servers_cards_gets_hands_odds_and_a_run(hall, game):
    await upload(hall.manager(), game)
    cards = [card for card in await own_cards(hall, game) if not (card.by_hand or card.look_up_only)]
    pool = (await as_played_in(hall, game)).pool
    deck = next(
        each
        for each in (game.deck_around(pool, [card], Random(0)) for card in cards)
        if not pool.any_by_hand(each.cards)
    )
    await keep(hall.alice, deck, "Ours")

    hand = await hall.alice.press("Test")
    types = hand.text.splitlines()[1]
    assert sum(map(int, re.findall(r"\d+", types))) == len(deck.cards)
    before = hand.alt_texts
    assert (await hall.alice.press("Redraw")).alt_texts != before
    odds = (await hall.alice.press("Odds")).text
    later = (await hall.alice.press("By turn 9")).text
    assert re.findall(r"[\d.]+%", odds) != re.findall(r"[\d.]+%", later)
    assert "by your turn 9" in later

    results = (await hall.alice.press("Play 4 games")).text
    assert sum(map(int, re.search(r"(\d+) won, (\d+) lost, (\d+) drawn", results).groups())) == 4
    assert re.search(rf"{game.starters[1].name}: \d/2 \(\d+–\d+%\)", results)
    assert "a computer's results: its random level" in results


async def test_a_run_shows_progress_and_keeps_its_results_however_it_ends(hall, monkeypatch):
    failing = []

    async def slowly(_worker, function, *arguments, seconds):
        await asyncio.sleep(400)
        if failing:
            raise WorkerError
        return function(*arguments)

    monkeypatch.setattr(InlineWorker, "run", slowly)
    bot, people = hall.env.bot, (hall.alice, hall.bob, hall.carol, hall.member("Dan"))
    bot.dependencies = replace(bot.dependencies, run_limits=RunLimits("random", games=4, minutes=10))
    for person in people:
        await person.slash("deck test", name="Siege", against="Outbreak")
        await person.press("Play 4 games")
    alice, bob, carol, dan = people
    assert "0 of 4 games" in alice.screen.text
    assert "3 other decks" in dan.screen.text

    await hall.wait(401)
    assert "1 of 4 games" in alice.screen.text
    stop = alice.screen.buttons["Stop"]
    assert "already ended" in (await dan.press_id(stop)).text
    stopped = await alice.press("Stop")
    assert "Ended after 1 of 4 games. You stopped it." in stopped.text
    assert "Won" in stopped.text
    assert await delete(hall.member("Eve")) == "Your data is deleted.", "it does not wait for the runs"

    await hall.wait(401)
    assert "2 of 4 games. It reached the limit of 10 minutes" in bob.screen.text
    assert "Ended after 1 of 4" in stopped.text

    failing.append(True)
    await bob.press("Run again")
    await hall.wait(401)
    assert "I could not work that out" in bob.screen.text
    await carol.press("Run again")
    await bot.deck_runs.close()
    assert "I had to restart" in carol.screen.text


async def test_a_record_is_private_and_a_copy_is_of_the_list_as_it_was_shown(hall):
    alice, bob = hall.alice, hall.bob
    await keep(alice, VCARD.starters[0], "Mine")
    await alice.slash("play", computer="easy", deck="Mine")
    await concede(alice)
    await duel(hall, alice, bob, "Mine")
    await concede(bob)
    record = "vs people: 1 won, 0 lost\nvs the computer: 0 won, 1 lost"
    assert record in (await alice.slash("deck show", name="Mine")).text
    await alice.press("Show the channel")
    post = hall.public[-1]
    assert "won" not in post.text

    await keep(alice, VCARD.starters[1], "Mine")
    assert "Earlier lists vs people: 1 won" in (await alice.press("Replace it")).text
    copied = (await bob.press("Copy to my decks", post)).text
    assert "Copied" in copied
    assert "Your record" not in copied
    assert "already have" in (await bob.press("Copy to my decks", post)).text
    (saved,) = await hall.env.bot.decks.own(bob.id)
    assert Counter(saved.deck.cards) == Counter(VCARD.starters[0].cards)
    assert "no longer keep" in (await bob.press_id("deck_copy:1")).text


async def test_a_shown_deck_follows_a_change_to_the_servers_cards(hall):
    manager = hall.manager()
    await upload(manager, VCARD)
    await import_deck(hall, hall.alice, VCARD)
    await hall.alice.press("Show the channel")
    post = hall.public[-1]
    (before,) = await hall.env.bot.decks.own(hall.alice.id)
    await replace_set(manager, VCARD, sheet(VCARD, without="Observatory"))

    await hall.bob.press("Copy to my decks", post)

    (own,), (copy,) = [await hall.env.bot.decks.own(each.id) for each in (hall.alice, hall.bob)]
    assert copy.deck == own.deck != before.deck
