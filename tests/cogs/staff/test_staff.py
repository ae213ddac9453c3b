import discord
import pytest

from tests.cogs.steps import add_ruling


async def test_staff_is_hidden_from_members_by_default(hall):
    assert not any(name.startswith("staff") for name in hall.alice.actor.available_commands(hall.channel))


async def test_rank_is_checked_at_run_time(hall, staff):
    _, olga, judy = staff

    assert "judges and organisers" in (await hall.alice.slash("staff check")).text
    assert "judges and organisers" in (await hall.alice.slash("staff ruling", card="Pup")).text
    assert "this server's organisers" in (await judy.slash("staff setup", default_game="waifur")).text
    assert "Manage Server" in (await olga.slash("staff setup", clear="judge_role")).text
    assert "Default game: PROJECT:WAIFUR" in (await olga.slash("staff setup", default_game="waifur")).text
    assert "Judge role: <@&" in (await judy.slash("staff check")).text


async def test_the_check_names_each_missing_permission(hall, staff):
    mona, *_ = staff
    assert "I have every permission" in (await mona.slash("staff check")).text
    hall.deny(attach_files=True, create_public_threads=True)
    await hall.settle()

    check = await mona.slash("staff setup", play_channel=hall.channel)

    assert [line.split(" in ")[0] for line in check.text.splitlines() if "⚠️" in line] == [
        "⚠️ I lack Attach Files",
        "⚠️ I lack Create Public Threads",
    ]


async def test_play_follows_the_servers_channel_game_and_house_rules(hall, staff):
    mona, *_ = staff
    lobby = hall.guild.create_text_channel("lobby")
    await hall.settle()
    await mona.slash("staff setup", play_channel=hall.channel, default_game="waifur")
    await mona.slash("staff house_rules", game="waifur", rules="timeout, replace_programs")

    await hall.alice.slash("play", lobby, house_rules="replace_programs=false, charge_face_down")
    posted = await hall.alice.press("Siege")

    assert f"posted in <#{hall.channel.id}>" in posted.text
    assert "Live pace: a time bank. House rules: timeout, charge_face_down" in hall.public[0].text


async def test_a_host_who_names_no_game_can_switch_it(hall):
    await hall.alice.slash("play")
    await hall.alice.press("Play PROJECT:WAIFUR instead")
    await hall.alice.press("Siege")
    assert "a game of PROJECT:WAIFUR" in hall.public[0].text


async def test_answers_reflect_the_servers_house_rules(hall, staff):
    question = {"question": "can a VT evolve into a different line", "game": "vcard"}
    plain = (await hall.alice.slash("rule", **question)).text
    await staff[0].slash("staff house_rules", game="vcard", rules="evolve_any_line")

    assert (await hall.alice.slash("rule", **question)).text != plain
    assert "house rule" in hall.alice.screen.text.lower()
    assert (await hall.alice.slash_in_dm("rule", **question)).text == plain


async def test_a_judges_ruling_shows_with_author_and_date_on_that_server_only(hall, staff):
    await add_ruling(staff[2], "Sleeves must be **matte** @everyone", card="Pup")
    await hall.restart()

    card = await hall.alice.slash("card", name="Pup")
    assert f"This server's ruling, by Judy on <t:{int(hall.env.now().timestamp())}:D>" in card.text
    assert "Sleeves must be \\*\\*matte\\*\\* @\u200beveryone" in card.raw_text
    assert "Add a ruling" not in card.buttons
    assert "Sleeves must be" in (await hall.alice.slash("rule", question="matte sleeves")).text

    visitor, elsewhere = hall.visit(hall.alice)
    await hall.settle()
    assert "Sleeves" not in (await visitor.slash("card", elsewhere, name="Pup")).text
    assert "no such rule" in (await visitor.press_id("rule_notes:vcard:server-1:0")).text


async def test_a_judge_rules_on_a_rule_from_its_answer_even_across_a_restart(hall, staff):
    judy = staff[2]
    await judy.slash("rule", question="jolt")
    await judy.press("Add a ruling")
    await hall.restart()
    await judy.fill(text="Say it out loud.")

    assert "⚖️ Say it out loud." in (await hall.bob.slash("rule", question="jolt")).text


async def test_a_ruling_can_be_edited_and_removed_by_staff_alone(hall, staff):
    _, olga, judy = staff
    (rule, *_) = await judy.suggestions("staff ruling", "rule", "jolt")
    await add_ruling(judy, "First thought.", rule=rule)
    await olga.slash("staff rulings")
    await olga.press("Edit")
    assert olga.form == {"text": "First thought."}

    assert (
        "Second thought.\n-# This server's ruling, by Olga" in (await olga.fill(text="Second thought.")).text
    )

    await hall.alice.slash("help")
    assert "judges and organisers" in (await hall.alice.press_id("ruling_remove:1:1")).text
    await olga.press("Remove")
    assert "None yet" in (await olga.press("Yes, remove it")).text


@pytest.mark.parametrize(
    ("subject", "why"),
    [
        ({}, "either a card or a rule"),
        ({"card": "guardian"}, "not one card"),
        ({"rule": "zzz"}, "No rule is called"),
    ],
)
async def test_a_ruling_needs_one_real_subject(staff, subject, why):
    assert why in (await staff[2].slash("staff ruling", **subject)).text


async def test_many_long_rulings_on_one_card_are_paged(hall, staff):
    for number in range(5):
        await add_ruling(staff[2], f"{number}" * 1000, card="Shylily PL9")

    text = (await hall.alice.slash("card", name="Shylily PL9")).text
    for _ in range(2):
        text += (
            await hall.alice.press(next(label for label in hall.alice.screen.buttons if "More" in label))
        ).text

    assert all(f"{number}" * 1000 in text for number in range(5))


async def test_a_member_who_cannot_see_the_play_channel_cannot_post_to_it(hall, staff):
    mona, *_ = staff
    hidden = discord.PermissionOverwrite(view_channel=False)
    private = hall.guild.create_text_channel("private", overwrites={hall.alice.actor: hidden})
    await hall.settle()
    await mona.slash("staff setup", play_channel=private)

    assert "a channel that you cannot see" in (await hall.alice.slash("play", deck="Wildfire")).text
    assert "is posted in" in (await hall.bob.slash("play", deck="Wildfire")).text
