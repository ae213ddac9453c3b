"""The invariants of a PROJECT:WAIFUR state. Simulations check them at each step."""

from collections.abc import Iterator

from rules.core.effects import lasting
from rules.core.engine.questions import Kind
from rules.waifur.mechanics import stats
from rules.waifur.model.state import SCORE_CARDS, Action, WaifurMatch, WaifurState


def owned(state: WaifurState, seat: int) -> list[str]:
    side = state.sides[seat]
    return [
        *side.deck,
        *side.hand,
        *side.score,
        *(each.card for zone in side.cooldown for each in zone),
        *(card for w in state.team(seat) for card in (w.card, *w.under, *w.charge, *w.cache) if card),
        *(program.card for program in state.programs if program.seat == seat),
        *(item.card for item in state.queue if item.seat == seat and item.action is Action.DOWNLOAD),
    ]


def checks(match: WaifurMatch) -> Iterator[tuple[bool, str]]:
    state, cards = match.state, match.cards
    uids = [unit.uid for unit in state.units()]
    yield len(set(uids)) == len(uids), "two cards share an id"
    yield all(len(side.score) <= SCORE_CARDS for side in state.sides), "SCORE has grown"
    settled = any(question.kind is Kind.TURN for question in match.questions.values())
    # HP and PP that a card gives can go in the middle of an effect, and are reckoned with once it is over.
    unsettled = not settled and (lasting.may_apply(match, "hp") or lasting.may_apply(match, "pp"))
    for waifur in state.waifur:
        if waifur.face_up:
            levels = [cards[card].level for card in (*waifur.under, waifur.card)]
            yield levels == list(range(1, len(levels) + 1)), "a waifur skipped a LEVEL"
            yield (
                unsettled or 0 <= waifur.damage < stats.toughness(match, waifur),
                "a waifur has outlived her HP",
            )
        else:
            yield not (waifur.damage or waifur.under or waifur.cache), "a face-down waifur has a past"
    for program in state.programs:
        yield state.waifur[program.slot].face_up, "a face-down waifur hosts a program"
        yield (
            unsettled or 0 <= program.damage < (stats.toughness(match, program) or 1),
            "a program has outlived its PP",
        )
    if settled:
        yield not state.queue and not state.waiting, "play went on past the QUEUE"
        yield min(stats.free_room(match)) >= 0, "a waifur holds more than her MB"
        yield all(cards[program.card].pp for program in state.programs), "a SKILL has stayed"
