"""What a set file may say, and how it reads on the card."""

import pytest

from rules.core.set_format.problems import SetProblemsError
from tests.rules.waifur.plain import (
    AN_ENEMY,
    MELEE,
    cdmg,
    character,
    compiled,
    globally,
    once,
    skill,
    support,
    virus,
    weapon,
    when,
)

FROM_HAND = {"in": "hand"}


@pytest.mark.parametrize(
    ("card", "complaint"),
    [
        (support("X", manual=[[cdmg(1)]]), "could be used for ever"),
        (character("X", manual=[[MELEE]]), "no attack of her own"),
        (support("X", auto=[when("teatime", cdmg(1))]), "no event is called 'teatime'; there are"),
        (support("X", auto=[when("turn_end", cdmg(1), **FROM_HAND)]), "only a global effect works from"),
        (support("X", auto=[when("delete", cdmg(1))]), "once its card has left the field"),
        (character("X", auto=[when("waifur_deleted", cdmg(1))]), "once its card has left the field"),
        (support("X", **globally(when("attacked", cdmg(1), **FROM_HAND))), "has no waifur"),
        (support("X", auto=[{"to": "host"}]), "needs an event in on, .* or a change that lasts"),
        (support("X", pp=0), "a support needs PP"),
        (skill("X", cdmg(1), mb=1), "a skill has no MB"),
        (skill("X", cdmg(1), host="enemy"), "runs on the waifur who downloads it"),
        (skill("X", cdmg(-1)), "from 1 to 99, not -1"),
        (skill("X", {"drow": 1}), "did you mean 'draw'"),
        (skill("X", cdmg(1, "everyone")), "a selector is a table"),
        (skill("X", cdmg(1, {"waifur": "ally", "programs": "own"})), "exactly one of"),
        (support("X", level=4), "1, 2 or 3"),
        (support("X", type="wepon"), "did you mean 'weapon'"),
        (skill("X", {"draw": 10**9}), "from 1 to 99"),
        (skill("X", cdmg(10**9)), "from 1 to 99"),
        (skill("X", cdmg({"per": "hnad"})), "did you mean 'hand'"),
        (skill("X", cdmg(1, "it")), '"it" means nothing here'),
        (support("X", manual=[once(cdmg(1, "it"), cost=cdmg(1, AN_ENEMY))]), '"it" means nothing here'),
        (support("X", auto=[[cdmg(1)]]), "say when it happens"),
        (support("\ue000", id="X"), "private-use character U.E000"),
        (skill("X", {"by_hand": "\ue001 wins."}), "private-use character U.E001"),
        (support("x" * 41, id="X"), "at most 40 characters"),
        (support("X", colour="red"), "there is no key 'colour'"),
    ],
)
def test_a_faulty_card_is_refused(card, complaint):
    with pytest.raises(SetProblemsError, match=complaint):
        compiled(card)


def test_every_flaw_is_reported_at_once_with_its_field():
    with pytest.raises(SetProblemsError) as refusal:
        compiled(
            character("A", hp=0, mb=-1),
            support("B", pp=0, cost=21),
            support("C", id="b", auto=[when("hti", cdmg(1))]),
            support("D", manual=[[cdmg(1)]]),
        )
    assert {problem.where for problem in refusal.value.problems} == {
        *(("waifur", 0, key) for key in ("hp", "mb")),
        *(("program", 0, key) for key in ("pp", "cost")),
        ("program", 1, "id"),
        ("program", 1, "auto", 0, "on"),
        ("program", 2, "manual", 0, "unique"),
    }


def test_namesakes_get_titles_of_their_own():
    cards = [support("X", id=each) for each in ("P001-X", "P002-X", "P002-Y", "odd")] + [support("Y")]
    titles = ["X (P001)", "X (P002-X)", "X (P002-Y)", "X (odd)", "Y"]
    assert [card.title for card in compiled(*cards).cards] == titles


@pytest.mark.parametrize(
    ("card", "text"),
    [
        (
            weapon("X", MELEE | {"hits": 2, "targets": 3}),
            "Manual — MELEE ATTACK on every enemy waifur that HITs twice.",
        ),
        (
            virus("X", auto=[when("attacked", cdmg(1, "host"), {"delete": "this"})]),
            "Auto — When its host is attacked, deal 1 CDMG to its host. DELETE this virus.",
        ),
        (
            virus("X", auto=[when("turn_start", {"discharge": 1})]),
            "Auto — At the start of your turn, DISCHARGE 1 from its host.",
        ),
        (
            virus("X", **globally({"grant": {"crit": -1}, "to": {"programs": "another"}})),
            "Global (on the field) — Each other program on its host has −1 CRIT.",
        ),
        (
            character("X", auto=[when("attacked", cdmg(1, {"waifur": "its"}))]),
            "Auto — When this waifur is attacked, deal 1 CDMG to the waifur of the attacker.",
        ),
        (
            character("X", auto=[when("install", {"draw": 1}, by="another_ally")]),
            "Auto — When an ally program on another waifur is installed, DRAW 1.",
        ),
        (
            support(
                "X", manual=[once("evade", quick=True, cost={"discharge": 1}, **{"if": {"incoming": "any"}})]
            ),
            "Manual (UNIQUE, quick) — If an enemy ATTACK is on the QUEUE: DISCHARGE 1: That ATTACK misses.",
        ),
        (
            support("X", **globally(when("delete", {"draw": 1}))),
            "Global — When this program is deleted, DRAW 1.",
        ),
        (
            support("X", **globally(when("summon", {"draw": 1}, by="enemy", unique=True, **FROM_HAND))),
            "Global (UNIQUE, from your HAND) — When an enemy waifur is summoned, DRAW 1.",
        ),
    ],
)
def test_a_cards_text_says_what_it_does(card, text):
    assert compiled(card).cards[0].text.splitlines()[-1] == text
