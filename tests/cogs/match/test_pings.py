"""Whatever needs a player's attention reaches their lock screen."""

import json

import pytest

from bot.errors import StorageError
from bot.records.clock import HOUR, MINUTE
from tests.cogs.leagues import Event
from tests.cogs.limits import check_limits, check_notifies
from tests.cogs.match.steps import arrange, said_to


async def press_all(person, *labels):
    for label in labels:
        await person.press(label)


def test_the_harness_fails_a_ping_that_would_tell_nobody():
    row = {"type": 1, "components": [{"type": 2, "label": "Go", "custom_id": "go"}]}
    allowed = {"parse": [], "users": [1], "roles": [2]}
    good = {"content": "Move.\n<@1> <@&2>", "components": [row], "allowed_mentions": allowed}
    check_limits(good)
    check_notifies("POST", good, lambda _: True)
    for change, fault in (
        ({"content": None, "components": [{"type": 10, "content": "Move <@1>"}, row]}, "no content"),
        ({"content": "**Move** <@1> <@&2>"}, "markdown"),
        ({"content": "Move <t:1:R> <@1> <@&2>"}, "timestamp"),
        ({"content": "Move <@1>"}, "no mention"),
        ({"components": []}, "no button"),
    ):
        with pytest.raises(AssertionError, match=fault):
            check_limits(good | change)
    with pytest.raises(AssertionError, match="an edit"):
        check_notifies("PATCH", good, lambda _: True)
    with pytest.raises(AssertionError, match="a role"):
        check_notifies("POST", good, lambda _: False)


async def test_a_declined_challenge_pings_its_host_with_names_that_read_as_they_are(hall):
    hall.bob = hall.member("x", global_name="cool_guy **2** <@1>")
    await hall.alice.slash("play", game="vcard", opponent=hall.bob, deck="Undertow")
    assert said_to(hall, hall.bob) == ["⚔️ Alice challenges you to VCard. The offer lasts 15 minutes."]

    await hall.bob.press("Decline", hall.public[0])

    assert said_to(hall, hall.alice) == ["⚔️ cool_guy ∗∗2∗∗ ‹@\u200b1› declines your VCard challenge."]


async def test_a_ping_posted_just_before_a_crash_is_found_and_not_posted_again(hall, monkeypatch):
    await arrange(hall)
    await hall.alice.press("End turn")
    save = hall.env.bot.store.matches.save

    async def dies_after_the_ping(record, **how):
        if record.delivery.seats[1].mention:
            raise StorageError("Down.")
        await save(record, **how)

    monkeypatch.setattr(hall.env.bot.store.matches, "save", dies_after_the_ping)
    await hall.wait(35)
    (posted,) = hall.mentions(hall.bob)
    await hall.restart()
    await hall.wait(35)

    assert [seen.id for seen in hall.mentions(hall.bob)] == [posted.id]
    await hall.bob.press("My hand", posted)
    assert hall.mentions(hall.bob) == []


async def test_a_draw_offer_its_refusal_and_the_result_each_ping_the_other_player(hall):
    await arrange(hall)
    await press_all(hall.alice, "Options", "Offer a draw")
    assert said_to(hall, hall.bob) == ["🤝 Alice offers a draw in your VCard match."]

    await hall.bob.press("No draw", hall.mentions(hall.bob)[0])
    assert said_to(hall, hall.bob) == []
    assert said_to(hall, hall.alice) == ["🤝 Bob declines your draw offer, so your VCard match goes on."]

    await press_all(hall.alice, "Options", "Offer a draw")
    assert said_to(hall, hall.bob) == [], "a second offer in one turn"
    await hall.bob.press("Accept draw", hall.board)
    await hall.restart()
    await hall.wait(MINUTE)
    assert said_to(hall, hall.bob) == []
    assert said_to(hall, hall.alice) == [
        "🤝 Your VCard match against Bob is over. The players agree to a draw."
    ]


@pytest.mark.parametrize(
    ("answer", "words"), [("Allow the take-back", "Bob lets you"), ("Let the move stand", "Bob says no")]
)
async def test_a_take_back_pings_both_ways(hall, answer, words):
    await arrange(hall)
    await press_all(hall.alice, "Play Tob", "Take back")
    (asked,) = hall.mentions(hall.bob)
    assert "Alice asks to take a move back" in asked.text

    await hall.bob.press(answer, asked)

    assert said_to(hall, hall.bob) == []
    assert words in said_to(hall, hall.alice)[0]


async def test_a_confirmed_report_pings_whoever_made_it(hall):
    cup = await Event.create(hall, 2)
    await cup.on_paper("Ann", "Ben")
    assert "📣 Cup · Ben confirms that Ann beats Ben 1–0." in said_to(hall, cup["Ann"])


async def test_both_players_are_added_to_their_thread(hall):
    await hall.start()
    (thread,) = hall.channel.threads
    assert {hall.alice.id, hall.bob.id} <= set(hall.env.backend.get_thread(thread.id).thread_members)


async def test_staff_are_told_of_a_role_that_calls_cannot_notify(hall):
    hall.deny(mention_everyone=True)
    mona, quiet = hall.manager(), hall.guild.create_role("Judges")
    loud = hall.guild.create_role("Referees", mentionable=True)
    await hall.settle()

    for seen in (await mona.slash("staff setup", judge_role=quiet), await mona.slash("staff check")):
        assert "The judge role cannot be mentioned" in seen.text
        assert "✅ I have" not in seen.text
    assert "cannot be mentioned" not in (await mona.slash("staff setup", judge_role=loud)).text


async def turn_dms_on(person):
    await person.slash("settings")
    return await person.press_beside("Reminders by DM: off")


async def test_reminders_come_by_dm_to_those_who_ask_until_their_data_is_deleted(hall):
    await arrange(hall, pace="slow")
    await turn_dms_on(hall.bob)
    await hall.wait(16 * MINUTE)
    await hall.alice.press("End turn")

    trial, reminder = hall.direct_messages(hall.bob)
    assert "Your reminders will come here" in trial.text
    assert reminder.text.startswith(
        "⏳ It is your decision in your VCard match against Alice. You have 24 hours."
    )
    assert list(reminder.buttons) == ["Go there"]

    await hall.bob.slash("privacy")
    export = await hall.bob.press(next(label for label in hall.bob.screen.buttons if "Delete" not in label))
    assert json.loads(hall.file_of(export, ".json"))["settings"]["remind_by_dm"] is True
    await hall.bob.press_id("privacy_delete")
    assert "Reminders by DM: off" in (await hall.bob.slash("settings")).text
    assert "is over" in said_to(hall, hall.alice)[0]
    assert hall.direct_messages(hall.alice) == []


async def test_closed_dms_are_named_in_settings_and_never_matter_to_play(hall):
    await arrange(hall, pace="slow")
    await turn_dms_on(hall.bob)
    path = f"/channels/{hall.direct_messages(hall.bob)[0].message.channel_id}/messages"
    async with hall.failing("POST", path, 403, 50007):
        await hall.bob.press_beside("Reminders by DM: on")
        assert "I could not DM you" in (await turn_dms_on(hall.bob)).text
        await hall.wait(2 * HOUR)
        await hall.alice.press("End turn")
        for hours in (24, 6):
            await hall.wait(hours * HOUR)

    assert "Bob ran out of time" in hall.board.text
