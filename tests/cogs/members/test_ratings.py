from random import Random

import pytest

from bot.records import Entrant, RatedMatch
from bot.store import ratings
from rules.games import GAMES
from rules.league.ratings import Rating, rated
from tests.cogs.own_sets import import_deck, upload


def match(source, first, second, score, guild_id, game="vcard", **more):
    players = tuple(Entrant(user_id=each, name=f"P{each}") for each in (first, second))
    return RatedMatch(
        source=str(source), guild_id=guild_id, game=game, players=players, score=score, at=0, **more
    )


async def put(hall, *matches):
    async with hall.env.bot.store.transaction() as sql:
        await hall.env.bot.store.ratings.put(sql, matches)


def recomputed(matches):
    now, changes = {}, {}
    for each in (each for each in matches if each.score is not None):
        ids = [player.user_id for player in each.players]
        before = [now.get(user_id, Rating()) for user_id in ids]
        for user_id, own, other, score in zip(
            ids, before, before[::-1], (each.score, 1 - each.score), strict=True
        ):
            now[user_id] = rated(own, [(other, score)])
            changes.setdefault(user_id, []).insert(0, (score, round(now[user_id].rating) - round(own.rating)))
    return now, changes


@pytest.mark.parametrize("seed", range(2))
async def test_after_any_corrections_ratings_equal_a_clean_recomputation(hall, seed):
    rng, store = Random(seed), hall.env.bot.store.ratings
    scopes = {(1, "vcard"): {}, (1, "waifur"): {}, (2, "vcard"): {}}
    for _ in range(120):
        scope = rng.choice(list(scopes))
        latest = match(rng.randrange(12), *rng.sample(range(1, 8), 2), rng.choice([1, 0.5, 0, None]), *scope)
        scopes[scope][latest.source] = latest
        await put(hall, latest)
        for each, matches in scopes.items():
            top = await store.top(*each, 99)
            assert {place.user_id: place.career.glicko for place in top} == recomputed(matches.values())[0]
    for scope, matches in scopes.items():
        changes = recomputed(matches.values())[1]
        for place in await store.top(*scope, 99):
            history = await store.history(*scope, place.user_id, 99, 0)
            assert [(past.score, past.change) for past in history] == changes[place.user_id]
            assert place.career[3:] == tuple([past.score for past in history].count(s) for s in (1, 0, 0.5))
            assert await store.place(*scope, place.user_id) == place


async def test_a_long_history_is_corrected_in_batches_across_new_results_and_a_restart(hall, monkeypatch):
    monkeypatch.setattr(ratings, "BATCH", 3)
    rng, matches = Random(0), {}

    async def enter(source):
        matches[source] = match(source, *rng.sample(range(1, 9), 2), rng.choice([1, 0.5, 0, None]), 1)
        await put(hall, matches[source])

    async def stored():
        return {
            place.user_id: place.career.glicko
            for place in await hall.env.bot.store.ratings.top(1, "vcard", 99)
        }

    for source in (*range(40), 20, 2, 40, 30, 41):
        await enter(source)
    assert await stored() != recomputed(matches.values())[0]

    await hall.restart()
    await hall.wait(5)

    assert await stored() == recomputed(matches.values())[0]


async def test_no_query_scans_or_sorts_the_history(hall):
    store, statements = hall.env.bot.store, []
    await put(hall, *(match(number, 1, 2, 1, 1) for number in range(3)))
    async with store.transaction() as sql:
        await sql.set_trace_callback(statements.append)
        await store.ratings.put(sql, [match(0, 1, 2, 1, 1).but(at=5)])
        assert len(statements) == 1
        await store.ratings.put(sql, [match(3, 1, 2, 1, 1)])
    await store.ratings.top(1, "vcard", 5)
    await store.ratings.place(1, "vcard", 1)
    await store.ratings.history(1, "vcard", 1, 5, 0)
    await sql.set_trace_callback(None)

    steps = [row[3] for each in statements for row in await store.run(f"EXPLAIN QUERY PLAN {each}")]
    assert any("SEARCH" in step for step in steps)
    assert not [step for step in steps if ("SCAN" in step and "VIRTUAL" not in step) or "TEMP" in step]


