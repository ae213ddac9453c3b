"""Each release's database, opened by this one and played to the end. `tests/fixtures/make.py` writes them."""

import asyncio
import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.cli import main
from bot.records.clock import DAY
from bot.services.matches.apply_change import REDRAW_WITHIN
from rules.games import GAMES
from tests.cogs.leagues import Event
from tests.cogs.own_sets import magenta_in, own_cards

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").glob("*.db.xz"))
assert RELEASES


def with_id(hall, wanted, make):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hall.env.backend, "snowflake", lambda: wanted)
        return make()


async def restart_on(hall, release, path, *, restored=False):
    """Discord gets the server, channels and members that the file knows. Its messages are all gone."""
    path.write_bytes(lzma.decompress(release.read_bytes()))
    with closing(sqlite3.connect(path)) as sql:
        matches = [json.loads(record) for (record,) in sql.execute("SELECT record FROM matches")]
        league, *_ = (json.loads(record) for (record,) in sql.execute("SELECT record FROM leagues"))
        members = dict(sql.execute("SELECT user_id, name FROM member_names"))
        entries = [json.loads(record) for (record,) in sql.execute("SELECT record FROM league_entries")]
    players = [seat["player"] for match in matches for seat in match["seats"]] + [
        each["player"] for each in entries
    ]
    members |= {each["user_id"]: each["name"] for each in players if not each["computer"]}
    hall.guild = hall.env.create_guild(id=league["guild_id"])
    channels = {
        channel_id: with_id(hall, channel_id, lambda: hall.guild.create_text_channel("duels"))
        for channel_id in {each.get("delivery", each)["channel_id"] for each in (league, *matches)}
    }
    hall.channel = channels[league["channel_id"]]
    people = {
        name: with_id(hall, each, lambda name=name: hall.member(name)) for each, name in members.items()
    }
    if restored:
        backup = path.rename(path.with_name("backup.db"))
        assert await asyncio.to_thread(main, ["restore", str(backup), "--database", str(path)]) == 0
    hall.settings = hall.settings.model_copy(update={"database": path})
    await hall.restart()
    return people


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_all_that_a_release_stored_is_there_and_plays_to_the_end(hall, tmp_path, release):
    people, rng = await restart_on(hall, release, tmp_path / "released.db"), Random(0)
    bot, alice, by_id = hall.env.bot, people["Alice"], {each.id: each for each in people.values()}

    for game in GAMES.values():
        art = await alice.slash("card", game=game.key, name=(await own_cards(hall, game))[0].id)
        assert magenta_in(hall, art) > 20
        assert "Alice" in (await alice.slash("leaderboard", game=game.key)).text
        assert f"{game.key} homebrew" in (await alice.slash("deck show", name=f"{game.key} homebrew")).text
    for record in await bot.store.matches.latest(hall.guild.id, 100, finished=True):
        assert (await alice.slash("replay", match=str(record.id))).alt_texts
    assert "Carol" in (await alice.slash("matches")).text

    live = await bot.store.matches.latest(hall.guild.id, 100, finished=False)
    matches = [await bot.matches.get(record.id) for record in live]
    assert {match.game.key for match in matches if match.runner.view(None).open_steps} == set(GAMES)
    assert any(record.against_computer for record in live)
    for match in matches:
        (seat, _), *_ = match.runner.view(None).waiting
        mover = by_id[match.record.seats[seat].player.user_id]
        await mover.slash("help")
        assert (await mover.press_id(f"hand:{match.record.id}")).has_decision
        await mover.move_at_random(rng)
        await hall.play_out(match.record.id)
        assert match.record.played_out
    await hall.wait(REDRAW_WITHIN)

    (league,) = await bot.store.leagues.of_server(hall.guild.id)
    event = Event(hall, None, league.name, people)
    event.id = league.id
    for pair in await event.pairs():
        await event.on_paper(*pair, score="2-1")
    assert (await event.state()).league.champion in by_id
    assert not await bot.store.matches.latest(hall.guild.id, 1, finished=False)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_a_releases_backup_restores_and_its_matches_go_on(hall, tmp_path, release):
    people = await restart_on(hall, release, tmp_path / "released.db", restored=True)
    bot, by_id = hall.env.bot, {each.id: each for each in people.values()}

    live = await bot.store.matches.latest(hall.guild.id, 100, finished=False)
    assert len(live) > 2
    assert await bot.store.facts.get("application") == str(bot.application_id)
    for record in live:
        (seat, _), *_ = (await bot.matches.get(record.id)).runner.view(None).waiting
        mover = by_id[record.seats[seat].player.user_id]
        await mover.slash("help")
        assert "restored a backup" in (await mover.press_id(f"hand:{record.id}")).text
        assert "I did not do that" not in (await mover.move_at_random(Random(0))).text


def _course_of(state):
    def line(pairing):
        outcome = pairing.outcome
        result = f" {outcome.wins}-{outcome.losses} {outcome.how}" if outcome else ""
        return f"{pairing.round} {state.versus(pairing)}{result}"

    league = state.league
    return {
        "stage": f"{league.phase} {league.round}",
        "champion": league.champion and state.name(league.champion),
        "matches": list(map(line, state.pairings.values())),
    }


async def test_stored_leagues_take_the_course_that_their_own_release_gave_them(hall, tmp_path):
    """Commit 3e59631 wrote both files: leagues of each kind and phase, and how they stood 20 days later."""
    folder = RELEASES[0].with_name("leagues")
    await restart_on(hall, folder / "3e59631.db.xz", tmp_path / "released.db")
    for _ in range(20 * 4):
        await hall.wait(DAY / 4)

    leagues = hall.env.bot.leagues
    states = [await leagues.state(each.id) for each in await leagues.of_server(hall.guild.id)]
    expected = json.loads((folder / "3e59631.json").read_text())
    assert {state.league.name: _course_of(state) for state in states} == expected
    assert not [each for each in hall.public if "outage" in each.text]
