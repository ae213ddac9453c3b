"""/league decks: the published lists, their file and the metagame."""

import json
import re
from random import Random

from bot.records import Entrant
from bot.records.leagues import Entry, GamePlayed, How, Outcome, ReplacedDeck, Status
from bot.services.leagues import exports
from bot.services.leagues.entrants import MOST_ENTRANTS
from rules import decklists
from rules.core.engine.cards import Deck
from rules.lookup.catalogue import catalogue
from tests.cogs.league.test_league_files import NAMES
from tests.cogs.leagues import Event
from tests.cogs.own_sets import VCARD, WAIFUR, each_game, import_deck, own_cards, replace, sheet, upload
from tests.cogs.steps import press


def deck_of(element, *titles):
    vt = next(card for card in VCARD.pool.cards.values() if card.element == element.lower())
    return Deck("Secret tech", (vt.id, *VCARD.pool.ids(f"{element} Guardian", *titles)), "Secret plan")


FIRE = deck_of("Fire", "Reaper")
WATER = deck_of("Water", "Reaper", "Reaper")
GRASS = deck_of("Grass")
PLATINUM = deck_of("Platinum", "Double Down")


def entry(number, deck, name="", **more):
    return Entry(player=Entrant(user_id=number, name=name or f"P{number}"), number=number, deck=deck, **more)


def on_paper(wins, losses, draws=0):
    return Outcome(how=How.PAPER, wins=wins, losses=losses, draws=draws)


async def published(hall, entries, *rounds, **options):
    """A league with these entrants. Each round lists its matches: players, outcome and the games' winners."""
    cup = await Event.create(hall, players=2, **options)
    async with hall.env.bot.leagues.editing(cup.id) as edit:
        state = edit.state
        state.pairings.clear()
        state.entries = {each.player.user_id: each for each in entries}
        state.set(lists_public=True, swiss_rounds=9)
        for number, matches in enumerate(rounds, 1):
            state.set(round=number)
            for players, outcome, *winners in matches:
                games = tuple(GamePlayed(match_id=1, winner=each, ended_at=0) for each in winners)
                state.add_pairing("Match", players, outcome=outcome, games=games)
    return cup


def sections(hall, seen):
    return re.split(r"(?m)^(?=# =====)", hall.file_of(seen).decode())[1:]


async def metagame_in_words(person):
    await person.hall.env.bot.preferences.switch(person.id, "text_only", on=True)
    await person.slash("league decks")
    return (await person.press("Metagame")).text


async def test_the_lists_are_private_until_an_organiser_publishes_them(hall):
    cup = await Event.create(hall, players=2, start=False)
    assert "Once it has started, an organiser can" in (await hall.alice.slash("league decks")).text
    await cup.staff("league advance")
    refusal = "The deck lists of Cup are private. An organiser can publish them with /staff league publish."
    assert (await cup.organiser.slash("league decks")).text == refusal
    for custom_id in ("lg_lists:1:0", "lg_metagame:1:0", f"lg_open_list:1:{cup['Ann'].id}.1"):
        assert (await hall.alice.press_id(custom_id, cup.home)).text == refusal
    assert not {"decks", "card_names", "deck_lists"} & set(await cup.exported())

    await cup.on_paper("Ben", "Ann")
    await cup.staff("league publish")

    assert list((await hall.alice.slash("league decks")).options) == ["1. Ben", "2. Ann"]
    await hall.alice.slash("league deck", member=cup["Ann"])
    assert "2 deck lists" in (await hall.alice.press("Deck lists")).text


