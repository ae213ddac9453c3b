"""Making a league from the form, editing it, its waiting list, its roles and changes of deck."""

import discord
import pytest

from bot.records.clock import DAY, HOUR
from tests.cogs.leagues import Event, at, holders, plain_role, until, without
from tests.cogs.members.deleting import delete

SATURDAY = at("01-03 19:00")


async def form_for(person, preset):
    await person.slash("staff league create")
    await person.press(preset)


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("Evening cup", f"check-in opens <t:{SATURDAY - HOUR}:R>"),
        ("Weekly league", "best of 3, a round every Saturday (UTC)"),
        ("Ladder", "Ladder, best of 1, 28 days a season"),
    ],
)
async def test_a_preset_takes_one_form(hall, preset, words):
    await form_for(mona := hall.manager(), preset)
    await mona.fill(
        name="Cup", starts_at="sat 7pm", cap="24", description="Be **kind**\n@everyone", prizes="A mat"
    )

    (home,) = hall.public
    for each in (words, f"<t:{SATURDAY}:F>", "24 places", "Prizes: A mat"):
        assert each in home.text
    assert "Be \\*\\*kind\\*\\*\n> @\u200beveryone" in home.raw_text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"cap": "lots"}, "not a number"),
        ({"cap": "1"}, "from 2 to"),
        ({"starts_at": "sat"}, "no time of day"),
    ],
)
async def test_a_refused_form_opens_again_as_it_was(hall, typed, cause):
    typed = {"name": "Cup", "starts_at": "sat 7pm", "cap": "", "description": "Long", "prizes": ""} | typed
    await form_for(mona := hall.manager(), "Weekly league")
    assert cause in (await mona.fill(**typed)).text

    await mona.press("Back to the form")
    assert mona.form == typed


async def test_only_organisers_get_past_any_step(hall):
    cup = await Event.create(hall, 2, start=False)
    for each in ("lg_presets:vcard:0", "lg_form:cup:vcard:0", "lg_create:cup:vcard:0", "lg_meant:1:1"):
        assert "organisers" in (await hall.alice.press_id(each, cup.home)).text
    for action in ("lg_edit", "lg_edited", "lg_next"):
        assert "organisers" in (await hall.alice.press_id(f"{action}:{cup.id}", cup.home)).text


async def test_an_edit_is_announced_and_logged(hall):
    cup = await Event.create(hall, 2, start=False, starts_at="saturday 7pm", round_days="saturday")
    await cup.staff("league edit", starts_at="monday 8pm", best_of=3, why="A holiday")

    change = f"matches are best of 3; it starts on <t:{at('01-05 20:00')}:F>; rounds open every Monday (UTC)"
    (notice,) = cup.notices(change)
    assert f"<@{cup['Ann'].id}>" in notice.text
    assert (
        f"{change}, as on <t:{at('01-12 20:00')}:F>\n> A holiday"
        in (await cup.organiser.slash("staff audit")).text
    )
    await until(hall, SATURDAY)
    assert not await cup.pairs()


async def test_the_form_edits_only_what_was_changed(hall):
    cup = await Event.create(hall, 2, start=False, starts_in="90.5m", description="Old", prizes="A mat")
    await cup.staff("league edit")
    await cup.organiser.press("Edit")

    assert (await cup.organiser.fill(prizes="")).text.endswith("Edited Cup: the prizes are removed.")
    assert "<@" not in cup.notices("has changed")[0].text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"best_of": 3, "pace": "slow"}, "best of and pace can no longer change"),
        ({"starts_at": "monday 7pm"}, "start can no longer change"),
        ({"format": "ladder"}, "cannot become"),
        ({"rounds": 1}, "at least 2"),
        ({"cap": 2}, "already has 4 entrants"),
        ({"drop_after": 1}, "for no-shows from before"),
        ({"name": "Plate"}, "already under way"),
        ({"name": "Cup"}, "those settings already"),
    ],
)
async def test_an_unsafe_edit_changes_nothing(hall, options, cause):
    cup = await Event.create(hall, rounds=3)
    await cup.organiser.slash("staff league create", name="Plate")
    await hall.wait(3 * DAY)
    before = (await cup.state()).league

    assert cause in (await cup.staff("league edit", **options)).text
    assert (await cup.state()).league == before


