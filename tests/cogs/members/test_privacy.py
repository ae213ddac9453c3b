import asyncio
import io
import json
import zipfile
from dataclasses import replace
from datetime import datetime
from random import Random
from types import SimpleNamespace

import pytest

from bot.errors import StorageError
from bot.records import DeckImport
from bot.records.clock import DAY
from bot.records.incidents import Incident
from bot.services.leagues import standings
from bot.services.privacy.departures import AWAY
from bot.services.privacy.export import export
from rules.games import GAMES
from tests.cogs.leagues import Event, plain_role
from tests.cogs.members.deleting import contents, delete, holding, on_disk, remove_bot, run_scheduler
from tests.cogs.own_sets import own_cards, picture, sheet, upload
from tests.cogs.own_sets import replace as replace_set
from tests.cogs.steps import duel, press

NAME, OLD_NAME = 'Zéph"yrine', "Quillfeather"
TRACES = ("yrine", OLD_NAME, "Moonlit Brew", "half a list", "my private worry")
VCARD = GAMES["vcard"]
NOT_A_SERVERS = {
    "tried_posts",
    "facts",
    "deletions",
    "players",
    "explained_terms",
    "decks",
    "shown_decks",
    "deck_imports",
    "card_sets",
}


async def fail(*arguments, **options):
    raise StorageError("My database is locked, so nothing was changed.")


async def call_a_judge(hall, person, reason):
    await person.open_hand()
    await press(person, "Options", "Call a judge")
    await person.fill(reason=reason)
    return [seen for seen in hall.public if "Judge call" in seen.text][-1]


@pytest.fixture
async def lived_in(hall, monkeypatch):
    """A member who has left a mark wherever one can be left, and their league, in its second round."""
    hall.deny(attach_files=True)
    member, alice, bob, store = hall.manager(OLD_NAME), hall.alice, hall.bob, hall.env.bot.store
    people = {NAME: member, "Alice": alice, "Bob": bob, "Carol": hall.carol}
    await member.slash("staff setup", default_game="vcard")
    await upload(member, VCARD)
    await replace_set(member, VCARD, sheet(VCARD, without="Observatory"))
    card = (await own_cards(hall, VCARD))[0]
    await member.slash("sets art", card=card.id, picture=("a.png", picture()))

    await duel(hall, alice, bob)
    await member.slash("staff match add_time", game="1", by="5m")
    hall.env.backend.users[member.id].name = NAME
    await duel(hall, alice, bob)
    await member.slash("staff match end", game="2", why="Stuck", winner=bob)

    await member.slash("settings")
    await member.press_id("prefer:always_ask:1")
    listing = "\n".join(VCARD.starters[0].cards).encode()
    await member.slash("deck import", file=("deck.txt", listing), name="Moonlit Brew")
    await member.press("Show the channel")
    await store.decks.hold_import(member.id, DeckImport(game="", name="", text="half a list"))
    await member.slash("staff ruling", card=card.id)
    await member.fill(text="It works as written.")

    await member.slash("sandbox", cards="Tob, my private worry")

    role = plain_role(hall, "Entrants")
    event = await Event.create(hall, people=people, entrant_role=role, deck_change="between rounds", rounds=3)
    await member.slash("league join", deck="Moonlit Brew")
    await member.slash("league offer")
    await member.fill(first="tomorrow 7pm", zone="Tokyo")
    await duel(hall, member, bob, "Moonlit Brew", rated=True)
    await event.organiser.press("Play on", await call_a_judge(hall, member, "my private worry"))
    await member.open_hand()
    await press(member, "Options", "Concede", "Yes, concede")
    await event.finish_round_on_paper()
    await event.correct("yrine", "0-1")
    await event.staff("entrant drop", member=member, why=f"{NAME} asked to")
    await event.staff("entrant reinstate", member=member, why="Back")

    await duel(hall, member, alice)
    await alice.open_hand()
    while not contents(hall)["moves"]:
        await hall.to_move(member, alice).move_at_random(Random(0))
    await store.run("INSERT INTO checkpoints SELECT id, 0, snapshot FROM matches WHERE id = 1")
    damaged = Incident(reference="r", match_id=3, at=0, release="", action="", arguments={}, traceback="")
    await store.incidents.add(damaged.but(damaged_record=NAME))
    await member.slash("play", opponent=hall.carol, deck="Moonlit Brew")
    await bob.slash("play", opponent=member, deck="Overgrowth")

    hall.fail_next("POST", "/channels/*/messages", 403, 50013, times=1)
    await event.staff(
        "match extend", match=f"{event.id}.{(await event.state()).open_pairings[0].number}", by="1h"
    )
    return member, event