@each_game
async def test_each_list_opens_from_the_menu_and_imports_from_the_file(hall, game):
    rng = Random(1)
    names = [*rng.sample(NAMES, 8), "Total: 3\n4 Reaper", "W" * 32]
    decks = [game.random_deck(game.pool, rng) for _ in names]
    entries = [entry(n, deck, name) for n, (deck, name) in enumerate(zip(decks, names, strict=True), 1)]
    await published(hall, entries, game=game.key)

    screen = await hall.alice.slash("league decks")

    read = [decklists.read(catalogue(game), each) for each in sections(hall, screen)]
    assert [(sorted(each.cards), each.unread) for each in read] == [
        (sorted(each.cards), ()) for each in decks
    ]
    assert game.pool.cards[decks[0].cards[0]].title in sections(hall, screen)[0]
    await hall.bob.slash("deck import")
    assert "Saved" in (await hall.bob.fill(list=sections(hall, screen)[-1])).text

    first = await hall.alice.press(next(iter(screen.options)))
    assert "Previous" not in first.buttons
    assert game.pool.cards[decks[0].cards[0]].name in first.alt_texts[0]
    await hall.alice.press("All lists")
    await hall.alice.press(list(screen.options)[8])
    last = await hall.alice.press("Next list")
    assert f"{'W' * 32}'s deck" in last.text
    assert "Next list" not in last.buttons
    assert "W" * 32 in (await hall.alice.press("All lists")).text


def test_a_decks_kind_is_its_elements_or_its_team():
    assert VCARD.deck_kind([VCARD.pool.cards[card] for card in WATER.cards + FIRE.cards]) == ("Fire", "Water")
    (open_fire,) = (each for each in WAIFUR.starters if each.name == "Open Fire")
    splashed = [*open_fire.cards, *WAIFUR.pool.ids("Bastia LV1", *["Buckler"] * 4)]
    assert WAIFUR.deck_kind([WAIFUR.pool.cards[card] for card in splashed]) == ("Halcyon", "Rondo", "Vesper")


async def test_win_rates_count_only_real_games_between_different_kinds(hall):
    entries = [entry(1, FIRE), entry(2, WATER), entry(3, FIRE), entry(4, GRASS)]
    await published(
        hall,
        entries,
        [((1, 2), on_paper(2, 1)), ((4,), Outcome(how=How.BYE, wins=2))],
        [((1, 3), on_paper(2, 0)), ((2, 4), Outcome(how=How.NO_SHOW, wins=2, absent=(4,)))],
        [((2, 3), Outcome(how=How.CONCEDED, wins=1, losses=2), 2), ((1, 4), Outcome(how=How.VOID), 1)],
        [((2, 1), Outcome(how=How.PLAYED, losses=2, draws=1), 1, None, 1)],
        [((3, 2), Outcome(how=How.RULING, wins=1)), ((4, 1), Outcome(how=How.WALKOVER, wins=2))],
        [((1, 4), None, 4)],
        best_of=3,
    )
    expected = [
        "Fire: 2 decks, won 69% of 8 games",
        "Water: 1 deck, won 31% of 8 games",
        "Grass: 1 deck, no games",
        "Reaper: 3 decks",
        "Fire Guardian: 2 decks",
    ]

    await hall.alice.slash("league decks")
    (alt,) = (await hall.alice.press("Metagame")).alt_texts
    text = await metagame_in_words(hall.alice)

    for shown in (alt, text):
        assert re.search(".*".join(["4 decks of 3 kinds · 8 games", *expected]), shown, re.DOTALL), shown
    assert "no mirrors, byes, forfeits or voids" in text
    assert not hall.alice.screen.alt_texts


async def test_a_replaced_deck_keeps_its_rounds_and_its_games_and_nothing_private_shows(hall):
    entries = [
        entry(1, GRASS, replaced=(ReplacedDeck(deck=FIRE, last_round=2),), next_deck=PLATINUM),
        entry(2, WATER),
        entry(3, PLATINUM, status=Status.DISQUALIFIED),
    ]
    wins = [((1, 2), on_paper(1, 0))]
    cup = await published(hall, entries, wins, wins, [((1, 2), on_paper(0, 1)), ((3, 2), on_paper(1, 0))])

    screen = await hall.alice.slash("league decks")
    assert re.findall(r"P\d · (.*)", screen.text) == ["Grass · round 3", "Fire · rounds 1–2", "Water"]
    shown = [screen.text, str(screen.menus), hall.file_of(screen).decode()]
    for label in ("1. P1", "Next list", "Next list"):
        seen = await hall.alice.press(label)
        shown += [seen.text, *seen.alt_texts, hall.file_of(seen).decode()]
    assert "P1's deck (rounds 1–2)" in shown[6]
    assert "Fire Guardian" in shown[7]
    shown += (await press(hall.alice, "All lists", "Metagame")).alt_texts
    assert "Fire: 1 deck, won 100% of 2 games" in shown[-1]
    assert "Grass: 1 deck, won 0% of 1 game" in shown[-1]
    assert "Water: 1 deck, won 33% of 3 games" in shown[-1]
    exported = await cup.exported()
    assert exported["deck_lists"][1] == {
        "rank": 1,
        "player": "P1",
        "kind": ["Fire"],
        "first_round": 1,
        "last_round": 2,
        "cards": {VCARD.pool.cards[FIRE.cards[0]].title: 1, "Fire Guardian": 1, "Reaper": 1},
    }
    water = {exported["card_names"][card]: count for card, count in exported["decks"]["P2"].items()}
    assert water == {VCARD.pool.cards[WATER.cards[0]].title: 1, "Water Guardian": 1, "Reaper": 2}
    assert not re.search("Secret|Platinum|Double Down|P3", " ".join([*shown, str(exported["deck_lists"])]))
    assert "no longer published" in (await hall.alice.press_id("lg_open_list:1:3.1")).text