async def test_a_running_league_can_gain_a_cut_and_fixed_days(hall):
    cup = await Event.create(hall, rounds=1)
    await cup.staff("league edit", cut=2, round_days="monday 19:00")
    await cup.finish_round_on_paper()
    assert not await cup.pairs()

    await until(hall, at("01-05 19:00"))
    assert f"Top 2 · ends <t:{at('01-12 19:00')}:F>" in cup.home.text


async def test_a_place_that_comes_free_goes_to_whoever_has_waited_longest(hall):
    cup = await Event.create(hall, 2, start=False, cap=2)
    for person in (hall.alice, hall.bob, hall.carol):
        await person.press("Join the waiting list", cup.home)
        await person.press("Undertow")
    assert "number 3 on the waiting list" in hall.carol.screen.text
    assert "number 1" in (await hall.alice.slash("league join", deck="Wildfire")).text

    await cup["Ann"].slash("league drop")
    await cup["Ann"].press("Yes, drop out")
    await cup.staff("league edit", cap=3)

    assert "3 of 3 places taken: Ben, Alice, Bob\nWaiting list: Carol" in cup.home.text
    assert [each.text.splitlines()[1] for each in cup.notices("place came free")] == ["• Alice", "• Bob"]


async def test_those_who_miss_check_in_lose_their_places_to_the_waiting_list(hall):
    cup = await Event.create(hall, 2, start=False, cap=2)
    for person in (hall.alice, hall.bob, hall.carol):
        await person.slash("league join", deck="Undertow")
    await hall.wait(1.6 * DAY)
    for person in (cup["Ann"], hall.bob, hall.carol):
        await person.slash("league check_in")
    await hall.wait(DAY)

    assert [sorted(pair) for pair in await cup.pairs()] == [["Ann", "Bob"]]
    assert "• Alice, Carol" in cup.notices("waiting list is closed")[0].text
    await cup.staff("league publish")
    await hall.carol.press_id(f"lg_drop:{cup.id}:1")
    assert sorted((await cup.exported())["decks"]) == ["Ann", "Bob"]
    assert "private" in (await hall.bob.slash("league deck", member=hall.carol)).text


async def test_roles_follow_the_entrants_and_the_latest_champion(hall):
    playing, best = plain_role(hall, "Playing"), plain_role(hall, "Champion")
    cup = await Event.create(hall, 3, start=False, entrant_role=playing, champion_role=best)
    ann, ben, cy = cup.people.values()
    assert holders(hall, playing) == {ann.id, ben.id, cy.id}
    plate = await Event.create(
        hall, name="Plate", people={"Ben": ben, "Cy": cy}, entrant_role=playing, champion_role=best
    )
    await cup.staff("entrant drop", member=cy, why="Asked")
    await cup.staff("league advance")

    await cup.finish_round_on_paper()
    assert (holders(hall, playing), holders(hall, best)) == ({ben.id, cy.id}, {ann.id})
    await plate.finish_round_on_paper()
    assert (holders(hall, playing), holders(hall, best)) == (set(), {ben.id})
    await plate.correct("Plate", "void")
    assert holders(hall, best) == {ann.id}
    await delete(ann)
    assert holders(hall, best) == set()


async def test_the_champions_role_goes_to_whoever_won_last(hall):
    best = plain_role(hall, "Champion")
    long, short = [await Event.create(hall, 2, name=name, champion_role=best) for name in ("Long", "Short")]
    for league in (short, long):
        await hall.wait(HOUR)
        await league.finish_round_on_paper()
    assert holders(hall, best) == {long["Ann"].id}


async def test_only_a_role_that_the_bot_gave_is_taken_back_and_as_soon_as_it_may(hall):
    playing = plain_role(hall, "Playing")
    people = {"Ann": hall.member("Ann", roles=[playing]), "Bob": hall.bob}
    cup = await Event.create(hall, people=people, entrant_role=playing)
    async with without(hall, manage_roles=True):
        await cup.finish_round_on_paper()
        assert len(holders(hall, playing)) == 2
    assert holders(hall, playing) == {cup["Ann"].id}


