"""A short run of the monkey, and a planted fault for each thing that it watches for."""

from dataclasses import replace
from random import Random

import discord
import pytest

from cogs.league.player import lists
from cogs.learn import help as help_cog
from cogs.match.display.panels import Panels
from cogs.ui.layout import notice
from renderer.painters import PAINTERS
from rules.core.engine import events
from tests.cogs.leagues import Event
from tests.cogs.monkey.runner import Monkey


@pytest.fixture
def board_pictures():
    """The real ones, as odd names and cards must draw."""


@pytest.fixture
def monkey(hall, monkeypatch):
    return Monkey(hall, 1, monkeypatch)


def faults(monkey):
    return {fault.kind for fault in monkey.watch.faults}


async def test_a_monkey_breaks_nothing(monkey):
    await monkey.play(500)

    assert monkey.watch.faults == []
    for names in monkey.hands.targets.values():
        assert sum(monkey.hands.reached[name] > 0 for name in names) > len(names) / 4


async def test_someone_who_is_not_on_the_server_cannot_be_given_a_place(hall):
    event = await Event.create(hall, players=0, start=False)

    screen = await event.staff("entrant add", member=hall.env.create_user("Nowhere"))

    assert screen.text == "Nowhere is not on this server."


async def test_a_list_that_is_too_long_for_a_form_is_not_put_in_one(hall):
    await hall.alice.slash("deck import", file=("deck.txt", b"1 No such card at all\n" * 200))

    screen = await hall.alice.press_id("import_mend:1")

    assert screen.text == "The list is too long for a form, which holds 4,000 characters."


async def silence(interaction, screen):
    pass


async def crash(interaction, screen):
    raise KeyError


def showing(words, **more):
    return lambda interaction, _: interaction.edit_original_response(view=notice(words).view, **more)


@pytest.mark.parametrize(
    ("kind", "show"),
    [("unanswered", silence), ("error", crash), ("limit", showing(" ")), ("ping", showing("@everyone"))],
)
async def test_the_monkey_notices_a_bad_answer(monkey, monkeypatch, kind, show):
    monkeypatch.setattr(help_cog, "show", show)

    await monkey.hands.run(monkey.players[0], "help")

    assert kind in faults(monkey)


async def test_the_monkey_notices_a_ping_for_a_bystander(hall, monkey, monkeypatch):
    carol = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(hall.carol.id)])
    monkeypatch.setattr(help_cog, "show", showing("Hello", allowed_mentions=carol))

    await monkey.hands.run(monkey.players[0], "help")

    assert faults(monkey) == {"ping", "limit"}


async def test_the_monkey_notices_the_name_of_anothers_deck(hall, monkey, monkeypatch):
    owner, other = monkey.players[:2]
    await monkey.hands.run(owner, "deck new", game="vcard", name=monkey.watch.mark(owner.id))
    own = hall.env.bot.decks.own
    monkeypatch.setattr(hall.env.bot.decks, "own", lambda _: own(owner.id))
    assert not faults(monkey)

    await monkey.hands.suggest(other, monkey.hands.wire.commands["deck show"], "name", "", {})

    assert faults(monkey) == {"leak"}


async def test_the_monkey_notices_a_hand_on_the_wrong_panel(hall, monkey, monkeypatch):
    await hall.start()
    await monkey.watch.check("an honest start")
    assert not faults(monkey)
    show = Panels.show
    monkeypatch.setattr(
        Panels,
        "show",
        lambda panels, press, match, seat, *rest, **named: show(
            panels, press, match, 1 - seat, *rest, **named
        ),
    )

    await hall.alice.open_hand()
    await monkey.watch.check("the wrong hand")

    assert faults(monkey) == {"leak"}


async def test_the_monkey_notices_a_picture_that_is_drawn_from_a_hidden_card(hall, monkey, monkeypatch):
    await hall.start()
    await monkey.watch.check("an honest start")
    assert not faults(monkey)
    bobs = (await hall.env.bot.matches.get(1)).runner.view(1).visible.hand

    async def the_wrong_hand(game, _cards):
        return replace(PAINTERS[game].hand(bobs), alt="A hand.", shape=0)

    monkeypatch.setattr(hall.env.bot.pictures, "hand", the_wrong_hand)
    await hall.alice.open_hand()
    await monkey.watch.check("the wrong picture")

    assert faults(monkey) == {"leak"}


async def test_the_monkey_notices_a_secret_event_in_a_spectators_log(hall, monkey, monkeypatch):
    await hall.start()
    rng = Random(1)
    while not any(event.secret for event in await hall.env.bot.store.histories.events(1)):
        await hall.to_move().move_at_random(rng)
    await monkey.watch.check("honest moves")
    assert not faults(monkey)
    monkeypatch.setattr(
        events.Event, "seen_by", lambda event, _: events.Line(event.kind, event.secret or event.public)
    )

    await monkey.hands.press(monkey.judge, *monkey.public(monkey.judge, "log"))

    assert faults(monkey) == {"leak"}


async def test_the_monkey_notices_a_private_league_list(monkey, monkeypatch):
    await monkey.start_league()
    assert not faults(monkey)
    monkeypatch.setattr(lists, "visible_deck", lambda state, entry, user_id: entry.deck)

    for player in monkey.players:
        await monkey.hands.run(monkey.judge, "league deck", member=player.actor)

    assert faults(monkey) == {"leak"}
