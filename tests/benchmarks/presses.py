"""How many presses a match takes each player. Run it with `python -m tests.benchmarks.presses`.

Each question that the engine asks is one press: a button, or one use of a menu.
"""

from collections import Counter
from itertools import permutations, product
from random import Random
from statistics import mean, median

from rules.ai import PLAYERS, Seat
from rules.core.engine.questions import PASS, Kind
from rules.core.engine.state import QUICK, SEATS, PromptSettings, with_item
from rules.core.match import Match
from rules.games import GAMES
from rules.waifur.mechanics.stats import cost_for
from rules.waifur.model.cards import REVERSAL


def holds_a_response(match, seat):
    hand = match.view(seat).visible.hand
    if match.game.key == "vcard":
        return any(card.type == "Reinforcement" for card in hand)
    return any(
        card.level <= match.cards[waifur.card].level and cost_for(match, waifur, card) <= len(waifur.charge)
        for card in hand
        if REVERSAL in card.tags
        for waifur in match.state.active(seat)
    )


MODES = {
    "passing ahead with no response in hand": (
        PromptSettings(),
        lambda match, seat: not holds_a_response(match, seat),
    ),
    "never passing ahead": (PromptSettings(), lambda match, seat: False),
    "quick mode": (QUICK, lambda match, seat: False),
}


def presses(game, habits, passes_ahead):
    """For each player of each game, between every two starter decks: their presses by kind, and the turns."""
    for (seed, decks), number in product(enumerate(permutations(game.starters, 2)), range(2)):
        name, asked = f"{seed}/{number}", [Counter(), Counter()]
        match = Match.start(game, decks[:: -1 if number else 1], name, habits=(habits, habits))
        while match.questions:
            seat, state = min(match.questions), match.state
            question = match.questions[seat]
            # Seeded by the position, so that a window with nothing in it changes no later move.
            picks = PLAYERS["normal"](Seat(match, seat), Random(f"{name}/{state.serial}/{state.rolls}"))
            ends_turn = match.may_pass_ahead(question) and question.answer(picks) == (PASS,)
            if ends_turn and passes_ahead(match, seat):
                state.habits = with_item(state.habits, seat, state.habits[seat]._replace(pass_ahead=True))
            asked[seat][question.kind] += 1
            match.choose(seat, picks)
        yield from ((asked[seat], match.state.turn / 2) for seat in SEATS)


def main():
    for game in GAMES.values():
        for mode, how in MODES.items():
            samples = list(presses(game, *how))
            total, turns = median(kinds.total() for kinds, _ in samples), median(n for _, n in samples)
            kinds = {kind.value: round(mean(each[kind] for each, _ in samples), 1) for kind in Kind}
            print(
                f"{game.name}, {mode}: {total:g} presses in {turns:g} turns ({len(samples) // 2} games)",
                kinds,
            )


if __name__ == "__main__":
    main()
