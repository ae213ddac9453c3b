"""Random games with cards that nobody has vetted."""

from collections import Counter
from contextlib import suppress
from random import Random

from rules.ai.simulation import check
from rules.core.engine.cards import Pool
from rules.core.engine.machine import EndlessLoopError
from rules.core.match import Match
from rules.vcard.by_hand.tools import TOOLS
from rules.vcard.game import VCARD
from tests.rules.effects.generator import random_set
from tests.rules.vcard.sheets import pool_of, row


def start(pool, seed):
    game, rng, cards = VCARD.with_sets(pool.sets), Random(seed), pool.sets[-1].cards
    decks = [game.deck_around(pool, rng.sample(cards, len(cards)), rng) for _ in range(2)]
    return Match.start(game, decks, str(seed)), decks, rng


def answer(match, rng):
    seat, question = next(iter(match.questions.items()))
    match.choose(seat, rng.sample(range(len(question.options)), rng.randint(question.fewest, question.most)))
    return seat


def reloaded(match):
    twin = Match.restore(match.game, match.pool, match.snapshot())
    assert (twin.events, twin.snapshot()) == ([], match.snapshot())
    return twin


def play_invented(seed):
    extra = VCARD.compile_set(random_set(VCARD, Random(seed), 25))
    match, decks, rng = start(Pool([*VCARD.pool.sets, extra]), seed)
    fired = set()
    with suppress(EndlessLoopError):
        for _ in range(250):
            if match.result:
                break
            seat = answer(match, rng)
            check(match, decks)
            match.view(seat)
            fired |= match.fired
            match = reloaded(match)
    return sum(card.id in fired for card in extra.cards)


def test_any_program_that_loads_can_be_played():
    assert sum(play_invented(seed) for seed in range(6)) > 20


TEXT_ONLY = pool_of(
    row("Imp", "VT", "Snap: One. Lock: Two.", element="Chaos", pl=8),
    row("Imp", "VT", "Snap: Three. Passive: Four.", pl=9),
    row("Pet", "Mascot", "Echo: Five. After combat: Six.", element="Chaos"),
    row("Cap", "Ally", "Passive: Seven."),
    row("Memo", "Boost", "Eight."),
    *(row(f"Veto {letter}", "Reinforcement", "Nine.", timing="Support") for letter in "ABC"),
    row("Retort", "Reinforcement", "Ten."),
)


def secrets_of(match, seat):
    """The titles of the cards that a seat has only in its hand and deck, and the other seat has none of."""
    own, other = (Counter(VCARD.owned(match.state, each)) for each in (seat, 1 - seat))
    side = match.state.sides[seat]
    hidden = Counter(side.hand + side.deck)
    return {match.cards[card].title for card in own if own[card] == hidden[card] and card not in other}


def play_by_hand(seed):
    match, decks, rng = start(TEXT_ONLY, seed)
    used, known = Counter(), [set(), set()]
    for _ in range(500):
        if match.result:
            break
        before = [secrets_of(match, seat) for seat in (0, 1)]
        offered = [option.verb for option in next(iter(match.questions.values())).options]
        seat = answer(match, rng)
        check(match, decks)
        match.view(seat)
        used.update(step.done.tool for step in match.state.open_steps[-1:])
        for owner in (0, 1):
            allowed = seat == owner or any(not match.cards[card].by_hand for card in match.fired)
            openly = (
                "reveals",
                "shows",
                "searches",
                *["sees"] * allowed,
                *["takes"] * ("Hand, revealed" in offered),
            )
            for line in (event.seen_by(1 - owner).text for event in match.events):
                named = {title for title in before[owner] if title in line}
                if any(f" {word} " in line for word in openly):
                    known[owner] |= named
                assert named & secrets_of(match, owner) <= known[owner], line
        if match.state.open_steps and rng.random() < 0.05:
            match = match.without_open_step(rng.randrange(len(match.state.open_steps)), "Undone.")
            check(match, decks)
            used["undone"] += 1
        match = reloaded(match)
    return used


def test_random_steps_by_hand_keep_the_rules_and_the_secrets():
    used = sum((play_by_hand(seed) for seed in range(3)), Counter())
    assert set(used) == {"undone", "Nothing", *(tool.label for tool in TOOLS)}


def test_random_decks_and_redeals_hold_only_enforced_cards():
    pool = pool_of(
        *VCARD.sheet.examples, row("Solo", "VT", pl=8, element="Void"), row("Cub", "Mascot", element="Ice")
    )
    game, rng, dealt = VCARD.with_sets(pool.sets), Random(0), set()
    for seed in range(40):
        decks = [game.random_deck(pool, rng) for _ in range(2)]
        guessed = Match.start(game, decks, str(seed)).resample_hidden(0, "guess")
        dealt |= {*decks[0].cards, *game.owned(guessed.state, 1)}
    assert "HB-Solo" in dealt
    assert [card for card in dealt if pool.cards[card].by_hand or pool.cards[card].look_up_only] == []


def test_a_legal_deck_can_be_built_around_any_card():
    strays = [row(f"Cub {element}", "Mascot", element=element) for element in ("Ice", "Void")]
    pool, rng = pool_of(*VCARD.sheet.examples, *strays, row("Cap", "Ally", host="Moon")), Random(0)
    cards = [card for card in pool.cards.values() if not card.look_up_only]
    for first in cards:
        deck = VCARD.deck_around(pool, [first, *rng.sample(cards[-12:], 6)], rng)
        assert (first.id in deck.cards, VCARD.deck_problems(pool, deck.cards)) == (True, [])
