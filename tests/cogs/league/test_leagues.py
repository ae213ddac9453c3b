import csv
import io
import json
from random import Random

import pytest

from bot.cli import main
from bot.records.clock import DAY, HOUR, MINUTE
from rules.games import GAMES
from rules.league.ratings import Rating, rated
from tests.cogs.leagues import NAMES, Event
from tests.cogs.own_sets import import_deck, replace, sheet, upload


def recomputed(results):
    """Ratings from an export's results, in the order given."""
    ratings = dict.fromkeys(NAMES, Rating())
    for each in results:
        if each["how"] not in ("bye", "no-show", "walkover"):
            a, b = each["player"], each["opponent"]
            score = 0.5 if each["wins"] == each["losses"] else float(each["wins"] > each["losses"])
            ratings[a], ratings[b] = (
                rated(ratings[a], [(ratings[b], score)]),
                rated(ratings[b], [(ratings[a], 1 - score)]),
            )
    return ratings


async def test_a_nine_player_swiss_with_a_cut_runs_to_a_champion(hall):
    cup = await Event.create(hall, 9, start=False, game="waifur", cut=4, rounds=3)
    assert "9 entrants" in cup.home.text
    await hall.wait(1.5 * DAY)
    for person in cup.people.values():
        await person.press("Check in", cup.notices("Check-in is open")[0])
    await hall.wait(0.5 * DAY)

    # Round 1: one player never comes.
    *played, (comes, absent) = await cup.pairs()
    for first, _ in played:
        await cup.play_out(first)
    await cup[comes].press("Play my match", cup.home)
    await hall.wait(2.5 * DAY)
    assert f"<@{cup[absent].id}>" in cup.notices("no result yet")[0].raw_text
    await hall.restart()
    await hall.wait(0.6 * DAY)

    # Round 2: a result of round 1 is corrected, and a player drops.
    assert (
        f"{comes} beats {absent} 1–0 · no-show"
        in (await cup[comes].press_id(f"lg_pairs:{cup.id}:1:0", cup.home)).text
    )
    wrong = (await cup.exported())["results"][0]
    await cup.correct(f"{wrong['player']} Round 1", f"{wrong['losses']}-{wrong['wins']}")
    (leaver, _), *others = await cup.pairs()
    await cup[leaver].slash("league drop")
    await cup[leaver].press("Yes, drop out")
    for first, _ in others:
        await cup.play_out(first)

    for title in ("Round 3", "Semi-final", "Final"):
        assert len(cup.notices(f"{title} is open")) == 1
        assert leaver not in {name for pair in await cup.pairs() for name in pair}
        for first, _ in await cup.pairs():
            await cup.play_out(first)
        await hall.restart()

    export = await cup.exported()
    final = export["results"][-1]
    champion = final["player"] if final["wins"] else final["opponent"]
    assert export["champion"] == export["standings"][0]["player"] == champion
    assert f"{champion} is the champion" in cup.home.text
    assert [len(cup.notices(words)) for words in ("Round 1 is open", "Round 2 is open", "champion!")] == [
        1,
        1,
        1,
    ]
    assert export["results"][0]["wins"] == wrong["losses"]
    swiss = [each for each in export["results"] if each["round"] <= 3]
    assert len({frozenset((each["player"], each["opponent"])) for each in swiss}) == len(swiss) == 14
    for name, rating in recomputed(export["results"]).items():
        if rating != Rating():
            assert f"{rating.rating:.0f}" in (await cup[name].slash("profile")).text.replace(",", "")


async def test_the_loser_chooses_who_starts_and_the_match_is_rated_once(hall):
    cup = await Event.create(hall, 2, best_of=3)
    await cup.concede("Ann")

    (prompt,) = cup.notices("on to game 2. Ann chooses who starts")
    assert "Ann chooses" in (await cup["Ben"].press("Ben starts", prompt)).text
    await cup["Ann"].press("Ben starts", prompt)
    assert "Ben will go first" in hall.board.text
    assert "Cup · Round 1 · Game 2" in hall.board.text
    assert len(hall.channel.threads) == 1
    await cup.concede("Ben")
    await hall.wait(10 * MINUTE)
    await cup["Ann"].slash("league play")
    assert "Ben will go first" in hall.board.text
    await cup.concede("Ann")

    assert "Ben is the champion" in cup.home.text
    assert f"{rated(Rating(), [(Rating(), 1)]).rating:.0f}" in (await cup["Ben"].slash("profile")).text


