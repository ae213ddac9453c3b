import json
import sqlite3

import pytest

from bot.errors import StorageError
from bot.records.clock import DAY
from rules.runner.match_runner import MatchRunner
from tests.cogs.leagues import Event
from tests.rules.vcard.scenario import scenario


@pytest.fixture
async def alice(hall):
    await hall.arrange(scenario(hurried=True, own=["Sky"], enemy=["Vei"], hand=["Tob", "Silvervale", "Meat"]))
    return hall.alice


async def test_a_deleted_board_comes_back(hall, alice):
    hall.delete(hall.board)
    await alice.press("Play Tob")
    assert "Alice plays Tob" in hall.board.text


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 50083)])
async def test_a_board_that_cannot_be_edited_is_posted_afresh(hall, alice, status, code):
    old = hall.board.id
    hall.fail_next("PATCH", "/channels/*/messages/*", status, code)

    await alice.press("Play Tob")

    (board,) = hall.boards
    assert board.id != old


async def test_losing_attach_files_turns_the_board_to_text(hall, alice):
    hall.fail_next("PATCH", "/channels/*/messages/*", 403, 50013)
    await alice.press("Play Tob")

    assert hall.board.alt_texts == []
    assert "Vei" in hall.board.text


async def test_a_board_catches_up_after_discord_fails(hall, alice):
    hall.fail_next("PATCH", "/channels/*/messages/*", 503)
    await alice.press("Play Tob")
    assert "plays Tob" not in hall.board.text

    await hall.wait(35)
    assert "plays Tob" in hall.board.text


async def test_a_press_that_cannot_be_stored_is_not_applied(hall, alice):
    store, panel = hall.env.bot.store, alice.screen
    await store.run("CREATE TEMP TRIGGER jam BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'jammed'); END")
    press = alice.send_press(panel.move_ids["Play Tob"])
    await hall.env.settle()
    assert "Something went wrong on my side" in press.followups[0].content
    assert "jammed" in hall.errors.records.pop()
    await store.run("DROP TRIGGER jam")

    await alice.press("Play Tob", panel)

    assert (await alice.press("Log")).text.count("plays Tob") == 1


async def test_the_computer_takes_its_turn_after_a_restart_cut_it_short(hall, monkeypatch):
    async def never_gets_to_it(table):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(MatchRunner, "play_computers", never_gets_to_it)
        await hall.alice.slash("play", game="vcard", opponent=hall.computer, deck="Undertow")
        assert "Computer to" in hall.board.text
        await hall.restart()

    await hall.wait(20)

    assert "Computer to" not in hall.board.text


async def test_a_match_keeps_the_cards_that_it_began_with(hall, alice):
    with sqlite3.connect(hall.settings.database) as sql:
        ((digest, source),) = sql.execute("SELECT digest, source FROM card_sets")
        older = json.loads(source)
        next(line for line in older["line"] if line["name"] == "Tob")["snap"] = [{"coins": 5}]
        sql.execute("INSERT INTO card_sets VALUES ('older', ?, 1)", (json.dumps(older),))
        sql.execute("UPDATE matches SET record = replace(record, ?, 'older')", (digest,))
    sql.close()
    await hall.restart()

    await alice.press("Play Tob")

    assert "Alice gains 5 Coins" in hall.board.text


async def test_a_match_whose_thread_is_deleted_moves_to_the_channel(hall, alice):
    hall.fail_next("PATCH", f"/channels/{hall.board.message.channel_id}/messages/*", 404, code=10003)

    await alice.press("Play Tob")

    assert [seen.message.channel_id for seen in hall.boards] == [hall.channel.id]
    assert "Tob" in hall.board.text


async def test_a_lost_permission_is_named_on_the_panels_until_it_is_back(hall, alice):
    for method in ("PATCH", "POST"):
        hall.fail_next(method, "/channels/*", 403, code=50001)

    await alice.press("Play Tob")

    for person in (alice, hall.bob):
        assert "until I have View Channel and Send Messages" in person.screen.text
    await hall.wait(25)
    assert "Tob" in hall.board.text
    assert "until I have" not in (await alice.open_hand()).text


