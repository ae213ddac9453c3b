"""One season after another."""

import re
from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from bot.records.clock import DAY, HOUR, MINUTE
from tests.cogs.leagues import Event, at, now, scheduled, until

BERLIN = "Europe/Berlin"
ZONES = (BERLIN, "America/New_York", "Australia/Sydney")
"""Their clocks change on 29 March, 8 March and 5 April."""


def monday(week):
    return int((datetime(2026, 3, 2, 19, tzinfo=ZoneInfo(BERLIN)) + timedelta(weeks=week)).timestamp())


async def newest(hall, organiser, people):
    league = max(await hall.env.bot.leagues.of_server(hall.guild.id), key=lambda each: each.id)
    event = Event(hall, organiser, league.name, people)
    event.id = league.id
    return event


async def play_a_week(season, week, zones, rng):
    """Three pairs make plans, of which one ends in a no-show and one is ignored. Returns the winners."""
    hall, pairs = season.hall, [rng.sample(pair, 2) for pair in await season.pairs()]
    byes = re.findall(r"• (Player \w) has a bye", season.notices(" is open.")[-1].text)
    (host, guest), (punctual, absent), (eager, _), *others = pairs
    await season.offer(eager, "saturday 8pm", zone=zones[eager])
    for (one, other), day, weekday in (((host, guest), 2, "wednesday"), ((punctual, absent), 3, "thursday")):
        date = datetime.fromtimestamp(monday(week) + day * DAY, ZoneInfo(BERLIN))
        agreed = at(f"{date:%m-%d} 20:00", zones[one])
        assert (
            f"Agreed for <t:{agreed}:F>"
            in (await season.agree(one, other, f"{weekday} 8pm", zones[one])).text
        )
        await until(hall, agreed)
        await season[one].press("I'm here", season.notices("It is time")[-1])
        if one == host:
            await season.on_paper(host, guest, "2-1")
    for winner, loser in others:
        await season.on_paper(winner, loser, "2-0")
    hall.forget_requests()
    return [*(winner for winner, _ in pairs), *byes]


async def test_two_seasons_of_24_run_from_one_form(hall):
    """In three time zones, through their clock changes and a restart, with no other staff command."""
    hall.deny(attach_files=True)
    people = {
        name: hall.member(name) for name in (f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX")
    }
    zones, mona, rng = dict(zip(people, ZONES * 8, strict=True)), hall.manager(), Random(0)
    await mona.slash("staff league create")
    await mona.press("Repeat it")
    await mona.press("Weekly league")
    await mona.fill(name="Spring", starts_at="2 March 19:00 Europe/Berlin", cap="24", prizes="A playmat")
    season, champions = await newest(hall, mona, people), []
    for person in people.values():
        await season.join(person)

    for first_week in (0, 6):
        points = dict.fromkeys(people, 0)
        for number, week in enumerate(range(first_week, first_week + 5), 1):
            await until(hall, monday(week) + 3 * HOUR * (week == 4))
            assert f"Round {number} of 5 · ends <t:{monday(week + 1)}:F>" in season.home.text
            assert scheduled(hall)[f"{season.name} · Round {number}"][1] == monday(week + 1)
            for winner in await play_a_week(season, week, zones, rng):
                points[winner] += 3
            if week == 3:
                await until(hall, monday(week) + 5 * DAY)
                await hall.restart(down_for=3 * HOUR)
                assert f"<t:{monday(4) + 3 * HOUR}:F>" in season.notices("An outage cost you 3 hours")[0].text
        await until(hall, monday(first_week + 5))

        state = await season.state()
        champions.append(state.name(state.league.champion))
        assert points[champions[-1]] == max(points.values())
        table = (await hall.alice.press("Standings", season.home)).text
        table += (await hall.alice.press("Next (2 of 2)")).text
        rows = re.findall(r"(Player \w)(?: \(dropped\))? · (\d+) pts", table)
        assert {name: int(shown) for name, shown in rows} == points
        season = await newest(hall, mona, people)
        (invitation,) = season.notices("are invited")
        assert all(f"<@{user}>" in invitation.text for user in state.active)
        assert f"<t:{monday(first_week + 6)}:F>" in invitation.text
        for person in people.values() if first_week == 0 else ():
            await person.press("Play with the same deck", invitation)

    past = (await hall.alice.press("Past seasons", season.home)).text.splitlines()[1:]
    assert past == [
        "Spring Season 3",
        "Sign-up",
        "Spring Season 2",
        f"🏆 {champions[1]}",
        "Spring",
        f"🏆 {champions[0]}",
    ]
    assert [line.action for line in await hall.env.bot.audit.latest(hall.guild.id, 10)] == [
        "Created the league"
    ]


async def test_next_season_copies_the_settings_once_and_not_the_results(hall):
    options = {"starts_at": "saturday 7pm Tokyo", "cap": 8, "prizes": "A mat", "best_of": 3, "game": "waifur"}
    cup = await Event.create(hall, 3, name="Season 9 Cup", start=False, **options)
    assert "is not over" in (await cup.staff("league next_season")).text
    await cup.staff("entrant disqualify", member=cup["Cy"], why="Rude")
    await cup.staff("league advance")
    await cup.on_paper("Ann", "Ben", "2-0")
    await cup.staff("league publish")
    await hall.wait(2 * DAY)

    await cup.organiser.press("Next season", cup.home)

    following = await newest(hall, cup.organiser, cup.people)
    assert following.name == "Season 10 Cup"
    for words in (
        f"<t:{at('01-10 19:00', 'Asia/Tokyo')}:F>",
        "A mat",
        "8 places",
        "Swiss, best of 3",
        "WAIFUR",
    ):
        assert words in following.home.text
    (invitation,) = following.notices("are invited")
    assert [name for name, each in cup.people.items() if f"<@{each.id}>" in invitation.text] == ["Ann", "Ben"]
    assert "Pick your deck" in (await hall.alice.press("Play with the same deck", invitation)).text
    assert "Deck lists" not in following.home.buttons
    assert "is Season 10 Cup" in (await cup.staff("league next_season")).text
    assert "Season 9 Cup · 🏆 Ann" in (await hall.alice.slash("league list")).text


async def test_a_league_that_staff_end_does_not_repeat(hall):
    cup = await Event.create(hall, repeat=True)
    await cup.staff("league end", why="Enough")
    await hall.wait(MINUTE)
    assert "Next season" in cup.home.buttons


async def test_a_season_that_cannot_open_says_why(hall):
    cup = await Event.create(hall, 2, repeat=True)
    await cup.organiser.slash("staff league create", name="Cup Season 2")
    await cup.finish_round_on_paper()
    assert cup.notices("The next season did not open. A league called")


async def test_a_ladder_lists_the_winner_of_each_season(hall):
    ladder = await Event.create(hall, 2, format="ladder", round_length="1d")
    for winner, loser in (("Ann", "Ben"), ("Ben", "Ann")):
        await ladder.on_paper(winner, loser, opponent=ladder[loser])
        await until(hall, now() + DAY)

    past = (await hall.alice.press("Past seasons", ladder.home)).text
    assert past.endswith("Cup · Season 2\n🏆 Ben\nCup · Season 1\n🏆 Ann")