async def test_a_league_game_always_asks_and_its_clocks_wait_for_both_players(hall):
    cup = await Event.create(hall, 2)
    await cup["Ann"].slash("league play")
    await cup["Ann"].open_hand()
    assert "Responses: always ask" in (await cup["Ann"].press("Options")).text
    await cup["Ann"].press("Back to my hand")

    async def move_while_asked(person):
        rng = Random(1)
        await person.open_hand()
        for _ in range(20):
            if person.screen.has_decision:
                await person.move_at_random(rng)

    await move_while_asked(cup["Ann"])

    for _ in range(3):
        await hall.wait(5 * HOUR)
    assert "clocks start once both players are here" in hall.board.text
    assert hall.pings(cup["Ben"]) == 2
    await move_while_asked(cup["Ben"])
    assert "clocks start once both players are here" in hall.board.text
    await move_while_asked(cup["Ann"])
    assert "clocks start once both players are here" in hall.board.text
    await move_while_asked(cup["Ben"])

    assert "time runs out" in hall.board.text or "passes" in hall.board.text


async def test_a_drawn_elimination_game_is_followed_by_another(hall):
    cup = await Event.create(hall, 2, format="single_elimination")
    await cup["Ann"].slash("league play")
    await cup.staff("match end", game="1", why="Stuck")

    await cup["Ben"].press("Play", cup.notices("on to game 2")[0])
    await cup.concede("Ben")

    assert "Ann is the champion" in cup.home.text


@pytest.mark.parametrize(
    ("style", "matches"), [("round_robin", 10), ("single_elimination", 4), ("double_elimination", 8)]
)
async def test_each_format_runs_to_its_champion(hall, style, matches):
    cup = await Event.create(hall, 5, format=style)
    for _ in range(matches):
        await cup.finish_round_on_paper()

    export = await cup.exported()
    assert (export["champion"], len(export["results"])) == ("Ann", matches)
    assert "Ann" in cup.home.alt_texts[0]


async def test_a_corrected_bracket_is_replayed_from_there(hall):
    cup = await Event.create(hall, 4, format="single_elimination")
    first, second = next(pair for pair in await cup.pairs() if "Ann" in pair)
    for _ in range(2):
        await cup.finish_round_on_paper()

    await cup.correct("Ann Semi", "0-1" if first == "Ann" else "1-0")

    (final,) = await cup.pairs()
    assert "Ann" not in final
    assert {first, second} & set(final)
    assert "champion" not in cup.home.text
    assert "0 won, 1 lost" in (await cup["Ann"].slash("profile")).text


async def test_a_bad_replacement_keeps_the_good_deck_and_the_start_locks_it(hall):
    cup = await Event.create(hall, 2, start=False)
    ann, good = cup["Ann"], GAMES["vcard"].starters[0].name
    await ann.slash("deck new", game="vcard", name="Half")

    assert f"still entered with “{good}”" in (await ann.slash("league join", deck="Half")).text
    assert "WAIFUR deck" in (await ann.slash("league join", deck="Siege")).text
    await ann.slash("league join", deck="Wildfire")
    await cup.staff("league advance")

    assert "locked" in (await ann.slash("league join", deck=good)).text
    assert "Wildfire" in (await ann.slash("league deck")).text
    for other in (cup["Ben"], cup.organiser):
        assert "private" in (await other.slash("league deck", member=ann)).text
    assert "decks" not in await cup.exported()
    assert not any("Wildfire" in seen.text for seen in hall.public)
    await cup.staff("league publish")
    assert "Ann's deck" in (await cup["Ben"].slash("league deck", member=ann)).text