async def standings_of(event):
    state = await event.state()
    return [replace(row, player=state.entries[row.player].number) for row in standings.ranking(state)]


async def test_these_tests_fill_every_table(hall, lived_in):
    """A new table fails here until `lived_in` writes to it, which brings it into the tests of deletion."""
    assert {name for name, rows in contents(hall).items() if not rows} == {
        "departures",
        "deletions",
        "rollbacks",
        "rating_backlog",
    }


async def test_deletion_leaves_no_trace_and_changes_nothing_for_the_others(hall, lived_in):
    (member, event), bot = lived_in, hall.env.bot
    traces = (*TRACES, str(member.id))
    assert all(holding(hall, each) for each in traces)
    await event.staff("entrant drop", member=member, why="So that deletion itself decides no match")
    before = await standings_of(event), await bot.store.ratings.top(hall.guild.id, "vcard", 10)
    replay = (await hall.bob.slash("replay", match="3")).text

    assert await delete(member) == "Your data is deleted."

    assert (holding(hall, *traces), on_disk(hall, *traces)) == (set(), [])
    assert await standings_of(event) == before[0]
    ratings = await bot.store.ratings.top(hall.guild.id, "vcard", 10)
    assert [each[1:] for each in ratings] == [each[1:] for each in before[1] if each.user_id != member.id]
    stand_in = (await bot.matches.get(3)).record.names[0]
    assert (await hall.bob.slash("replay", match="3")).text == replay.replace(NAME, stand_in)
    assert f"{stand_in} concedes, and Alice wins" in hall.board.text
    assert "had their data deleted" in (await hall.alice.press("Rematch", hall.board)).text
    assert "A judge adds" in (await hall.alice.press("Log", hall.boards[0])).text

    # What was in memory must not write anything back.
    await event.correct("Deleted", "1-0")
    await hall.wait(DAY)
    while await event.pairs():
        await event.finish_round_on_paper()
    assert (await event.state()).league.over
    assert "yrine" not in event.home.text
    assert holding(hall, *traces) == set()


async def test_deletion_gives_a_league_game_to_the_opponent_and_keeps_a_block(hall):
    event = await Event.create(hall, players=2, format="single_elimination")
    ann = event["Ann"]
    await ann.press("Play my match", event.home)
    await event.organiser.slash("staff block", member=ann, why="Ann was rude")

    assert "Only your id is kept" in await delete(ann)

    assert (await event.state()).league.champion == event["Ben"].id
    assert hall.over
    assert (holding(hall, str(ann.id)), holding(hall, '"Ann', "Ann ")) == ({"servers"}, set())
    assert "blocked you" in (await ann.slash("play")).text


async def test_a_name_that_is_a_word_or_a_namesakes_spoils_no_other_line(hall):
    vandal, namesake = hall.member("Dropped"), hall.member("Dropped")
    event = await Event.create(hall, people={"one": vandal, "other": namesake}, start=False)
    await event.staff("entrant drop", member=namesake, why="Away")

    await delete(vandal)

    assert "Dropped Dropped" in (await event.organiser.slash("staff audit")).text


async def test_a_namesakes_deletion_leaves_a_line_about_a_match_alone(hall):
    mona, namesake = hall.manager("Mona"), hall.member("Alice")
    await duel(hall, hall.alice, hall.bob)
    await mona.slash("staff match void", game="1", why="Alice cheated")
    await duel(hall, namesake, hall.carol)

    await delete(namesake)

    log = (await mona.slash("staff audit", member=hall.bob)).text
    assert "Voided a game: Alice vs Bob\n> Alice cheated" in log


