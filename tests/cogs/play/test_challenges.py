import zlib

import pytest

from bot.records.clock import HOUR, MINUTE


async def test_a_challenge_pings_its_guest_and_keeps_both_decks_private(hall):
    picker = await hall.alice.slash("play", game="vcard", opponent=hall.bob)
    assert hall.public == []
    assert {"Undertow", "Overgrowth", "Wildfire", "Live Wire", "Chain Reaction"} < set(picker.buttons)

    await hall.alice.press("Overgrowth")
    (challenge,) = hall.public
    assert list(challenge.buttons) == ["Accept", "Decline", "Withdraw"]
    assert hall.pings(hall.bob) == 1

    await hall.bob.press("Accept", challenge)
    await hall.bob.press("Wildfire")
    (thread,) = hall.channel.threads
    assert thread.name == "VCard: Alice vs Bob"
    assert hall.board.message.channel_id == thread.id
    assert list(challenge.buttons) == ["Go to the match"]
    assert not any(name in seen.text for seen in hall.public for name in ("Overgrowth", "Wildfire"))


async def test_anyone_but_the_host_may_take_an_open_seat_and_the_first_has_it(hall):
    await hall.alice.slash("play", game="vcard", deck="live wire")
    (challenge,) = hall.public
    assert "your own challenge" in (await hall.alice.press("Take the seat", challenge)).text

    await hall.bob.press("Take the seat", challenge)
    await hall.carol.press("Take the seat", challenge)
    await hall.carol.press("Wildfire")

    assert "no longer open" in (await hall.bob.press("Wildfire")).text
    assert "Alice vs Carol" in hall.board.text
    assert len(hall.boards) == 1


async def test_a_host_who_tires_of_waiting_can_seat_the_computer(hall):
    await hall.alice.slash("play", game="vcard", deck="Undertow")
    (challenge,) = hall.public

    assert "whoever offered the seat" in (await hall.bob.press("Play the computer instead", challenge)).text
    await hall.alice.press("Play the computer instead", challenge)

    assert "Alice vs Computer" in hall.board.text


@pytest.mark.parametrize(
    ("who", "label", "why"),
    [
        ("carol", "Accept", "for someone else"),
        ("carol", "Decline", "Only the player who was challenged"),
        ("bob", "Withdraw", "Only the player who made"),
    ],
)
async def test_the_wrong_person_cannot_answer_a_challenge(hall, who, label, why):
    await hall.alice.slash("play", game="vcard", opponent=hall.bob, deck="Undertow")
    (challenge,) = hall.public

    assert why in (await getattr(hall, who).press(label, challenge)).text
    assert "Accept" in challenge.buttons


@pytest.mark.parametrize(
    ("who", "label", "fate"), [("bob", "Decline", "declined"), ("alice", "Withdraw", "withdrawn")]
)
async def test_a_challenge_can_be_called_off(hall, who, label, fate):
    await hall.alice.slash("play", game="vcard", opponent=hall.bob, deck="Undertow")
    (challenge,) = hall.public

    await getattr(hall, who).press(label, challenge)

    assert challenge.text == f"Alice's VCard challenge was {fate}."
    assert challenge.buttons == {}


@pytest.mark.parametrize(("pace", "life"), [("live", 15 * MINUTE), ("slow", 24 * HOUR)])
async def test_a_challenge_outlives_a_restart_and_then_expires(hall, pace, life):
    await hall.alice.slash("play", game="vcard", deck="Undertow", pace=pace)
    await hall.carol.slash("play", game="vcard", pace=pace)
    (challenge,) = hall.public
    await hall.restart()

    await hall.wait(life - 10)
    assert "Take the seat" in challenge.buttons
    await hall.wait(20)

    assert "expired" in challenge.text
    assert await hall.env.bot.store.run("SELECT * FROM challenges") == []


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"deck": "Undertoe"}, "no deck called “Undertoe”. Did you mean Undertow?"),
        ({"house_rules": "evolve_anyline"}, "Did you mean evolve_any_line?"),
        ({"house_rules": "max_ties"}, "max_ties needs a value"),
        ({"house_rules": "max_ties=0"}, "max_ties: Input should be greater than or equal to 1"),
    ],
)
async def test_bad_options_are_named_and_post_nothing(hall, options, why):
    assert why in (await hall.alice.slash("play", game="vcard", **options)).text
    assert hall.public == []