async def test_a_profile_shows_the_rating_and_pages_through_the_history(hall):
    guild, alice = hall.guild.id, hall.alice.id
    await put(hall, match(0, 7, alice, 0, guild, "waifur", words="*Winter* Cup, round 1", games=(1, 2, 0)))
    first = await hall.alice.slash("profile")
    assert "Rating 1662 ± 290 (provisional)\nRanked after 2 more matches · 1 won, 0 lost" in first.text
    assert "Beat P7 2–1 · +162\n-# *Winter* Cup, round 1" in first.text
    assert "\\*Winter\\*" in first.raw_text
    await put(hall, *(match(number, alice, 8, 0.5, guild, "waifur") for number in range(1, 9)))

    assert (await hall.bob.slash("profile", member=hall.alice)).text.count("Drew with P8") == 8
    assert "Beat P7" in (await hall.bob.press("Next (2 of 2)")).text
    await hall.bob.press("Show the channel")
    assert "Shown by Bob" in hall.public[-1].text
    assert not hall.public[-1].buttons
    assert "no rated VCard match" in (await hall.bob.press("VCard")).text

    visitor, elsewhere = hall.visit(hall.alice)
    await hall.settle()
    assert "no rated" in (await visitor.slash("profile", elsewhere, game="waifur")).text
    assert "Nobody has played" in (await visitor.slash("leaderboard", elsewhere, game="waifur")).text


async def test_one_lucky_win_does_not_top_the_leaderboard_and_your_own_place_is_shown(hall):
    guild = hall.guild.id
    await put(
        hall, *(match(f"{a} {b}", a, b, 1, guild) for a in range(1, 18) for b in range(a + 1, min(a + 5, 18)))
    )
    await put(hall, match("lucky", hall.alice.id, 1, 1, guild))

    lines = (await hall.alice.slash("leaderboard")).text.splitlines()

    assert lines[1].startswith("🥇 P")
    assert [number for number, line in enumerate(lines) if f"P{hall.alice.id}" in line] == [16]
    assert lines[16].endswith("1–0 ◀ you")
    await hall.alice.press("Show the channel")
    assert "◀ you" not in hall.public[-1].text


async def test_a_correction_does_not_bring_back_an_old_name(hall):
    await put(hall, match(0, 1, 2, 1, 1))
    await hall.env.bot.store.run("UPDATE member_names SET name = 'A former member' WHERE user_id = 2")
    await put(hall, match(0, 1, 2, 0, 1))
    assert (await hall.env.bot.store.ratings.history(1, "vcard", 1, 1, 0))[0].opponent == "A former member"


async def play_and_concede(hall, answer):
    await hall.alice.slash("play", opponent=hall.bob, deck="Undertow", rated=True)
    assert "offered as a rated match" in hall.public[-1].text
    await hall.bob.press(answer, hall.public[-1])
    await hall.bob.press("How to play")
    await hall.bob.press("Back to the decks")
    await hall.bob.press("Wildfire")
    await hall.bob.open_hand()
    await hall.bob.press_id("concede:1:1")


async def test_a_match_that_both_want_rated_is_and_its_rematch_may_not_be(hall):
    await play_and_concede(hall, "Accept, rated")
    assert "VCard · Rated" in hall.board.text

    await hall.bob.press("Rematch", hall.board)
    assert "offered as a rated match" in hall.public[-1].text
    await hall.alice.press("Accept, unrated", hall.public[-1])
    assert not hall.over
    assert "Rated" not in hall.board.text
    assert "Beat Bob · +162" in (await hall.alice.slash("profile")).text


async def test_the_guest_may_play_unrated(hall):
    await play_and_concede(hall, "Accept, unrated")
    assert hall.over
    assert "Rated" not in hall.board.text
    assert "no rated" in (await hall.alice.slash("profile")).text


async def test_the_computer_is_never_rated(hall):
    assert "never rated" in (await hall.alice.slash("play", opponent=hall.computer, rated=True)).text
    await hall.alice.slash("play", deck="Undertow", rated=True)
    await hall.alice.press("Play the computer instead", hall.public[-1])
    assert "Rated" not in hall.board.text


@pytest.mark.parametrize("choice", ["rated", "unrated"])
async def test_a_counter_offer_keeps_what_the_guest_chose(hall, choice):
    mona = hall.manager()
    await hall.settle()
    await upload(mona, GAMES["waifur"])
    await import_deck(hall, hall.bob, GAMES["waifur"])
    await hall.alice.slash("play", deck="Siege", rated=True)
    await hall.bob.press(f"Take the seat, {choice}", hall.public[-1])
    await hall.bob.select(hall.bob.menu("your own decks"), ["Homebrew"])

    (asked,) = hall.mentions(hall.alice)
    assert ("offered as a rated match" in asked.text) == (choice == "rated")
    await hall.alice.press(next(iter(asked.buttons)), asked)
    assert ("· Rated" in hall.board.text) == (choice == "rated")


async def test_a_profile_opens_from_a_members_context_menu(hall):
    by_command = (await hall.carol.slash("profile", member=hall.bob)).text

    assert (await hall.carol.use_app_on(hall.bob, "Profile")).text == by_command
    assert (await hall.carol.use_app_on(hall.alice, "Profile")).text != by_command