async def test_a_deletion_that_fails_at_any_step_says_so_and_is_finished_by_asking_again(
    hall, lived_in, monkeypatch
):
    (member, event), store = lived_in, hall.env.bot.store
    await event.organiser.slash("staff match void", game="4", why="Stuck")
    steps = [
        *((store.privacy, name) for name in ("keep_names", "forget_reasons")),
        *((store.matches, "save"), (store.privacy, "anonymise_match")),
        *((store.privacy, "anonymise_standing"), (store, "truncate_wal")),
    ]

    for owner, name in steps:
        with monkeypatch.context() as failing:
            failing.setattr(owner, name, fail)
            assert "only some of your data is deleted" in await delete(member), name

    assert await delete(member) == "Your data is deleted."
    traces = (*TRACES, str(member.id))
    assert (holding(hall, *traces), on_disk(hall, *traces)) == (set(), [])


async def test_a_players_name_leaves_the_audit_log_at_a_second_try(hall, monkeypatch):
    mona, member = hall.manager("Mona"), hall.member(NAME)
    await duel(hall, member, hall.bob)
    await mona.slash("staff match void", game="1", why="Stuck")
    with monkeypatch.context() as failing:
        failing.setattr(hall.env.bot.store.privacy, "anonymise_standing", fail)
        await delete(member)
    assert holding(hall, "yrine") >= {"audit"}

    await delete(member)

    assert holding(hall, "yrine") == set()


