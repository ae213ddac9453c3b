"""Every line, number and refusal of random games can be explained, by entries that exist."""

from random import Random

import pytest

from rules.ai.seat import random_picks
from rules.core.engine.events import passages_of
from rules.core.match import Match
from rules.games import GAMES
from rules.lookup import citations, rulebook


def cited_ids(events, workings, refusals):
    groups = [each.cause.entries for each in events]
    groups += [term.entries for each in workings for term in each.terms] + [
        each.rule.entries for each in refusals
    ]
    return {each for group in groups for each in group.split()}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_everything_has_a_card_or_an_entry_behind_it(game):
    rng, named = Random(1), set()
    for number in range(8):
        match = Match.start(game, [game.random_deck(game.pool, rng) for _ in range(2)], str(number))
        workings, refusals = [], []
        while match.questions:
            seat = min(match.questions)
            if rng.random() < 0.2:
                workings += game.workings(match)
                refusals += match.view(seat).refusals
            match.choose(seat, random_picks(match.questions[seat], rng))
        log = "\n".join(each.public for each in match.events)
        passages = passages_of(each for each in match.events if each.public)
        assert [each for each in passages if not any(citations.of_lines(game, each, log))] == []
        assert [each for each in refusals if not any(citations.of_refusal(game, each))] == []
        assert [each for each in workings if not any(citations.of_working(game, each, [], log))] == []
        named |= cited_ids(match.events, workings, refusals)
    assert len(named) > 25
    assert named <= rulebook.entries(game).keys()


def test_a_vts_terms_add_up_to_its_pl():
    game, rng, checked = GAMES["vcard"], Random(2), 0
    for number in range(4):
        match = Match.start(game, [game.random_deck(game.pool, rng) for _ in range(2)], str(number))
        while match.questions:
            for working in (each for each in game.workings(match) if each.uid > 0):
                amounts = [
                    term.split()[0].replace("−", "-") for term in working.terms if term.split()[1] == "PL"
                ]
                assert f"{sum(map(int, amounts))} PL" == working.figures
                checked += len(amounts) > 2
            seat = min(match.questions)
            match.choose(seat, random_picks(match.questions[seat], rng))
    assert checked > 50


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_number_cites_only_the_rules_that_make_it(game):
    rng, cited = Random(3), {}
    match = Match.start(game, game.starters[:2], "numbers")
    while match.questions:
        for each in game.workings(match) if rng.random() < 0.2 else ():
            kind = "SCORE" if each.figures.startswith("SCORE") else each.figures.split()[-1].rstrip("s")
            cited.setdefault(kind, set()).update(
                e.id for e in citations.of_working(game, each, [], "").entries
            )
        seat = min(match.questions)
        match.choose(seat, random_picks(match.questions[seat], rng))
    allowed = {
        "HP": {"hp", "damage-stays"},
        "PP": {"crit", "pp", "damage-stays"},
        "SCORE": {"score"},
        "PL": {"power-level", "pl-changes-last", "feed", "burn", "advantage", "mascot-bonus"},
        "Coin": {"winning", "coins"},
        "6": {"round"},
    }
    assert len(cited) == 3
    assert [kind for kind, ids in cited.items() if not ids or not ids <= allowed[kind]] == []
