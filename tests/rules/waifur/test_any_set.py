"""Whatever a stranger's set says, and whatever is done by hand, the engine holds."""

import re
from contextlib import suppress
from random import Random

import pytest

from rules.ai.simulation import check
from rules.core.engine.cards import Pool
from rules.core.engine.events import story
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.state import SEATS, PromptSettings
from rules.core.match import Match
from rules.core.set_format.problems import SetProblemsError
from rules.waifur.by_hand import ByHand
from rules.waifur.game import WAIFUR
from rules.waifur.model.state import HouseRules
from tests.rules.playing import Sitting
from tests.rules.waifur.plain import PLAIN, character, compiled, scenario, skill, support, virus, weapon, when
from tests.rules.waifur.scenario import waifur

TEXT = {"by_hand": "Do as it says."}


def selector(rng):
    if rng.random() < 0.4:
        return rng.choice(["this", "it", "linked", "host"])
    where = rng.choice(
        [{"waifur": each} for each in ("this", "its", "ally", "another_ally", "enemy")]
        + [{"programs": each} for each in ("own", "another", "ally", "another_ally", "enemy")]
    )
    return where | rng.choice([{}, {}, {"pick": 1}, {"pick": 3}, {"damaged": True}, {"level_at_most": 1}])


def amount(rng):
    return rng.choice([1, 4, {"per": rng.choice(["hand", "charge", "cache", selector(rng)])}])


def condition(rng):
    tests = {"exists": selector(rng), "cache_at_least": 1, "hand_at_least": 2, "score_at_most": 4}
    return dict([rng.choice([*tests.items(), ("incoming", "any")])])


def block(rng, depth=0):
    return [step(rng, depth) for _ in range(rng.randint(bool(not depth), 3))]


def step(rng, depth):
    if depth < 2 and rng.random() < 0.25:
        inner, other = block(rng, depth + 1), block(rng, depth + 1)
        wrapped = [{key: inner} for key in ("may", "opponent", "each_player")]
        return rng.choice([*wrapped, {"choose": [inner, other]}, {"if": condition(rng), "then": inner}])
    cards = selector(rng)
    return rng.choice(
        [
            *("evade", "escalation", "cooldown", "summon", "upgrade", TEXT, {"search": "virus"}),
            *({key: rng.randint(1, 3)} for key in ("draw", "flush", "install")),
            *({key: 2, "from": rng.choice(["hand", "deck"])} for key in ("charge", "cache")),
            *({key: cards} for key in ("enable", "disable", "delete", "flip", "link")),
            *({key: amount(rng), "to": cards} for key in ("cdmg", "pdmg")),
            {"discharge": 2, "from": cards},
            {"repair": 2, "on": cards},
            {"modify": {rng.choice(["mb", "crit", "shield"]): rng.choice([-3, 3])}, "on": cards},
        ]
    )


def passive(rng):
    if rng.random() < 0.3:
        grant = {rng.choice(["mb", "mb", "crit", "pwr", "shield"]): rng.choice([-2, amount(rng)])}
        return {"grant": grant, "to": selector(rng), "if": rng.choice([[], condition(rng)])}
    by, zone = rng.choice(["this", "own", "ally", "enemy"]), rng.choice(["field"] * 4 + ["hand", "cooldown"])
    return when(rng.choice(list(WAIFUR.language.vocabulary.events)), *block(rng), by=by, **{"in": zone})


