"""A judge's entry for a word that the rules lack."""

import json

import pytest

from bot.services.lookup import rulings
from tests.cogs.members.deleting import delete

MEANING = "Reveal a **World** from your sideboard, @everyone."


@pytest.fixture
async def judge(hall):
    judge = hall.manager()
    await judge.slash("staff ruling", word="Invoke")
    await judge.press("VCard")
    assert judge.form["word"] == "Invoke"
    await judge.fill(word="Invoke", text=MEANING)
    return judge


@pytest.mark.parametrize("question", ["invoke", "can i invok twice in a turn", "is there a sideboard"])
async def test_it_answers_on_that_server_alone_as_the_servers_own(hall, judge, question):
    answer = await hall.alice.slash("rule", question=question)

    assert answer.text.startswith("### VCard: Invoke\n")
    assert "This server's own entry, by Mona" in answer.text
    assert "\\*\\*World\\*\\* from your sideboard, @\u200beveryone" in answer.raw_text
    assert "Later sets" not in answer.text
    assert "sideboard," not in (await hall.alice.slash_in_dm("rule", question=question)).text


async def test_it_is_renamed_edited_and_removed_with_each_step_in_the_audit_log(hall, judge):
    await judge.slash("staff ruling", word="invoke", game="vcard")
    assert judge.form == {"word": "Invoke", "text": MEANING}
    await judge.fill(word="Beckon", text="Draw a World.")
    assert "### VCard: Beckon\nDraw a World." in (await hall.alice.slash("rule", question="beckon")).text
    assert "Later sets" in (await hall.alice.slash("rule", question="invoke")).text

    await judge.press("Remove")
    await judge.press("Yes, remove it")

    assert "I have no" in (await hall.alice.slash("rule", question="beckon")).text
    log = (await judge.slash("staff audit")).text
    for line in (
        "Added an entry for Invoke",
        "Invoke, now for Beckon, to: Draw",
        "Removed an entry for Beckon",
    ):
        assert line in log


async def test_a_judge_and_nobody_else_adds_one_from_a_question_with_no_answer(hall):
    assert "Add an entry" not in (await hall.alice.slash("rule", question="proxies")).buttons
    assert "judges and organisers" in (await hall.alice.press_id("entry_add:vcard:")).text

    await (judge := hall.manager()).slash("rule", question="proxies", game="waifur")
    await judge.press("Add an entry")
    await judge.fill(word="Proxy", text="Fine in casual games.")

    assert "PROJECT:WAIFUR: Proxy" in (await hall.alice.slash("rule", question="can i use proxies")).text


async def test_entries_share_the_limit_on_rulings_and_need_a_word(judge, monkeypatch):
    assert "needs a letter or a digit" in (await judge.slash("staff ruling", word="?!")).text
    monkeypatch.setattr(rulings, "MOST_RULINGS", 1)
    assert (
        "can keep 1 rulings and entries"
        in (await judge.slash("staff ruling", word="Havoc", game="vcard")).text
    )


async def test_it_is_in_its_authors_export_and_loses_their_name_with_their_data(hall, judge):
    await judge.slash("privacy")
    (server,) = json.loads(hall.file_of(await judge.press("Export my data"), ".json"))["servers"]
    assert [(each["on"], each["subject"], each["text"]) for each in server["rulings"]] == [
        ("word", "Invoke", MEANING)
    ]

    await delete(judge)

    answer = await hall.alice.slash("rule", question="invoke")
    assert "This server's own entry" in answer.text
    assert "Mona" not in answer.text
