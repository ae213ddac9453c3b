"""Arrange a VCard position directly, then play it through the public face.

Ann is seat 0 and it is her turn; `game.enemy` is Bob. A bare VT name means its PL8.
"""

from functools import wraps

import pytest

from rules.core.engine.cards import Deck
from rules.core.engine.questions import Kind
from rules.core.engine.state import QUICK, FrameStack
from rules.core.match import Match
from rules.vcard.game import VCARD
from rules.vcard.model.state import VT, Ally, HouseRules, Phase, Piece, Side, VCardState
from rules.vcard.turn import actions, flow
from tests.rules import playing

FILLER = "Tob PL10"
"""Pads the decks. No scenario can play it."""

_fired = set()


def card(name, pool=VCARD.pool):
    titles = {each.title: each for each in pool.cards.values()}
    return pool.cards.get(name) or titles.get(name) or titles[f"{name} PL8"]


def short(shown):
    return shown.title.removesuffix(" PL8")


def vt(name, level=8, allies=(), **marks):
    return {"name": name, "level": level, "allies": allies, **marks}


def locked(name):
    """A locked Ally or Mascot."""
    return (name, True)


class Player(playing.Player):
    @staticmethod
    def abbreviates(label, text):
        return text.startswith((f"{label} (", f"{label},")) or text == f"{label} PL8"

    def play(self, name, *then):
        """Play a card from hand, and answer the questions that follow, a label or a tuple of them each."""
        self._act(f"{'Evolve' if ' PL' in name else 'Play'} {name}", *then)

    def lock(self, name, *then):
        self._act(f"Lock {name}", *then)

    def _act(self, *answers):
        for answer in answers:
            self.pick(*([answer] if isinstance(answer, str) else answer))

    def next_turn(self):
        """End this turn, and let the opponent pass theirs."""
        self.end_turn()
        self.enemy.end_turn()

    @property
    def hand(self):
        return sorted(short(each) for each in self.view.visible.hand)

    @property
    def discard(self):
        """Top first."""
        piles = [pile for pile in self.view.visible.piles if "discard" in pile.title]
        return [short(each) for each in piles[self.seat].cards]

    @property
    def mascot(self):
        return self.side.mascot and self.side.mascot.card.name

    @property
    def spots(self):
        """Active first, without the empty spots at the end."""
        names = [each and short(each.card) for each in self.side.spots]
        while names and names[-1] is None:
            names.pop()
        return names

    def vt(self, line):
        (found,) = [each for each in self.side.spots if each and each.card.line_name == line]
        return found

    def allies(self, line):
        return [ally.card.name for ally in self.vt(line).allies]

    def _part(self, name):
        amounts = {each.card.line_name: dict(each.parts).get(name) for each in self.side.spots if each}
        return {line: amount for line, amount in amounts.items() if amount}

    @property
    def changes(self):
        """The lasting +PL and −PL on each VT that has any."""
        return self._part("effects")

    @property
    def food(self):
        return self._part("Food")


class _Unhurried(Match):
    """Waits at a turn that has nothing left to do, so that a test can look at it before play moves on."""

    def ask(self, seat, prompt, options, **how):
        if how.get("kind") is Kind.TURN:
            how["fewest"] = 0
        return super().ask(seat, prompt, options, **how)


class _Arranger:
    def __init__(self, pool):
        self.pool = pool
        self.serial = 0

    def ids(self, names):
        return [card(name, self.pool).id for name in names]

    def piece(self, kind, seat, written, **fields):
        name, is_locked = written if isinstance(written, tuple) else (written, fields.pop("locked", False))
        self.serial += 1
        return kind(self.serial, seat, card(name, self.pool).id, is_locked, **fields)

    def place(self, side, seat, spot, name, level=8, allies=(), **marks):
        basic = card(name, self.pool)
        line = [each.id for each in self.pool.cards.values() if each.level and each.line == basic.id]
        host = self.piece(VT, seat, name, spot=spot, evolutions=tuple(line[1 : level - 7]), **marks)
        side.spots[spot] = host
        for written in allies:
            ally = self.piece(Ally, seat, written, host=host.uid)
            ally.printed = ally.card
            side.allies.append(ally)

    def side(self, seat, vts, hand=(), deck=(), filler=20, discard=(), mascot=None, **counters):
        """`deck` and `discard` are written top first."""
        side = Side(
            self.ids([*deck, *[FILLER] * filler])[::-1], self.ids(hand), self.ids(discard)[::-1], **counters
        )
        side.mascot = mascot and self.piece(Piece, seat, mascot)
        for spot, written in enumerate(vts):
            if written:
                self.place(side, seat, spot, **(vt(written) if isinstance(written, str) else written))
        return side


def scenario(*, own=(), enemy=(), turn=1, second=False, house=None, hurried=False, pool=VCARD.pool, **zones):
    """Ann has drawn for her `turn` of round 2. Bob's zones are named as hers, with `enemy_` in front."""
    arranger = _Arranger(pool)
    theirs = {key.removeprefix("enemy_"): zones.pop(key) for key in list(zones) if key.startswith("enemy_")}
    sides = [arranger.side(0, own, **zones), arranger.side(1, enemy, **theirs)]
    sides[0].turns, sides[1].turns = 6 + turn, 5 + turn + second
    turns_taken = 2 * turn - 1 + second
    state = VCardState(
        "scenario",
        habits=(QUICK, QUICK),
        lanes=[FrameStack([flow.end_turn(0), actions.act(0)])],
        serial=arranger.serial,
        turn=12 + turns_taken,
        sides=sides,
        house=HouseRules(**house or {}),
        phase=Phase.TURNS,
        round=2,
        turns_taken=turns_taken,
        first=int(second),
    )
    match = (Match if hurried else _Unhurried).resume(VCARD, pool, state)
    return Player(playing.Sitting(match, _fired), 0)


def last_turn(**position):
    """Combat follows this turn. Bob went first in the round."""
    return scenario(turn=6, second=True, **position)


def fight(**position):
    """Combat has been fought. Unless something is asked on the way, the next round's first card is drawn."""
    game = last_turn(**position)
    game.end_turn()
    return game


def opening(hand, enemy_hand=("Sky", "Vei"), habits=None, first=0):
    """A match at set-up, dealt these hands with filler up to seven cards."""
    decks = [
        Deck("", tuple(card(name).id for name in (*each, *[FILLER] * (7 - len(each)))))
        for each in (hand, enemy_hand)
    ]
    for seed in map(str, range(100)):
        state = VCARD.new_state(seed, decks, HouseRules())
        state.lanes, state.habits = [FrameStack([VCARD.opening])], (habits or QUICK, QUICK)
        match = _Unhurried.resume(VCARD, VCARD.pool, state)
        if state.first == first:
            break
    for side in state.sides:
        side.deck += [card(FILLER).id] * 20
    return Player(playing.Sitting(match, _fired), 0)


def ability_of(*names):
    """Marks the test of a card's effect, which fails unless that card's ability took effect.
    Given several cards, the test runs for each as `name`."""

    def mark(test):
        @wraps(test)
        def checked(**arguments):
            _fired.clear()
            test(**arguments)
            name = arguments.get("name", names[0])
            assert card(name).id in _fired, f"the ability of {name} never took effect"

        checked.cards = names
        return pytest.mark.parametrize("name", names)(checked) if len(names) > 1 else checked

    return mark