async def test_nobody_plays_themselves_or_another_bot(hall):
    other_bot = hall.member("Robo", bot=True)
    assert (
        "cannot challenge yourself"
        in (await hall.alice.slash("play", game="vcard", opponent=hall.alice)).text
    )
    assert "Other bots cannot play" in (await hall.alice.slash("play", game="vcard", opponent=other_bot)).text


async def test_house_rules_are_shown_and_reach_the_engine(hall):
    await hall.start(house_rules="Evolve_Any_Line; max_ties = 3")
    await hall.restart()

    assert "House rules: evolve_any_line, max_ties=3" in hall.board.text
    snapshot = zlib.decompress((await hall.env.bot.store.matches.load(1)).packed_snapshot)
    assert b'"evolve_any_line":true' in snapshot


async def test_decks_and_house_rules_are_suggested(hall):
    suggest = hall.alice.suggestions
    assert await suggest("play", "deck", "fire", game="vcard") == ["Wildfire"]
    assert await suggest("play", "house_rules", "evolve_any_line, max", game="vcard") == [
        "evolve_any_line, max_ties=10"
    ]


async def test_without_threads_the_match_stays_in_the_channel_with_the_hand_below_it(hall):
    hall.deny(create_public_threads=True)
    await hall.alice.slash("play", game="vcard", opponent=hall.computer, deck="Undertow")

    assert hall.channel.threads == []
    assert hall.alice.screen.has_decision
    assert hall.alice.screen.id > hall.board.id


async def test_a_thread_that_cannot_be_made_leaves_the_match_in_the_channel(hall):
    hall.fail_next("POST", "/channels/*/threads", 400, 160006)
    await hall.start()
    assert hall.board.message.channel_id == hall.channel.id


async def test_a_missing_permission_is_named(hall):
    hall.deny(send_messages=True)
    assert "I need the permission: Send Messages" in (await hall.alice.slash("play", game="vcard")).text


async def test_a_player_has_several_matches_and_finds_them_all(hall):
    await hall.start()
    for _ in range(8):
        await hall.alice.slash("play", game="vcard", opponent=hall.computer, deck="Undertow")
    await hall.carol.slash("play", game="vcard", opponent=hall.alice, deck="Undertow")

    first = await hall.alice.slash("matches")
    assert first.text.count(" against ") == 8
    second = await hall.alice.press("Next (2 of 2)")
    assert "Carol challenges you" in second.text
    assert (await hall.alice.press("My hand")).alt_texts


async def test_a_match_cannot_be_reached_from_another_server(hall):
    await hall.start()
    elsewhere = hall.env.create_guild("Elsewhere")
    stranger = hall.member("Dave", elsewhere)
    await hall.settle()
    await stranger.slash("matches", elsewhere.create_text_channel("general"))

    assert "another server" in (await stranger.press_id("log:1:0")).text


async def test_names_never_ping_or_format(hall):
    hall.alice = hall.member("x", global_name="@everyone **[a](http://b.c) <@1>")
    hall.bob = hall.member("y", global_name="# ||`_~~\\")
    await hall.start()

    shown = hall.board.raw_text.replace("\u200b", "·")
    assert r"**@·everyone \*\*\[a\](http:·//b.c) \<@·1\>**" in shown
    assert r"**\# \|\|\`\_\~\~\\**" in hall.board.raw_text


async def test_a_member_is_challenged_from_their_context_menu(hall):
    await hall.alice.use_app_on(hall.bob, "Challenge")
    await hall.alice.press("Undertow")
    assert hall.pings(hall.bob) == 1
    await hall.bob.press("Accept", hall.public[-1])
    await hall.bob.press("Wildfire")

    assert (await hall.env.bot.matches.get(1)).record.names == ("Alice", "Bob")
    refusal = (await hall.carol.slash("play", opponent=hall.carol)).text
    assert (await hall.carol.use_app_on(hall.carol, "Challenge")).text == refusal