async def test_the_export_has_what_is_theirs_and_no_card_of_anyone_elses(hall, lived_in):
    member, _ = lived_in
    await member.slash("privacy")
    assert "direct message" in (await member.press("Export my data")).text
    await member.slash("privacy", hall.guild.create_text_channel("open"))
    text = hall.file_of(await member.press("Export my data"), ".json").decode()

    data = json.loads(text)
    (server,) = data["servers"]
    assert all(each in text for each in (*TRACES, "It works as written.", "asked to"))
    assert data["settings"]["always_ask"]
    assert data["decks_shown"] == data["decks"]
    assert [each["result"] for each in server["matches"]] == ["lost", "under way"]
    assert [each["deck"] and each["deck"]["name"] for each in data["challenges"]] == ["Moonlit Brew", None]
    assert (len(server["leagues"]), len(server["ratings"]["vcard"]["matches"])) == (1, 3)
    decks = [*data["decks"], *server["matches"], *server["leagues"]]
    own = {card["id"] for each in decks for card in each["deck"]["cards"]}
    assert {card for card in VCARD.pool.cards if f'"{card}"' in text} == own
    assert not any(each in text for each in ("Wildfire", "Overgrowth", "seed", str(hall.bob.id)))

    filename, small = await export(hall.env.bot.store, hall.env.bot.server_cards, member.id, len(text) // 2)
    assert zipfile.ZipFile(io.BytesIO(small)).read(filename.removesuffix(".zip")).decode() == text


async def exported(hall, person):
    await person.slash("privacy")
    (server,) = json.loads(hall.file_of(await person.press("Export my data"), ".json"))["servers"]
    return server


async def test_the_export_tells_results_from_the_members_side_and_names_their_cards(hall):
    event = await Event.create(hall, players=3, best_of=3)
    ((first, second),) = await event.pairs()
    (resting,) = set(event.people) - {first, second}
    await event.on_paper(second, first, "2-1")

    for name, told in [
        (first, (second, "lost", 1, 2)),
        (second, (first, "won", 2, 1)),
        (resting, (None, "won", 2, 0)),
    ]:
        server = await exported(hall, event[name])
        match, deck = server["leagues"][0]["matches"][0], server["leagues"][0]["deck"]
        assert (match["opponent"], *map(match["result"].get, ("outcome", "wins", "losses"))) == told
        assert datetime.fromisoformat(match["result"]["at"]).year >= 2024
        assert [card["name"] for card in deck["cards"]] == [
            VCARD.pool.cards[card["id"]].title for card in deck["cards"]
        ]
        assert sum(card["copies"] for card in deck["cards"]) == 50
        if name != resting:
            (rated,) = server["ratings"]["vcard"]["matches"]
            assert (rated["opponent"], rated["result"], *rated["games"].values()) == (*told, 0)


@pytest.mark.parametrize("forgiven", [False, True])
async def test_a_disqualification_outlasts_deletion_until_staff_lift_it_or_the_league_ends(hall, forgiven):
    event = await Event.create(hall, players=2, format="ladder")
    ann = event["Ann"]
    await event.staff("entrant disqualify", member=ann, why="Cheating")

    assert "Only your id is kept" in await delete(ann)

    assert (holding(hall, str(ann.id)), holding(hall, '"Ann')) == ({"leagues"}, set())
    assert "You were disqualified" in (await ann.press("Join", event.home)).text
    if forgiven:
        await event.staff("entrant add", member=ann)
        assert "entered" in (await event.join(ann)).text
    else:
        await event.staff("league end", why="Done")
        assert holding(hall, str(ann.id)) == set()


async def test_a_deleted_member_gives_up_their_place_on_the_leaderboard(hall):
    for _ in range(3):
        await duel(hall, hall.bob, hall.alice, rated=True)
        await press(hall.bob, "Options", "Concede", "Yes, concede")

    await delete(hall.alice)

    board = (await hall.bob.slash("leaderboard")).text
    assert "🥇 Bob" in board
    assert "Deleted" not in board
    assert "Rank 1 · 0 won, 3 lost" in (await hall.bob.slash("profile")).text


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 - the bot has no event for these
            await asyncio.sleep(0.001)


@pytest.mark.parametrize("racing", ["their deck", "their league deck", "a rematch with them"])
async def test_a_press_under_way_at_a_deletion_leaves_nothing_behind(hall, monkeypatch, racing):
    member, bot = hall.member(NAME), hall.env.bot
    await duel(hall, member, hall.bob)
    await press(member, "Options", "Concede", "Yes, concede")
    if racing == "their deck":
        await hall.carol.slash("play", deck="Undertow")
        presser, seen, label = member, await member.press("Take the seat", hall.public[-1]), "Wildfire"
    elif racing == "their league deck":
        event = await Event.create(hall, players=2, start=False)
        presser, seen, label = member, await member.press("Join", event.home), "Wildfire"
    else:
        presser, seen, label = hall.bob, hall.board, "Rematch"
    await member.slash("privacy")
    await member.press("Delete my data…")
    check, stalled, go_on = bot.challenges.require_unblocked, [], asyncio.Event()

    async def stall(*arguments):
        stalled.append(True)
        await go_on.wait()
        await check(*arguments)

    async def wait(tasks):
        go_on.set()
        await asyncio.wait(tasks)

    # The press is held up until the deletion waits for it, or has finished without doing so.
    with monkeypatch.context() as patch:
        patch.setattr(bot.challenges, "require_unblocked", stall)
        patch.setattr(
            "bot.runtime.in_flight.asyncio", SimpleNamespace(current_task=asyncio.current_task, wait=wait)
        )
        presser.send_press(seen.buttons[label], seen)
        await until(lambda: stalled)
        member.send_press("privacy_delete")
        await until(lambda: go_on.is_set() or not (bot.in_flight.deleting or holding(hall, "yrine")))
        go_on.set()
        await until(lambda: not bot.in_flight.deleting)
    await hall.settle()

    assert holding(hall, "yrine", str(member.id)) == set()


async def test_a_member_can_begin_nothing_while_their_data_is_being_deleted(hall):
    with hall.env.bot.in_flight.deletion(hall.alice.id):
        assert "I am deleting your data" in (await hall.alice.slash("play", deck="Undertow")).text
    assert holding(hall, "Alice") == set()


async def test_it_works_in_a_direct_message_and_asks_first(hall):
    await hall.alice.slash("play", deck="Undertow")
    assert "30 days" in (await hall.alice.slash_in_dm("privacy")).text
    await hall.alice.slash("privacy")
    await press(hall.alice, "Delete my data…", "Keep my data")
    assert holding(hall, "Alice") == {"challenges"}


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_server_rests_when_it_removes_the_bot_and_is_deleted_after_30_days(
    hall, lived_in, while_down
):
    _, event = lived_in
    visitor, channel = hall.visit(hall.carol)
    await hall.settle()
    await visitor.slash(
        "play", channel, deck="Undertow", pace="slow", opponent=hall.member("Di", visitor.actor.guild)
    )
    undecided = await event.pairs()
    remove_bot(hall, heard=not while_down)
    await (hall.restart() if while_down else hall.settle())
    requests = len(hall.env.http_requests)

    await run_scheduler(hall, after_days=29)
    records = await hall.env.bot.store.matches.records([1, 4])
    assert [(record.finished, AWAY in record.holds) for record in records.values()] == [(False, True)] * 2
    assert await event.pairs() == undecided
    assert all(str(channel.id) in each.path for each in hall.env.http_requests[requests:])
    assert holding(hall, "Harbour") >= {"card_sets"}

    await visitor.slash("play", channel, deck="Undertow")
    await run_scheduler(hall, after_days=1.001)
    await visitor.slash("play", channel, deck="Undertow")
    assert {name for name, rows in contents(hall).items() if rows} - NOT_A_SERVERS == {"challenges"}
    traces = str(hall.guild.id), "Harbour", "Alice"
    assert (holding(hall, *traces), on_disk(hall, *traces)) == (set(), [])


async def test_a_showing_that_ends_after_the_bots_removal_is_not_tried_again(hall):
    event = await Event.create(hall, players=2)
    await event["Ann"].press("Play my match", event.home)
    remove_bot(hall)
    await hall.settle()
    requests, bot = len(hall.env.http_requests), hall.env.bot
    match, state = await bot.matches.get(1), await event.state()

    await match.update_record(lambda record: record.with_delivery(redraw_at=match.now() + 30))
    await bot.leagues.shown(state, state.league.message, again_in=30)
    await hall.wait(60)

    assert hall.env.http_requests[requests:] == []
    assert await bot.store.matches.due(match.now() + DAY, 10) == []


async def test_a_deleted_servers_match_is_gone_from_memory_too(hall):
    hall.deny(create_public_threads=True)
    await duel(hall, hall.alice, hall.bob)
    add_again = remove_bot(hall)
    await hall.settle()
    await run_scheduler(hall, after_days=31)
    add_again()
    await hall.settle()

    for press_id in ("hand:1", "rematch:1"):
        assert "no longer exists" in (await hall.alice.press_id(press_id, hall.board)).text


async def test_a_server_that_adds_the_bot_again_in_time_keeps_everything(hall):
    event = await Event.create(hall, players=2)
    await event["Ann"].press("Play my match", event.home)
    add_again = remove_bot(hall)
    await run_scheduler(hall, after_days=29)
    add_again()
    await hall.settle()
    await run_scheduler(hall, after_days=2)

    assert "paused" not in event.home.text
    await event.concede("Ann")
    assert (await event.state()).league.champion == event["Ben"].id


async def test_an_outage_is_no_removal_and_nor_is_a_shard_that_is_not_ready(hall, monkeypatch):
    await hall.start()
    hall.env.backend.emit("GUILD_DELETE", {"id": str(hall.guild.id), "unavailable": True})
    await run_scheduler(hall)
    monkeypatch.setattr(hall.env.bot.scheduler.display, "is_ready", lambda: False)
    monkeypatch.setattr(hall.env.bot, "get_guild", lambda _: None)
    await run_scheduler(hall)

    assert not contents(hall)["departures"]
    assert not (await hall.env.bot.matches.get(1)).record.finished


async def test_a_missing_servers_matches_are_held_and_its_days_count_only_while_the_bot_runs(hall, caplog):
    event = await Event.create(hall, players=2)
    await event.staff("league pause")
    await hall.start()
    await hall.carol.slash("play", opponent=hall.computer, deck="Undertow")
    await hall.wait(1)
    add_again = remove_bot(hall)
    await run_scheduler(hall, after_days=2)
    assert f"no longer in server {hall.guild.id}" in caplog.text
    await hall.restart(down_for=31 * DAY)
    await run_scheduler(hall)
    add_again()
    await hall.settle()
    await hall.wait(20)

    records = await hall.env.bot.store.matches.records([1, 2])
    assert [(each.finished, each.holds) for each in records.values()] == [(False, ())] * 2
    assert (await event.state()).league.paused_at is not None  # its organiser's pause stands
    for person in (hall.alice, hall.bob):
        await person.slash("help")
        await person.press_id("hand:1")
    await hall.to_move().move_at_random(Random(0))
    assert "The bot is back" in (await hall.alice.press_id("log:1:0")).text