def random_card(rng, number):
    """One that loads."""
    while True:
        opening = [{"attack": "melee", "targets": rng.randint(1, 3)}] * (rng.random() < 0.2)
        manual = {"unique": True, "quick": rng.random() < 0.3, "do": opening + block(rng)}
        manual["cost"] = rng.choice([[], block(rng, 1)])
        fields = {"manual": [manual], rng.choice(["auto", "global"]): [passive(rng)]}
        if number < 6:
            card = character(f"W{number % 3}", 1 + number // 3, **fields)
        else:
            fields |= {"cost": rng.randint(0, 1), "tags": rng.sample(["reversal", "remote", "edge"], 1)}
            card = rng.choice([skill, support, virus])(f"P{number}", **fields)
        with suppress(SetProblemsError):
            compiled(card)
            return card


def begin(cards, rng, extras=((), ())):
    """Both decks are built around the cards, and each around its own extras too."""
    game = WAIFUR.with_sets([PLAIN, compiled(*cards, *extras[0], *extras[1])])
    wanted = [[game.pool.cards[card["id"]] for card in (*cards, *own)] for own in extras]
    # Filler comes from the whole pool, and must not be the other seat's extras.
    pools = [Pool([PLAIN, compiled(*cards, *own)]) if own else game.pool for own in extras]
    decks = [game.deck_around(pool, each, rng) for pool, each in zip(pools, wanted, strict=True)]
    habits = [PromptSettings(rng.random() < 0.5, rng.random() < 0.5) for _ in SEATS]
    house = HouseRules(**{name: rng.random() < 0.3 for name in HouseRules.model_fields})
    return Match.start(game, decks, str(rng.random()), habits=habits, house_rules=house), decks


def answer(match, rng):
    """At random, except that nobody claims a win. Returns the labels pressed."""
    seat = min(match.questions)
    question, choices = match.questions[seat], match.view(seat).decision.choices
    fair = [at for at, choice in enumerate(choices) if choice.label != "Win the game"]
    count = (
        1
        if question.bundled
        else rng.randint(max(1, question.fewest), max(question.fewest, min(2, question.most)))
    )
    picks = [fair[-1]] if choices[-1].label == "Done" and rng.random() < 0.2 else rng.sample(fair, count)
    match.choose(seat, picks)
    return [choices[at].label for at in picks]


def play_random_programs(seed):
    rng = Random(seed)
    match, decks = begin([random_card(rng, number) for number in range(16)], rng)
    sitting = Sitting(match)
    with suppress(EndlessLoopError):
        for _ in range(200):
            if not sitting.match.questions:
                break
            answer(sitting.match, rng)
            sitting.reload()
            check(sitting.match, decks)


@pytest.mark.parametrize("seed", range(6))
def test_any_program_that_loads_can_be_played(seed):
    play_random_programs(seed)


TEXT_ONLY = [
    *(character(name, manual=[[TEXT]], mb=6, hp=30) for name in ("Una", "Vee")),
    character("Wyn", auto=[[TEXT]], hp=30),
    character("Una", 2, auto=[when("upgrade", TEXT)], hp=40),
    weapon("Pike", cost=0, auto=[when("attack", TEXT)]),
    support("Lamp", cost=0, manual=[{"quick": True, "cost": TEXT, "do": [TEXT, {"draw": 1}]}]),
    virus("Mould", cost=0, **{"global": [[TEXT], when("delete", TEXT)]}),
    skill("Trick", TEXT, cost=0, tags=["reversal"]),
    skill("Omen", cost=0, manual=[], auto=[[TEXT]]),
]
SECRETS = [[support(f"Secret{seat}x{n}", cost=20, mb=99) for n in range(5)] for seat in SEATS]
"""Each seat's own. Nothing can play them, so only a reveal can make one known."""
REVEALS = ("HAND, revealed", "COOLDOWN3, face up", "Allow", "Just reveal", "Reveal your top")


def secrets_shown(match, seat):
    return set(re.findall(rf"Secret{1 - seat}x\d", f"{story(match.events, seat)} {match.view(seat)}"))


def play_by_hand(seed):
    """Returns every label that was pressed."""
    rng, pressed, revealed = Random(seed), [], set()
    match, decks = begin(TEXT_ONLY, rng, SECRETS)
    sitting = Sitting(match)
    while sitting.match.questions and len(pressed) < 200:
        match, labels = sitting.match, []
        if (steps := match.state.open_steps) and rng.random() < 0.05:
            match = sitting.match = match.without_open_step(rng.randrange(len(steps)), "Undone.")
        else:
            pressed += (labels := answer(match, rng))
        shown = secrets_shown(match, 0) | secrets_shown(match, 1)
        revealed |= shown if any(label.startswith(REVEALS) for label in labels) else set()
        assert shown <= revealed
        sitting.reload()
        check(sitting.match, decks)
    return pressed


def test_games_by_hand_keep_every_card_and_every_secret():
    pressed = {label for seed in range(6) for label in play_by_hand(seed)}
    assert {tool.label for tool in ByHand.tools} - pressed == {"Status or counter"}, "these cards have none"


def test_mb_that_falls_as_a_card_is_drawn_is_made_to_fit():
    shrinking = {"grant": {"mb": -3}, "to": "host", "if": {"hand_at_least": 1}}
    game = scenario(
        support("Tax", auto=[shrinking]),
        own=[waifur("Ada", programs=["Tax", "Crate"])],
        phase="start",
    )
    assert game.prompt == "Ada is short of MB. Delete a program."