async def test_a_league_has_its_own_sets_and_bans_and_keeps_its_cards(hall):
    waifur, mona = GAMES["waifur"], hall.manager()
    await upload(mona, waifur)
    cup = await Event.create(hall, 2, start=False, game="waifur")
    await import_deck(hall, cup["Ann"], waifur)
    for name, options, why in [
        ("A", {"by_hand": False}, "played by hand"),
        ("B", {"sets": "cold boot"}, "not from Cold Boot"),
    ]:
        await mona.slash("staff league create", name=name, game="waifur", **options)
        assert why in (await cup["Ann"].slash("league join", deck="Homebrew", league=name)).text
    await cup.staff("league limit", card="Barnacle", to=0)
    assert "Barnacle is banned" in (await cup["Ann"].slash("league join", deck="Homebrew", league="Cup")).text
    await cup.staff("league limit", card="Barnacle", to=-1)
    await cup["Ann"].slash("league join", deck="Homebrew", league="Cup")
    await cup.staff("league advance")

    await replace(mona, waifur, sheet(waifur, without="Barnacle"))
    await hall.restart()
    await cup["Ann"].slash("league play")

    assert "P906-Barnacle" in (await cup.match_of("Ann")).game.pool.cards


async def test_those_who_do_not_check_in_are_left_out_and_can_be_added(hall):
    cup = await Event.create(hall, 4, start=False, starts_in="1h")
    await hall.wait(45 * MINUTE)
    for name in ("Ann", "Ben", "Cy"):
        await cup[name].slash("league check_in")
    await hall.wait(15 * MINUTE)
    assert f"<@{cup['Dee'].id}>" in cup.notices("Left out")[0].raw_text
    late = hall.member("Lou")
    assert "organiser can still add you" in (await late.slash("league join")).text

    await cup.staff("entrant add", member=cup["Dee"])
    await cup.staff("entrant add", member=late)
    await cup.join(late, cup.notices("Pick your deck")[0])
    await cup.staff("league re_pair")

    state = await cup.state()
    assert sorted(state.name(user) for each in state.in_round(1) for user in each.players) == [
        *NAMES[:4],
        "Lou",
    ]
    await (late if any("Lou" in pair for pair in await cup.pairs()) else cup["Ann"]).slash("league play")
    assert "has begun" in (await cup.staff("league re_pair")).text


async def test_whoever_a_notice_mentions_is_also_named_in_plain_text(hall):
    cup = await Event.create(hall, 4, start=False, starts_in="1h", best_of=3)
    await hall.wait(45 * MINUTE)
    for name in ("Ann", "Ben", "Cy"):
        await cup[name].slash("league check_in")
    await hall.wait(15 * MINUTE)
    await cup.staff("entrant add", member=cup["Dee"])
    ((first, second),) = await cup.pairs()
    await cup.concede(first)
    await cup.staff("entrant drop", member=cup[second], why="Ill")

    for name, person in cup.people.items():
        assert len(notices := cup.notices(f"<@{person.id}>")) >= 2
        assert all(name in seen.text for seen in notices)


async def test_my_league_leads_with_the_match_and_ranks_nobody_who_has_not_played(hall):
    cup = await Event.create(hall, 4)
    first, second = (await cup.pairs())[0]
    before = (await cup[first].slash("league show")).text
    assert before.index(f"against {second}") < before.index("Your deck")
    assert "OMW" not in before
    assert "OMW" in (await cup.on_paper(first, second)).text


async def test_looking_in_on_a_league_writes_nothing(hall, monkeypatch):
    cup = await Event.create(hall, 2)
    bot = hall.env.bot
    with monkeypatch.context() as patch:
        patch.setattr(type(bot.store), "transaction", lambda _: pytest.fail("it began a transaction"))
        await bot.leagues.record_finished_games(cup.id)
        await bot.league_games.run_due_work(cup.id)


async def test_too_few_players_keep_sign_up_open(hall):
    cup = await Event.create(hall, 1, start=False, check_in=False)
    assert "needs two players" in (await cup.staff("league advance")).text
    for _ in range(2):
        await hall.wait(2 * DAY)
    assert len(cup.notices("Too few players")) == 1


