"""Clients may send a suggestion's label in place of its value."""

import asyncio
from dataclasses import replace
from statistics import mode

import pytest

from bot.errors import UserError
from cogs.common import suggesting
from rules.games import GAMES
from rules.lookup.catalogue import catalogue
from tests.cogs import own_sets
from tests.cogs.leagues import NAMES, Event
from tests.cogs.monkey.wire import Wire

STRING, INTEGER, BOOLEAN, USER, ATTACHMENT = 3, 4, 5, 6, 11


async def offered(person, command, option, typed="", **filled):
    choices = await person.actor.autocomplete(person.hall.channel, command, option, typed, **filled)
    return {choice["value"]: choice["name"] for choice in choices}


def anything_for(hall, option):
    if option.get("choices"):
        return option["choices"][0]["value"]
    examples = {STRING: "x", INTEGER: 1, BOOLEAN: True, USER: hall.bob.actor, ATTACHMENT: ("x.csv", b"x")}
    return examples[option["type"]]


async def test_every_option_with_suggestions_takes_their_labels(hall, monkeypatch):
    people = {name: hall.member(name.ljust(32, "x")) for name in NAMES[:4]}
    event = await Event.create(hall, name="The Long · Winter Cup of the Harbour", people=people)
    mona = event.organiser
    await event["Ann"].press("Play my match", event.home)
    await event.concede("Ann")
    await hall.start()
    await mona.slash("deck new", game="vcard", name="Undertow · mine")
    await own_sets.upload(mona, own_sets.VCARD)
    value_of = suggesting.value_of

    async def stop_at_the_value(*arguments):
        value = await value_of(*arguments)
        if value != "x":
            raise UserError(f"Got {value}")
        return value

    monkeypatch.setattr(suggesting, "value_of", stop_at_the_value)
    labels = set()
    for name, command in Wire(hall.env).commands.items():
        for option in (each for each in command.options if each.get("autocomplete")):
            others = {
                each["name"]: anything_for(hall, each)
                for each in command.options
                if each.get("required") and each is not option
            }
            game = {"game": others["game"]} if "game" in others else {}
            offers = list((await offered(mona, name, option["name"], **game)).items())
            assert offers, f"give /{name} {option['name']} something to suggest, above"
            assert option.get("max_length", 100) >= 100
            for value, label in {offers[0], max(offers, key=lambda offer: len(offer[1]))}:
                answer = await mona.slash(name, **others | {option["name"]: label})
                assert answer.text == f"Got {value}", f"/{name} {option['name']}: {label}"
                labels.add(label)
    assert any(label.endswith("…") for label in labels)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_pasted_label_suggests_its_card_alone(hall, game):
    for card in list(game.pool.cards.values())[::7]:
        label = f"{catalogue(game).label(card)} · {game.name}"
        assert await offered(hall.alice, "card", "name", label) == {card.id: label}


async def test_a_command_does_with_a_label_what_it_does_with_the_value(hall):
    mona = hall.manager()
    for game in ({}, {"game": "vcard"}):
        assert "Shylily PL8" in (await mona.slash("card", name="Shylily PL8 · VCard", **game)).text
        assert "Show the channel" in mona.screen.buttons

    await mona.slash("staff ruling", card="Shylily PL8 · VCard")
    assert "text" in mona.form

    label = (await offered(mona, "staff house_rules", "rules", "timeout", game="waifur"))["timeout"]
    assert "rules: timeout" in (await mona.slash("staff house_rules", game="waifur", rules=label)).text
    typed_on = await mona.slash("staff house_rules", game="waifur", rules=f"{label[:30]}, replace_programs")
    assert "There is no house rule" in typed_on.text


async def test_a_label_outlives_its_status_but_a_slip_is_not_taken_for_one(hall):
    event = await Event.create(hall, players=2, start=False)
    (label,) = (await offered(hall.alice, "league show", "league")).values()
    await event.staff("league advance")
    assert label not in (await offered(hall.alice, "league show", "league")).values()
    assert "Ann" in (await hall.alice.slash("league pairings", league=label)).text

    for name in ("Tide", "Tide · two"):
        await hall.alice.slash("deck new", game="vcard", name=name)
    assert "Tide · two" in (await hall.alice.slash("deck delete", name="Tide · two")).text
    assert "You have no deck called" in (await hall.alice.slash("deck delete", name="Tide · twp")).text


@pytest.mark.parametrize("gone", ["Tide · two", "Tide · draft"])
async def test_a_deleted_decks_label_or_name_never_picks_another(hall, gone):
    for name in ("Tide", gone):
        await hall.alice.slash("deck new", game="vcard", name=name)
    labels = await offered(hall.alice, "deck delete", "name")
    await hall.alice.slash("deck rename", name=labels[gone], to="Ebb")

    for text in (labels[gone], gone):
        assert "You have no deck called" in (await hall.alice.slash("deck delete", name=text)).text
    retyped = " ".join(labels["Tide"].split())
    assert "Delete Tide?" in (await hall.alice.slash("deck delete", name=retyped)).text.replace("*", "")


async def test_a_label_that_fits_two_is_refused(hall):
    people = {name: hall.member(name.ljust(32, "x")) for name in NAMES[:2]}
    for season in "123":
        event = await Event.create(hall, name=f"The Long Winter Cup of the Harbour {season}", people=people)
    label = mode((await offered(event.organiser, "staff match result", "match")).values())

    assert "fits more than one" in (await event.staff("match result", match=label, score="1-0", why="-")).text


async def test_suggestions_do_not_wait_for_sets_to_compile_or_go_without_them(hall, monkeypatch):
    await own_sets.upload(hall.manager(), GAMES["vcard"])
    card = (await own_sets.own_cards(hall, GAMES["vcard"]))[0]
    await hall.restart(suggest_seconds=0.01)
    stored, compiled, reads = hall.env.bot.store.sets, asyncio.Event(), []
    source = stored.source

    async def slow_source(digest):
        await hall.env.external_wait(compiled.wait(), reason="a large set compiles")
        reads.append(digest)
        return await source(digest)

    monkeypatch.setattr(stored, "source", slow_source)
    assert await hall.alice.suggestions("card", "name", "") == []

    compiled.set()
    await hall.settle()
    assert len(reads) == 1
    hall.env.bot.dependencies = replace(hall.env.bot.dependencies, suggest_seconds=60)
    assert card.id in await hall.alice.suggestions("card", "name", card.name)
    assert len(reads) == 1
