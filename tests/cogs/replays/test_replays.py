import io
import sqlite3
from random import Random

import discord
import pytest
from PIL import Image

from cogs.replays.commands import shots_of
from renderer.painters import PAINTERS
from renderer.shared.animation import Shot, TooLargeError, animation
from rules.core.engine.events import PLAYER, LogKind, with_names
from rules.core.engine.state import SEATS
from rules.games import GAMES
from tests.cogs.harness import at_random, directly
from tests.cogs.leagues import Event
from tests.rules.waifur.scenario import scenario as waifur_scenario

VCARD = GAMES["vcard"]


async def watch_a_match(hall, game):
    """Returns what each seat and the channel could see after each move."""
    await hall.start(game.key, [deck.name for deck in game.starters[:2]])
    random_move, seen = directly(at_random(Random(0))), []

    async def move(match):
        await random_move(match)
        seen.append({viewer: match.runner.view(viewer).visible for viewer in (*SEATS, None)})

    await hall.play_out(move=move)
    await hall.wait(20)
    return seen


async def conceded(hall, played=False):
    await hall.start()
    hand, rng = hall.alice.screen.alt_texts[-1], Random(0)
    while played and (await hall.env.bot.matches.get(1)).record.turn < 3:
        await hall.to_move().move_at_random(rng)
    for label in ("Options", "Concede", "Yes, concede"):
        await hall.alice.press(label)
    return hand


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_replay_holds_what_each_viewer_saw_and_needs_no_snapshot(hall, game):
    seen = await watch_a_match(hall, game)
    scores = [event for event in await hall.env.bot.store.histories.events(1) if event.kind == "score"]
    summary = hall.board.text
    with sqlite3.connect(hall.settings.database) as sql:
        sql.execute("UPDATE matches SET snapshot = x'00'")
    sql.close()
    await hall.restart()

    assert all(
        event.public[-12:] in summary.replace("Alice", "\ue000").replace("Bob", "\ue001")
        for event in scores[-10:]
    )
    for seat, person in ((0, hall.alice), (1, hall.bob), (None, hall.carol)):
        replay = (await hall.env.bot.replays.open(hall.guild.id, 1, person.id)).replay
        shown = {
            (replay.board(each), replay.hand(each, seat) if seat is not None else ())
            for each in replay.scenes[1:]
        }
        lived = {(each[seat].board, each[seat].hand) for each in seen}
        assert shown <= lived
        assert len(lived - shown) <= 1
        assert all(set(each.hands) == {seat} - {None} for each in replay.scenes)
    await hall.carol.press("Replay", hall.board)
    assert "Step 2 of" in (await hall.carol.press("Next ▶")).text
    for _ in range(2):
        third = (await hall.carol.press("Turn ⏭")).text
    await hall.carol.press("Turn ⏭")
    assert (await hall.carol.press("⏮ Turn")).text == third
    assert "wins" in (await hall.carol.press("End")).text


async def test_a_step_by_turn_tells_the_whole_turn(hall):
    hall.deny(attach_files=True)
    await watch_a_match(hall, VCARD)
    log = await (await hall.env.bot.matches.get(1)).log(None)
    start, end = [at for at, line in enumerate(log) if line.kind is LogKind.HEADING][1:3]
    await hall.carol.press("Replay", hall.board)

    for _ in range(3):
        screen = await hall.carol.press("Turn ⏭")

    names = (await hall.env.bot.matches.get(1)).record.names
    assert all(with_names(line.text, names) in screen.text for line in log[start:end])


async def test_the_summary_dates_a_deletion_and_puts_it_down_to_the_attack_not_the_reaction(hall):
    (alice, bob), position = PLAYER, waifur_scenario()
    for kind, text in (
        (LogKind.HEADING, f"Turn 4: {bob}"),
        (LogKind.ACTION, f"{bob}'s Arc Sabre attacks {alice}'s Rondo."),
        (LogKind.ACTION, f"{alice}'s Thorn Mesh triggers."),
        (LogKind.EFFECT, "Rondo takes 5 CDMG."),
        (LogKind.SCORE, f"{alice}'s Rondo is deleted."),
        (LogKind.ACTION, f"{bob}'s Stinger attacks {alice}'s Quill."),
        (LogKind.ACTION, f"{bob}'s Leech Worm triggers."),
        (LogKind.EFFECT, f"{alice}'s Quill takes 1 CDMG."),
        (LogKind.SCORE, f"{alice}'s Quill is deleted."),
    ):
        position.sitting.match.announce(text, kind)

    await hall.arrange(position)
    for label in ("Options", "Concede", "Yes, concede"):
        await hall.alice.press(label)

    assert "Turn 4: Bob's Arc Sabre attacks Alice's Rondo. Alice's Rondo is deleted." in hall.board.text
    assert "Turn 4: Bob's Leech Worm triggers. Alice's Quill is deleted." in hall.board.text