async def test_a_role_that_allows_anything_is_refused(hall):
    mona, guild = hall.manager(), hall.guild
    keys, judges = plain_role(hall, "Keys"), plain_role(hall, "Judges")
    guild.create_text_channel("staff", overwrites={keys: discord.PermissionOverwrite(view_channel=True)})
    await mona.slash("staff setup", judge_role=judges)
    mods = guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))

    for role, cause in (
        (mods, "carries permissions"),
        (keys, "in a channel"),
        (judges, "staff role"),
        (guild.default_role, "Discord decides"),
    ):
        for option in ("entrant_role", "champion_role"):
            assert cause in (await mona.slash("staff league create", name="Cup", **{option: role})).text


async def test_a_role_that_gains_a_permission_is_no_longer_given(hall):
    playing = plain_role(hall, "Playing")
    cup = await Event.create(hall, 1, start=False, entrant_role=playing)
    hall.env.backend.edit_role(
        hall.guild.id, playing.id, {"permissions": discord.Permissions(ban_members=True).value}
    )
    await hall.settle()

    await cup.join(hall.alice)
    assert holders(hall, playing) == {cup["Ann"].id}
    assert "for Cup: it carries permissions" in (await cup.organiser.slash("staff setup")).text
    await cup.staff("league edit", clear="entrant_role")
    assert holders(hall, playing) == set()


async def deck_played(cup, name):
    await cup[name].slash("league play")
    record = (await cup.match_of(name)).record
    return (await cup.hall.env.bot.store.matches.decks(record.id))[record.seat_of(cup[name].id)].name


@pytest.mark.parametrize(("when", "rounds_with_the_old"), [("between rounds", 1), ("for the cut", 2)])
async def test_a_new_deck_is_secret_until_it_takes_over(hall, when, rounds_with_the_old):
    cup = await Event.create(hall, rounds=2, cut=2, deck_change=when)
    await cup.staff("league publish")
    old = (await cup["Ben"].slash("league deck", member=cup["Ann"])).alt_texts
    await cup.mine("Ann")
    await cup["Ann"].press("Change deck")
    assert ": Overgrowth." in (await cup["Ann"].press("Overgrowth")).text
    await cup.staff("league re_pair")

    for _ in range(rounds_with_the_old):
        assert (await cup["Ben"].slash("league deck", member=cup["Ann"])).alt_texts == old
        await cup.finish_round_on_paper()
    assert await deck_played(cup, "Ann") == "Overgrowth"


async def test_a_deck_stays_locked_unless_the_organiser_allows_a_change(hall):
    cup = await Event.create(hall, 2, rounds=1, cut=2, deck_change="for the cut")
    await cup.finish_round_on_paper()
    assert "locked" in (await cup["Ann"].slash("league join", deck="Overgrowth")).text


async def test_a_cut_that_is_seeded_again_gives_the_new_decks_to_those_now_in_it(hall):
    cup = await Event.create(hall, rounds=1, cut=2, deck_change="for the cut")
    (winner, loser), _ = map(sorted, first_round := await cup.pairs())
    for name in (winner, loser):
        await cup[name].slash("league join", deck="Overgrowth")
    await cup.finish_round_on_paper()
    await cup.correct(f"{winner} Round 1", "0-1" if first_round[0][0] == winner else "1-0")
    await cup.staff("league re_pair")

    assert await deck_played(cup, loser) == "Overgrowth"
    assert "Overgrowth" not in (await cup.mine(winner)).text


async def test_a_rivals_unaccepted_report_does_not_reveal_a_ladder_deck(hall):
    ladder = await Event.create(hall, 2, format="ladder")
    await ladder.staff("league publish")
    await ladder["Ann"].slash("league report", score="1-0", opponent=ladder["Ben"])
    assert "private" in (await ladder["Ann"].slash("league deck", member=ladder["Ben"])).text


async def test_a_ladders_free_place_goes_to_someone_who_is_still_on_the_server(hall):
    ladder = await Event.create(hall, 2, format="ladder", cap=2, round_length="1d")
    for person in (hall.alice, hall.bob):
        await person.slash("league join", deck="Undertow")
    for person in (ladder["Ann"], hall.alice):
        hall.leave(person)
    await hall.wait(DAY)
    assert "• Bob" in ladder.notices("place came free")[0].text