async def test_a_paper_result_is_confirmed_or_goes_to_a_judge(hall):
    cup, judges = await Event.create(hall, 2, best_of=3), hall.guild.create_role("Judges")
    await cup.organiser.slash("staff setup", judge_role=judges)
    assert "cannot end 3-0" in (await cup["Ann"].slash("league report", score="3-0")).text
    await cup["Ann"].slash("league report", score="2-0")
    await cup["Ann"].slash("league report", score="2-1")
    old, new = cup.notices("Is that right?")

    assert "did not report" in (await cup["Ann"].press("Confirm", new)).text
    assert list(old.buttons) == ["My league"]
    assert "changed since" in (await cup["Ben"].press_id(f"lg_confirm:{cup.id}:1:2–0", old)).text
    await cup["Ben"].press("Dispute", new)
    await hall.wait(3 * DAY)

    assert cup.notices("Ben disputes that Ann beats Ben 2–1")
    assert hall.pings(cup.organiser) == 2
    assert await cup.pairs()
    await cup.correct("Ann", "1-1-1")
    assert [row["points"] for row in (await cup.exported())["standings"]] == [1, 1]


async def test_at_the_deadline_an_unanswered_report_stands_and_absentees_lose(hall):
    cup = await Event.create(hall, 6, drop_after=1)
    (a, b), (c, d), (e, f) = await cup.pairs()
    await cup[a].slash("league report", score="1-0")
    for name in (e, f):
        await cup[name].slash("league play")

    await hall.wait(3 * DAY)
    assert await cup.pairs() == [(e, f)]
    assert "clocks are running" in hall.board.text
    await cup.concede(f)

    rows = {
        row["player"]: (row["points"], row["losses"], row["status"])
        for row in (await cup.exported())["standings"]
    }
    assert [rows[name] for name in (a, b, c, d)] == [
        (3, 0, "in"),
        (0, 1, "in"),
        (0, 1, "dropped"),
        (0, 1, "dropped"),
    ]


async def test_a_member_who_left_or_was_blocked_is_dropped_at_the_next_pairing(hall):
    cup = await Event.create(hall, 6)
    *others, last = await cup.pairs()
    for pair in others:
        await cup.on_paper(*pair)
    hall.leave(cup[others[0][0]])
    await cup.organiser.slash("staff block", member=cup[others[1][0]], why="Rude")

    await cup.on_paper(*last)

    assert {name for pair in await cup.pairs() for name in pair} == {others[0][1], others[1][1], *last}


async def test_a_pause_stops_games_and_deadlines_and_time_can_be_added(hall):
    cup = await Event.create(hall, 4, round_length="1h")
    await cup["Ann"].slash("league play")
    await cup.staff("league pause", why="Lunch")
    assert "paused" in hall.board.text
    assert not (await cup["Ann"].open_hand()).has_decision
    await hall.wait(2 * DAY)
    await cup.staff("league resume")
    await cup.staff("league extend", by="30m")

    await hall.wait(89 * MINUTE)
    assert (await cup["Ann"].open_hand()).has_decision
    assert not cup.notices("Round 2")
    await hall.wait(2 * MINUTE)

    assert len(cup.notices("Round 2 is open")) == 1
    assert "The league has ended this game" in hall.board.text
    audit = (await cup.organiser.slash("staff audit", league="Cup")).text
    assert all(words in audit for words in ("Created", "Started", "Paused", "Lunch", "Resumed", "30 minutes"))


async def test_downtime_does_not_count_against_a_round(hall):
    cup = await Event.create(hall, 2, round_length="1h")
    await hall.restart(down_for=DAY)
    await hall.wait(30 * MINUTE)
    assert await cup.pairs()


async def test_an_organiser_advances_a_league_that_is_not_automatic(hall):
    cup = await Event.create(hall, 4, automatic=False)
    await cup.finish_round_on_paper()
    await hall.wait(30 * DAY)
    assert "waits for the organiser" in cup.home.text
    await cup.staff("league advance")

    closing = (await cup.staff("league advance", why="Time: up")).buttons["Yes, close it"]
    await cup.organiser.press_id(closing)

    assert [each["how"] for each in (await cup.exported())["results"]] == ["on paper"] * 2 + ["no-show"] * 2
    assert "is the champion" in cup.home.text
    assert "is over" in (await cup.organiser.press_id(closing)).text