async def test_a_ladder_shows_only_the_locked_decks_and_the_games_of_this_season(hall):
    entries = [entry(1, FIRE), entry(2, WATER), entry(3, PLATINUM)]
    last_season = [((1, 2), on_paper(1, 0)), ((3, 2), on_paper(1, 0))]
    ladder = await published(hall, entries, last_season, [((2, 1), on_paper(1, 0))], format="ladder")

    assert (await hall.alice.slash("league decks")).options == {"1. P2": "Water", "2. P1": "Fire"}
    text = await metagame_in_words(hall.alice)
    assert "Season 2" in text
    assert "Fire: 1 deck, won 0% of 1 game" in text
    assert "Platinum" not in text
    assert "no longer published" in (await hall.alice.press_id("lg_open_list:1:3.2")).text

    async with hall.env.bot.leagues.editing(ladder.id) as edit:
        edit.state.set(round=3)
    assert "from its first match of the season" in (await hall.alice.slash("league decks")).text
    assert not hall.alice.screen.menus


async def test_the_largest_league_can_be_browsed_without_attach_files(hall):
    rng = Random(2)
    decks = [VCARD.random_deck(VCARD.pool, rng) for _ in range(40)]
    await published(hall, [entry(n, decks[n % 40], "*" * 32) for n in range(1, MOST_ENTRANTS + 1)])
    assert len(sections(hall, await hall.alice.slash("league decks"))) == MOST_ENTRANTS
    hall.deny(attach_files=True)

    assert "Attach Files" in (await hall.alice.slash("league decks")).text
    await hall.alice.press_id("lg_lists:1:999")
    last = await hall.alice.press(f"{MOST_ENTRANTS}. {'*' * 12} ({MOST_ENTRANTS})")
    assert VCARD.pool.cards[decks[MOST_ENTRANTS % 40].cards[0]].title in last.text
    first, second = (
        (await press(hall.alice, "All lists", "Metagame")).text,
        (await hall.alice.press("Next (2 of 2)")).text,
    )
    counts = re.findall(r"(\d+) decks, no games", first + second)
    assert sum(map(int, counts)) == MOST_ENTRANTS
    assert not hall.alice.screen.alt_texts


@each_game
async def test_a_servers_own_cards_keep_the_names_that_the_league_began_with(hall, game):
    manager = hall.manager()
    await upload(manager, game)
    deck = await import_deck(hall, hall.bob, game)
    own = next(card for card in await own_cards(hall, game) if card.id in deck.cards)
    cup = await published(hall, [entry(1, deck), entry(2, game.starters[0])], game=game.key)
    await replace(manager, game, sheet(game).replace(own.name.encode(), b"Renamed"))
    assert any("Renamed" in card.title for card in await own_cards(hall, game))

    screen = await hall.alice.slash("league decks")

    state = await cup.state()
    pinned, _ = await hall.env.bot.leagues.rules_of(state.league)
    assert catalogue(pinned).listings[own.id].elements[0] in screen.options["1. P1"]
    assert own.title in sections(hall, screen)[0]
    assert json.loads(exports.files(state, pinned)["league.json"])["card_names"][own.id] == own.title
