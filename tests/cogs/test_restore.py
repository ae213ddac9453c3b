import asyncio
import shutil
from random import Random

import pytest

from bot.cli import main
from bot.records.clock import DAY
from bot.store.backups import DAILY, Backups
from tests.cogs.leagues import Event
from tests.cogs.members.deleting import contents, delete, holding, on_disk, remove_bot, run_scheduler
from tests.cogs.steps import duel, press


@pytest.fixture(autouse=True)
def no_pictures(hall):
    hall.deny(attach_files=True)


async def command(hall, *arguments):
    arguments = [*map(str, arguments), "--database", str(hall.settings.database)]
    return await asyncio.to_thread(main, arguments)


async def back_up(hall):
    await hall.wait(1)
    copy = hall.settings.database.with_name("copy.db")
    assert await command(hall, "backup", copy) == 0
    await hall.wait(1)
    return copy


async def restore(hall, copy, mishap=lambda _: None):
    await hall.wait(1)
    await hall.kill()
    mishap(hall.settings.database)
    assert await command(hall, "restore", copy) == 0
    await hall.restart(down_for=5)
    await hall.wait(1)


def lose_everything(database):
    database.unlink()
    shutil.rmtree(Backups(database).folder)


@pytest.mark.parametrize("mishap", [lambda _: None, lose_everything], ids=["kept", "lost"])
async def test_no_id_is_given_out_again_and_an_old_concession_reaches_no_new_match(hall, mishap):
    copy = await back_up(hall)
    await hall.start()
    await press(hall.alice, "Options", "Concede")
    old, run = hall.alice.screen, hall.env.bot.store.run
    used = dict(await run("SELECT name, seq FROM sqlite_sequence"))

    await restore(hall, copy, mishap)
    skipped = dict(await hall.env.bot.store.run("SELECT name, seq FROM sqlite_sequence"))
    await hall.start()

    assert all(skipped[name] >= used.get(name, 1) for name in skipped)
    assert set(skipped) >= {
        "matches",
        "challenges",
        "leagues",
        "decks",
        "server_sets",
        "held_sets",
        "rulings",
    }
    assert "restored a backup" in (await hall.alice.press("Yes, concede", old)).text
    await hall.alice.slash("help")
    assert "no longer exists" in (await hall.alice.press_id(old.buttons["Yes, concede"])).text
    assert not hall.over


async def test_a_match_that_was_rolled_back_refuses_its_old_buttons_and_goes_on(hall):
    await hall.start()
    copy, rng = await back_up(hall), Random(0)
    while not contents(hall)["moves"]:
        await hall.to_move().move_at_random(rng)
    mover = hall.to_move()
    old = await mover.open_hand()
    await restore(hall, copy)

    for stale in (old.move_ids[old.moves[0]], "call_agree:1:0", "lg_confirm:1:1:2-0"):
        assert "restored a backup" in (await mover.press_id(stale, old)).text
    assert not contents(hall)["moves"]

    await hall.restart()
    assert "I did not do that" in (await mover.press(old.moves[0], old)).text
    await hall.alice.open_hand()
    await hall.bob.open_hand()
    assert "moves made after it are undone" in hall.to_move().screen.text
    for _ in range(10):
        await hall.to_move().move_at_random(rng)
    assert contents(hall)["moves"]


@pytest.mark.parametrize(
    "mishap",
    [lambda _: None, lambda path: path.unlink(), lambda path: path.write_bytes(b"rubbish" * 999)],
    ids=["kept", "lost", "damaged"],
)
async def test_a_member_deleted_since_stays_deleted_and_one_who_came_back_before_stays(hall, mishap):
    member = hall.member("Zephyrine")
    await delete(hall.bob)
    await Event.create(hall, people={"Zephyrine": member, "Bob": hall.bob})
    await duel(hall, member, hall.bob)
    copy = await back_up(hall)
    await delete(member)

    await restore(hall, copy, mishap)

    traces = "Zephyrine", str(member.id)
    assert (holding(hall, *traces), on_disk(hall, *traces)) == (set(), [])
    assert str(member.id).encode() not in Backups(hall.settings.database).deletions.read_bytes()
    assert "concedes, and Bob wins" in hall.board.text


async def test_a_server_deleted_since_stays_deleted_and_leaves_the_backups_in_a_week(hall):
    await hall.start()
    copy, backups = await back_up(hall), Backups(hall.settings.database)
    remove_bot(hall)
    await hall.settle()
    await run_scheduler(hall, after_days=30.1)

    def copies_with_it():
        return [each for each in backups.copies() if str(hall.guild.id).encode() in each.path.read_bytes()]

    assert copies_with_it()
    await restore(hall, copy, lambda path: path.unlink())
    assert holding(hall, str(hall.guild.id), "Alice") == set()
    for _ in range(8):
        await hall.wait(DAY)
    assert (len(backups.copies(DAILY)), copies_with_it()) == (7, [])


async def test_a_move_to_another_application_posts_each_board_again(hall):
    await hall.start(pace="slow")
    old, bot = hall.board.id, hall.env.bot
    await bot.store.facts.put("application", "7")
    hall.settings = hall.settings.model_copy(update={"move_to_application": bot.application_id})
    hall.fail_next("PATCH", f"/channels/*/messages/{old}", 403, 50005)

    await hall.restart()
    await hall.wait(1)

    assert hall.board.id != old
    assert await hall.env.bot.store.facts.get("application") == str(bot.application_id)
