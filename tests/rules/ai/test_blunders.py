"""Positions in which a careless computer goes wrong. It plays its turn out, and the log shows what it did."""

from random import Random

import pytest

from rules.ai import PLAYERS, Seat
from rules.core.engine.events import with_names
from tests.rules.vcard import scenario as vcard
from tests.rules.vcard.scenario import vt
from tests.rules.waifur import scenario as waifur
from tests.rules.waifur.scenario import program
from tests.rules.waifur.scenario import waifur as at

each_level = pytest.mark.parametrize("level", ["hard", "expert"])
BUDGET = 500


def turn_of(position, level):
    """The opponent, who holds nothing, is never asked."""
    match = position.sitting.match
    turn, told = match.state.turn, len(match.events)
    while 0 in match.questions and match.state.turn == turn:
        match.choose(0, PLAYERS[level](Seat(match, 0, BUDGET), Random(1)))
    return with_names(
        "\n".join(event.secret or event.public for event in match.events[told:]), ("Ann", "Bob")
    )


@each_level
@pytest.mark.parametrize("found", ["Sky PL9", "CyYu"])
def test_it_takes_something_from_a_search(level, found):
    position = vcard.scenario(
        own=["Meat", "Sky"], enemy=["Vei"], hand=["Electric Guardian"], deck=[found], hurried=True
    )
    position.pick("Play Electric Guardian")
    assert f"searches and takes {found}" in turn_of(position, level)


@each_level
def test_it_takes_a_waifur_from_a_search_though_she_cannot_be_used_yet(level):
    position = waifur.scenario(
        own=[at("Quill")], hand=["Look-up"], deck=["Quill LV3"], filler=0, hurried=True
    )
    position.sitting.match.state.sides[0].deck[:0] = [waifur.card("Lunge").id] * 20
    position.pick("Download Look-up")
    assert "searches and takes Quill LV3" in turn_of(position, level)


@each_level
def test_it_plays_a_jolt_card_first(level):
    position = vcard.scenario(
        own=["Sky", "Meat"], enemy=["Vei"], hand=["Double Down", "Yuzu", "CyYu"], turn=6, hurried=True
    )
    log = turn_of(position, level)
    assert "plays CyYu" in log
    assert "does nothing" not in log


@each_level
def test_it_keeps_a_second_jolt_card_for_its_next_turn(level):
    position = vcard.scenario(own=["Sky"], enemy=["Vei"], hand=["CyYu", "CyYu"], turn=2, hurried=True)
    assert "does nothing" not in turn_of(position, level)


@each_level
def test_it_does_not_draw_cards_that_it_would_have_to_discard(level):
    stranded = ["Vei PL10", "Tob PL10", "Yuzu PL10"] * 3
    position = vcard.scenario(
        own=[vt("Sky", modifier=4), "Nanoless"],
        enemy=["Vei"],
        hand=stranded,
        coins=8,
        turn=6,
        second=True,
        hurried=True,
    )
    position.sitting.match.state.tally.actions = 1
    position.sitting.match.state.sides[0].deck[:] = [vcard.card("Meat PL10").id] * 12
    assert "Ann draws" not in turn_of(position, level).partition("combat")[0]


@each_level
def test_it_takes_no_extra_draw_from_its_last_few_cards(level):
    team = [at(name, charge=2) for name in ("Vesper", "Bastia", "Halcyon")]
    position = waifur.scenario(
        own=team, enemy=["Bastia", "Vesper"], filler=5, phase="start", turn=8, hurried=True
    )
    match = position.sitting.match
    turn_of(position, level)
    assert len(match.state.sides[0].deck) == 4


@each_level
@pytest.mark.parametrize("name", ["Vesper", "Halcyon", "Bastia", "Miasma", "Quill", "Rondo"])
@pytest.mark.parametrize("now", [1, 2])
def test_it_takes_a_free_upgrade(level, name, now):
    team = [at(name, now), "Bastia", "Vesper"]
    hand = [f"{name} LV{now + 1}", "Pin Pistol", "Purge", "Index Card", "Overture"]
    position = waifur.scenario(own=team, enemy=["Halcyon"], hand=hand, phase="update", hurried=True)
    match = position.sitting.match
    (pick,) = PLAYERS[level](Seat(match, 0, BUDGET), Random(1))
    assert match.questions[0].options[pick].verb in ("upgrade", "cross")


@each_level
def test_it_makes_the_attack_that_saves_it(level):
    position = waifur.scenario(
        own=[at("Vesper", programs=["Pocket Edge"], damage=8)],
        enemy=[at("Bastia"), at("Halcyon", 2, programs=[program("Arc Sabre")], damage=11)],
        score=0,
        hurried=True,
    )
    assert "Pocket Edge attacks Bob's Halcyon" in turn_of(position, level)


def test_the_expert_leaves_a_lost_combat_for_the_next_one():
    position = vcard.scenario(
        own=["Sky", "Meat"],
        enemy=[vt("Vei", modifier=6), "Tob"],
        hand=["Fire Shield", "Sinder"],
        turn=6,
        hurried=True,
    )
    log = turn_of(position, "expert")
    assert "Sky gets" not in log
    assert "on Sky" not in log


def test_the_expert_keeps_a_reversal_and_its_charge_against_a_lethal_attack():
    position = waifur.scenario(
        own=[at("Vesper", damage=8, charge=1)],
        enemy=[at("Bastia", 2, programs=["Arc Sabre"])],
        hand=["Riposte", "Lunge"],
        score=0,
        hurried=True,
    )
    assert "downloads Lunge" not in turn_of(position, "expert")