async def concede_unseen(hall, alice, refusals):
    hall.fail_next("PATCH", "/channels/*", 403, code=50001, times=refusals)
    for label in ("Options", "Concede", "Yes, concede"):
        await alice.press(label)


async def test_a_match_that_ends_while_a_permission_is_lost_shows_its_result_afterwards(hall):
    hall.deny(create_public_threads=True)
    await hall.start()
    await hall.alice.open_hand()
    await concede_unseen(hall, hall.alice, refusals=2)
    assert "concedes" not in hall.board.text

    for _ in range(2):
        await hall.wait(25)

    assert "concedes" in hall.board.text


async def test_a_finished_board_that_is_always_refused_is_tried_ever_less_and_then_left(hall):
    hall.deny(create_public_threads=True)
    await hall.start()
    await hall.alice.open_hand()
    await concede_unseen(hall, hall.alice, refusals=99)

    async def tries_in(*waits):
        before = len(hall.env.http_requests)
        for seconds in waits:
            await hall.wait(seconds)
        return len(hall.env.http_requests) - before

    assert 3 <= await tries_in(*[21] * 16) <= 5
    await hall.wait(DAY)
    assert await tries_in(DAY, DAY) == 0


async def test_a_leagues_notice_is_posted_soon_after_a_permission_is_back(hall):
    event = await Event.create(hall, players=2)
    await event["Ann"].press("Play my match", event.home)
    hall.fail_next("PATCH", f"/channels/*/messages/{event.home.id}", 403, code=50001)
    await event.concede("Ann")
    assert await hall.env.bot.store.leagues.notices(1)

    await hall.wait(25)

    assert not await hall.env.bot.store.leagues.notices(1)


async def test_a_replaced_board_is_deleted_though_discord_fails_at_first(hall, alice):
    hall.fail_next("PATCH", "/channels/*/messages/*", 429, 30046)
    hall.fail_next("DELETE", "/channels/*/messages/*", 503)
    await alice.press("Play Tob")
    assert len(hall.boards) == 2

    await hall.wait(60)

    assert len(hall.boards) == 1


async def test_a_board_posted_just_before_a_crash_is_found_and_not_posted_again(hall, alice, monkeypatch):
    async def dies(*_, **__):
        raise StorageError("Down.")

    hall.delete(hall.board)
    with monkeypatch.context() as patch:
        patch.setattr(hall.env.bot.store.matches, "save", dies)
        await alice.press("Play Tob")
    posted = hall.board.id
    await hall.restart()

    await alice.open_hand()
    await alice.press("Play Meat")

    assert [board.id for board in hall.boards] == [posted]
    assert "Alice plays Meat" in hall.board.text


async def test_an_old_board_that_may_not_be_deleted_goes_once_it_may(hall, alice):
    hall.fail_next("PATCH", "/channels/*/messages/*", 429, 30046)
    hall.fail_next("DELETE", "/channels/*/messages/*", 403, 50001)
    await alice.press("Play Tob")
    await alice.press("Play Meat")
    assert len(hall.boards) == 2

    await hall.restart()
    await hall.wait(25)

    assert len(hall.boards) == 1


async def test_a_delete_that_is_always_refused_is_given_up(hall, alice):
    hall.fail_next("PATCH", "/channels/*/messages/*", 429, 30046)
    old = hall.board.id
    for _ in range(9):
        hall.fail_next("DELETE", f"/channels/*/messages/{old}", 400, 50083)
    await alice.press("Play Tob")

    for _ in range(9):
        await hall.wait(3600)

    deletes = [each for each in hall.env.http_requests if each.method == "DELETE" and str(old) in each.path]
    assert len(deletes) == 6