async def test_a_disqualified_player_loses_the_title_and_can_be_reinstated(hall):
    cup = await Event.create(hall, 4)
    for _ in range(2):
        await cup.finish_round_on_paper()

    second = (await cup.exported())["standings"][1]["player"]

    await cup.staff("entrant disqualify", member=cup["Ann"], why="Collusion")
    assert "Ann" not in [row["player"] for row in (await cup.exported())["standings"]]
    assert f"{second} is the champion" in cup.home.text
    await cup.staff("entrant reinstate", member=cup["Ann"], why="Appeal")

    assert "Ann is the champion" in cup.home.text


async def test_a_stuck_game_is_voided_and_played_again_and_staff_see_no_hand(hall):
    cup = await Event.create(hall, 2)
    await cup["Ann"].slash("league play")
    assert "no seat" in (await cup.organiser.press("My hand", hall.board)).text
    (game,) = await cup.organiser.suggestions("staff match void", "game", "ben cup")

    await cup.staff("match void", game=game, why="Bug")
    await cup.concede("Ann")

    assert "voids this game" in hall.boards[0].text
    assert [(each["wins"] + each["losses"], each["draws"]) for each in (await cup.exported())["results"]] == [
        (1, 0)
    ]


async def test_a_ladder_counts_two_meetings_a_day_and_has_seasons(hall):
    cup = await Event.create(hall, 3, format="ladder", round_length="1w")
    await cup["Ann"].slash("league challenge", opponent=cup["Ben"])
    offer = cup.notices("Ann challenges Ben")[0]
    assert "yet to accept" in (await cup["Ann"].press("Accept and play", offer)).text
    assert "not your match" in (await cup["Cy"].press("Accept and play", offer)).text
    await cup["Ben"].press("Accept and play", offer)
    await cup.concede("Ben")
    await cup.on_paper("Ann", "Ben", opponent=cup["Ben"])
    assert "does not count" in (await cup.on_paper("Ben", "Ann", opponent=cup["Ann"])).text

    async def points():
        return {row["player"]: row["points"] for row in (await cup.exported())["standings"]}

    assert await points() == {"Ann": 6, "Ben": 0, "Cy": 0}
    assert "locked" in (await cup["Ann"].slash("league join")).text
    await cup.staff("match result", match=f"{cup.id}.1", score="void", why="A test game")
    assert await points() == {"Ann": 3, "Ben": 3, "Cy": 0}
    assert "1 won, 1 lost" in (await cup["Ann"].slash("profile")).text
    await hall.wait(DAY)
    await cup.on_paper("Ann", "Ben", opponent=cup["Ben"])
    await hall.wait(6 * DAY)

    assert len(cup.notices("Ann wins season 1")) == 1
    assert await points() == {"Ann": 0, "Ben": 0, "Cy": 0}
    assert "entered" in (await cup["Ann"].slash("league join", deck="Wildfire")).text


async def test_a_ladder_challenge_is_made_from_a_menu_of_those_who_are_free(hall):
    cup = await Event.create(hall, 3, format="ladder")
    ann = cup["Ann"]

    for free in (["Ben", "Cy"], ["Cy"]):
        await ann.press("Challenge…")
        assert [each["label"] for each in ann.menu("Whom")["options"]] == free
        await ann.select(ann.menu("Whom"), free[:1])

    assert await cup.pairs() == [("Ann", "Ben"), ("Ann", "Cy")]
    assert "Accept and play" in cup.notices("Ann challenges Cy")[0].buttons
    assert "nobody else" in (await ann.press("Challenge…")).text
    assert "not one of the options" in (await ann.press_id(f"lg_challenge:{cup.id}", values=["x"])).text


async def test_a_blocked_member_neither_reports_a_match_nor_is_given_one_by_a_report(hall):
    cup = await Event.create(hall, 3, format="ladder")
    await cup["Ann"].slash("league challenge", opponent=cup["Ben"])
    await cup.organiser.slash("staff block", member=cup["Ann"], why="Rude")

    await cup["Ann"].press("We played on paper")
    assert "blocked you" in (await cup["Ann"].fill(score="1-0")).text
    assert (
        "Ann cannot play" in (await cup["Cy"].slash("league report", score="1-0", opponent=cup["Ann"])).text
    )
    assert cup.notices("reports that") == []


