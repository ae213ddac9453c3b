"""Staff who play, and staff who are blocked."""

import pytest

from bot.records.clock import DAY
from tests.cogs.leagues import Event

NEUTRAL = {
    "league create",
    "league resume",
    "league publish",
    "league export",
    "entrant add",
    "league next_season",
}
"""Any other command, including one that is added later, must refuse staff in the middle of their match."""


@pytest.fixture
async def crew(staff):
    return dict(zip(("Mona", "Olga", "Judy"), staff, strict=True))


def staff_commands(hall, member, match, game):
    """Each command about a league or a match, with the options that it needs."""
    values = {"member": member, "match": match, "game": game, "why": "x", "by": "1h", "score": "1-0"}
    values |= {"league": "Cup", "name": "Plate", "card": "Pup", "to": 0}
    for group in ("league", "entrant", "match"):
        for command in hall.env.bot.tree.get_command("staff").get_command(group).commands:
            needed = {each.name: values[each.name] for each in command.parameters if each.required}
            needed |= {"rounds": 3} if command.name == "edit" else {}
            yield f"{group} {command.name}", needed


async def test_staff_who_play_can_change_neither_their_own_match_nor_a_rivals(hall, crew):
    olga = crew["Olga"]
    people = {"Olga": olga, "Alice": hall.alice, "Bob": hall.bob, "Carol": hall.carol}
    cup = await Event.create(hall, people=people)
    for first, _ in await cup.pairs():
        await cup[first].slash("league play")
    before = await cup.state()

    for pairing in before.open_pairings:
        own = olga.id in pairing.players
        member = olga if own else cup[before.name(pairing.players[0])]
        for name, options in staff_commands(
            hall, member, f"{cup.id}.{pairing.number}", str(pairing.match_id)
        ):
            if name not in NEUTRAL:
                assert "name some with /staff setup" in (await olga.slash(f"staff {name}", **options)).text, (
                    name
                )
    assert "You play in Cup" in (await olga.press_id(f"lg_advance:{cup.id}:1:")).text
    for member in (hall.bob, crew["Judy"]):
        assert "You play in Cup" in (await olga.slash("staff block", member=member, why="x")).text
    assert "league.json" in str((await olga.slash("staff league export")).message.components)

    after = await cup.state()
    assert (after.league, after.entries, after.pairings) == (before.league, before.entries, before.pairings)


async def test_leaving_a_league_does_not_free_a_judge_to_rule_on_it(hall, crew):
    judy = crew["Judy"]
    cup = await Event.create(hall, people={"Judy": judy, "Alice": hall.alice, "Bob": hall.bob})
    await cup.staff("entrant disqualify", member=judy, why="x")
    assert "your own" in (await judy.slash("staff entrant reinstate", member=judy, why="x")).text
    assert "You play in" in (await judy.slash("staff entrant drop", member=hall.bob, why="x")).text


async def test_blocked_staff_can_do_nothing_and_nobody_blocks_upwards(hall, crew):
    mona, olga = crew["Mona"], crew["Olga"]
    cup = await Event.create(hall, 2)
    await cup["Ann"].slash("league play")
    for member in (mona, olga):
        assert "cannot block" in (await olga.slash("staff block", member=member, why="x")).text
    await mona.slash("staff block", member=olga, why="x")

    commands = [*staff_commands(hall, cup["Ann"], "1.1", "1"), ("unblock", {"member": olga, "why": "x"})]
    for name, options in commands:
        assert "You are blocked" in (await olga.slash(f"staff {name}", **options)).text, name
    for press in ("rule_end:1:0:0:1", "lg_advance:1:1:"):
        assert "You are blocked" in (await olga.press_id(press)).text


async def test_a_lone_organiser_who_plays_runs_a_league_and_closes_a_round_with_notice(hall):
    mona = hall.manager()
    people = {"Mona": mona, "Alice": hall.alice, "Bob": hall.bob, "Carol": hall.carol}
    cup = await Event.create(hall, people=people, start=False, automatic=False)
    cup.organiser = mona
    for command in ("advance", "pause", "resume"):
        assert "✅" in (await cup.staff(f"league {command}")).text
    await mona.slash("league play")
    (others,) = (pair for pair in await cup.pairs() if "Mona" not in pair)
    for name in others:
        await cup[name].slash("league report", score="1-0")
    assert "You play in Cup" in (await cup.correct(others[0], "1-0")).text

    assert "as you play in it" in (await cup.staff("league advance")).text
    await mona.press("Yes, close it")
    await hall.wait(DAY - 60)
    assert len(await cup.pairs()) == 2
    await hall.wait(60)

    assert await cup.pairs() == [others]
    assert "✅" in (await cup.correct(others[0], "1-0")).text, "no impartial judge has answered"
    assert cup.notices("Round 2 is open")


async def test_a_report_that_names_the_wrong_opponent_is_not_filed(hall):
    cup = await Event.create(hall, 4)
    (first, second), (other, _) = await cup.pairs()
    refusal = await cup[first].slash("league report", score="1-0", opponent=cup[other])
    assert f"Your match is against {second}" in refusal.text
    assert not cup.notices("reports that")
    assert "Confirmed" in (await cup.on_paper(first, second, opponent=cup[second])).text