async def test_others_see_hands_only_if_both_players_allow_it(hall):
    hand = await conceded(hall, played=True)
    events = await hall.env.bot.store.histories.events(1)
    secret = next(each.secret for each in events if each.owner == 0).replace("\ue000", "Alice")
    await hall.carol.slash("replay")
    assert "Bob beat Alice" in hall.carol.screen.text

    assert hand in (await hall.alice.press("Replay")).alt_texts
    replay = hall.alice.screen
    assert secret in hall.file_of(await hall.alice.press("Log as text")).decode()
    await hall.alice.press("Let others see my hand", replay)
    for other in (hall.bob, hall.carol):
        assert hand not in (await other.slash("replay", match="1")).alt_texts
        assert secret not in hall.file_of(await other.press("Log as text")).decode()
    await hall.bob.slash("replay", match="1")
    await hall.bob.press("Let others see my hand")
    assert hand in (await hall.carol.slash("replay", match="#1")).alt_texts
    await hall.alice.press("Hide my hand")

    assert hand not in (await hall.carol.slash("replay", match="1")).alt_texts
    assert "no seat" in (await hall.carol.press_id("replay_hand:1:0:1")).text


async def test_a_leagues_hands_stay_closed_until_its_lists_are_public(hall):
    cup = await Event.create(hall, 2)
    await cup.concede("Ann")
    for person in cup.people.values():
        await person.slash("replay", match="1")
        await person.press("Let others see my hand")

    assert len(cup["Ben"].screen.alt_texts) == 2
    assert len((await cup.organiser.slash("replay", match="1")).alt_texts) == 1
    await cup.staff("league publish")
    assert len((await cup.organiser.slash("replay", match="1")).alt_texts) == 3


async def test_only_finished_matches_of_this_server_are_replayed(hall):
    await hall.start()
    assert "still under way" in (await hall.carol.slash("replay", match="1")).text
    for label in ("Options", "Concede", "Yes, concede"):
        await hall.alice.press(label)
    alice, channel = hall.visit(hall.alice)

    assert "no such match" in (await alice.slash("replay", channel, match="1")).text
    assert "No finished match" in (await hall.carol.slash("replay", member=hall.carol)).text
    assert await hall.carol.suggestions("replay", "match", "bob") == ["1"]


async def test_the_log_and_the_animation_are_exported(hall):
    await conceded(hall)
    await hall.carol.press("Replay", hall.board)
    replay = hall.carol.screen

    log = hall.file_of(await hall.carol.press("Log as text", replay)).decode()
    film = Image.open(io.BytesIO(hall.file_of(await hall.carol.press("Animation", replay), ".gif")))

    assert log.startswith("Bob beat Alice · VCard")
    assert log.endswith("Alice concedes, and Bob wins.\n")
    assert film.n_frames == 2


async def test_an_animation_sheds_frames_to_fit(hall):
    await hall.start()
    board = (await hall.env.bot.matches.get(1)).runner.view(None).visible.board
    shots = [Shot(board, f"Move {n} " * 9, key=n == 3) for n in range(12)]

    def film(most_bytes):
        return animation(PAINTERS["vcard"], shots, ("A", "B"), most_bytes).data

    whole = film(10**7)
    assert [Image.open(io.BytesIO(data)).n_frames for data in (whole, film(len(whole) - 1))] == [12, 6]
    with pytest.raises(TooLargeError):
        film(100)


async def test_a_match_in_a_closed_channel_is_not_replayed_to_outsiders(hall):
    open_channel, sees = hall.channel, discord.PermissionOverwrite(view_channel=True)
    insiders = dict.fromkeys((hall.alice.actor, hall.bob.actor, hall.env.bot.user), sees)
    closed = {hall.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hall.channel = hall.guild.create_text_channel("staff", overwrites=closed | insiders)
    await conceded(hall)
    hall.channel = open_channel

    assert "cannot see" in (await hall.carol.slash("replay", match="1")).text
    assert "cannot see" in (await hall.carol.press_id("replay_film:1")).text
    assert "Alice" not in (await hall.carol.slash("replay")).text
    assert await hall.carol.suggestions("replay", "match", "") == []
    assert "Step 1" in (await hall.alice.slash("replay", match="1")).text


async def test_a_match_whose_channel_is_gone_is_for_its_players_and_staff(hall):
    lobby, hall.channel = hall.channel, hall.guild.create_text_channel("finals")
    await conceded(hall)
    hall.env.backend.delete_channel(hall.channel.id)
    hall.channel = lobby
    await hall.settle()

    assert "cannot see" in (await hall.carol.slash("replay", match="1")).text
    assert await hall.carol.suggestions("replay", "match", "") == []
    for person in (hall.alice, hall.manager()):
        assert "Step 1" in (await person.slash("replay", match="1")).text


async def test_the_step_buttons_are_the_last_row_and_a_combats_frame_has_its_fighters(hall):
    await watch_a_match(hall, VCARD)
    viewing = await hall.env.bot.replays.open(hall.guild.id, 1, None)

    screen = await hall.alice.slash("replay", match="1")
    combats = [shot.board for shot in shots_of(viewing) if shot.key and "wins the combat" in shot.caption]

    last_row = screen.message.components[0]["components"][-1]["components"]
    assert "Next ▶" in [each["label"] for each in last_row]
    assert len(combats) > 2
    assert all(any(side.spots[0] for side in board.sides) for board in combats)