async def test_several_leagues_run_at_once_and_none_is_reached_from_another_server(hall):
    cup = await Event.create(hall, 2)
    await Event.create(hall, name="Plate", people=cup.people)
    assert "Which league: Plate or Cup?" in (await cup["Ann"].slash("league play")).text
    await cup["Ann"].slash("league play", league="cup")
    ann, channel = hall.visit(cup["Ann"])
    theo = hall.manager("Theo", ann.actor.guild)

    assert "no league yet" in (await ann.slash("league list", channel)).text
    for forged in ("lg_me:1", "lg_table:1:0:0", "lg_drop:1:1", "lg_play:1:0:", f"lg_deck:1:{ann.id}"):
        assert "no longer exists" in (await ann.press_id(forged)).text
    assert "No league here" in (await theo.slash("staff league pause", channel, league="#1")).text
    for command, options in [("result", {"match": "1.1", "score": "1-0"}), ("void", {"game": "1"})]:
        assert (
            "no longer exists"
            in (await theo.slash(f"staff match {command}", channel, why="x", **options)).text
        )
    assert "no longer exists" in (await theo.press_id("lg_advance:1:1:")).text


async def test_members_cannot_use_the_staff_commands(hall):
    cup = await Event.create(hall, 2)
    hall.reveal_command("staff")
    for command, options in [
        ("league create", {"name": "Mine"}),
        ("league advance", {}),
        ("league export", {}),
        ("entrant disqualify", {"member": cup["Ben"], "why": "x"}),
        ("match result", {"match": "1.1", "score": "1-0", "why": "x"}),
    ]:
        assert "That is for" in (await cup["Ann"].slash(f"staff {command}", **options)).text
    assert "That is for" in (await cup["Ann"].press_id("lg_advance:1:1:")).text
    assert not await cup["Ann"].suggestions("staff match result", "match", "")


async def test_an_export_keeps_names_as_text_and_reads_back_on_the_command_line(hall, tmp_path, capsys):
    people = {name: hall.member(name) for name in ("=1+1", "@everyone", "Cy")}
    cup = await Event.create(hall, people=people)
    for _ in range(2):
        await cup.finish_round_on_paper()
    files = await cup.staff("league export")

    rows = list(csv.DictReader(io.StringIO(hall.file_of(files, "standings.csv").decode("utf-8-sig"))))
    (tmp_path / "results.csv").write_bytes(hall.file_of(files, "results.csv"))

    assert {row["player"] for row in rows} == {"'=1+1", "'@everyone", "Cy"}
    assert main(["league", "standings", str(tmp_path / "results.csv"), "--json"]) == 0
    printed = {
        row["player"]: (row["points"], round(row["omw"], 6))
        for row in json.loads(capsys.readouterr().out)["standings"]
    }
    assert printed == {row["player"].lstrip("'"): (int(row["points"]), float(row["omw"])) for row in rows}


async def test_announcements_follow_their_channel_and_survive_faults(hall):
    cup = await Event.create(hall, 4, start=False)
    hall.delete(cup.home)
    hall.fail_next("POST", f"/channels/{hall.channel.id}/messages", 500, times=1)
    await cup.staff("league advance")
    await hall.wait(MINUTE)
    assert len(cup.notices("Round 1 is open")) == 1
    assert "Round 1 of 2" in cup.home.text
    news = hall.guild.create_text_channel("news")

    await cup.organiser.slash("staff setup", announcements=news)
    await hall.env.bot.leagues.show_again(hall.guild.id)
    await hall.wait(0)

    assert not [seen for seen in hall.public if seen.raw_text.startswith("## Cup")]
    await cup["Ann"].slash("league judge", reason="Where is **everyone**?")
    hall.channel = news
    assert cup.notices("Ann calls a judge")
    assert "Round 1 of 2" in cup.home.text
