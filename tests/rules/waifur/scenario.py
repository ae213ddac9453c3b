"""Arrange a PROJECT:WAIFUR position directly, then play it through the public face.

Ann is seat 0 and it is her turn; `game.enemy` is Bob. Cards go by title, and a bare waifur's name means
her LV1.
"""

from functools import wraps

import pytest

from rules.core.engine.questions import Kind
from rules.core.engine.state import QUICK, SEATS, FrameStack
from rules.core.match import Match
from rules.waifur.deck_rules import is_starter
from rules.waifur.game import WAIFUR
from rules.waifur.model.state import TEAM, Cooling, HouseRules, Installed, Phase, Side, Waifur, WaifurState
from rules.waifur.turn import flow
from tests.rules import playing

_REST_OF_TURN = {
    "update": (flow.update_phase, flow.charge_phase, flow.action_phase, flow.end_phase),
    "charge": (flow.charge_phase, flow.action_phase, flow.end_phase),
    "action": (flow.action_phase, flow.end_phase),
    "start": (flow.turn,),
}
_DOING_NOTHING = ("End turn", "No more draws", "Skip", "Done", "Pass")

_fired = set()


def card(name, pool=WAIFUR.pool):
    titles = {each.title: each for each in pool.cards.values()}
    return titles.get(name) or titles[f"{name} LV1"]


def waifur(name, level=1, programs=(), **marks):
    """`charge` and `cache` are counts or lists of cards, and `under` lists the cards that a CROSS-UPGRADE
    covered. `damage`, `enabled` and `face_up` are as they sound."""
    return {"name": name, "level": level, "programs": programs, **marks}


def face_down(name, **marks):
    """A waifur who waits to be summoned, or a card that cools face down."""
    return waifur(name, face_up=False, **marks)


def program(name, **marks):
    """Takes `damage`, `enabled`, `face_up`, and `links`, a list of the names of cards on the same side of
    the table. A virus belongs to its host's opponent."""
    return {"name": name, **marks}


class Player(playing.Player):
    @staticmethod
    def abbreviates(label, text):
        return text.startswith((f"{label} (", f"{label}:")) or text == f"{label} LV1"

    def act(self, *answers):
        """Answer a run of questions, with a label or a tuple of them each."""
        for answer in answers:
            self.pick(*([answer] if isinstance(answer, str) else answer))

    def download(self, name, *then):
        self.act(f"Download {name}", *then)

    def use(self, name, *then):
        self.act(f"Use {name}", *then)

    def attack(self, name, target, *then):
        """The target of an attack on more than one waifur is "all" or "several"."""
        self.act(f"{name} → {target}", *then)

    def cancel(self, name, *then):
        self.act(f"CANCEL {name}", *then)

    def charge(self, name, *cards):
        """Put cards from the HAND on one waifur, in the CHARGE-PHASE."""
        left = {
            at: choice.label
            for at, choice in enumerate(self.decision.choices)
            if self.abbreviates(f"Charge {name}", choice.group)
        }
        picks = []
        for title in cards:
            picks.append(next(at for at, label in left.items() if label in (title, f"{title} LV1")))
            del left[picks[-1]]
        self.sitting.match.choose(self.seat, picks)
        self.sitting.reload()

    def skip_to(self, phase, seat=None):
        """Both players do nothing until this one is next asked something in that phase of their turn."""
        seat = self.seat if seat is None else seat
        while not self.result:
            asked = self if self.asked else self.enemy
            (nothing,) = [label for label in asked.choices if label in _DOING_NOTHING]
            asked.pick(nothing)
            board = self.board
            if (board.player, board.phase) == (seat, phase):
                return

    def next_turn(self):
        """On to this player's next ACTION-PHASE, with nothing done on the way."""
        self.skip_to("action")

    def can(self, label):
        return bool(self.asked) and super().can(label)

    @property
    def queue(self):
        """The next to resolve is first."""
        return [words for _, words in self.board.queue]

    @property
    def hand(self):
        return sorted(each.title for each in self.view.visible.hand)

    @property
    def piles(self):
        """The titles of the cards that this player may read, by heading."""
        return {
            playing.with_names(pile.title, playing.NAMES): [each.title for each in pile.cards]
            for pile in self.view.visible.piles
        }

    def cooldown(self, zone=3):
        return self.piles[f"{playing.NAMES[self.seat]}'s COOLDOWN{zone}"]

    @property
    def team(self):
        """The titles of the face-up waifur, from left to right."""
        return [each.card.title for each in self.side.waifur if each.card]

    def waifur(self, name):
        (found,) = [each for each in self.side.waifur if each.card and each.card.name == name]
        return found

    def programs(self, name):
        """The names of what is installed on a waifur, with None for a face-down program."""
        return [each.card and each.card.name for each in self.waifur(name).programs]

    def program(self, name):
        """The one program of this name on this player's waifur."""
        (found,) = [p for w in self.side.waifur for p in w.programs if p.card and p.card.name == name]
        return found

    @property
    def damage(self):
        """The CDMG of each waifur who has any."""
        return {each.card.name: each.damage for each in self.side.waifur if each.damage}


class _Unhurried(Match):
    """Waits at an ACTION-PHASE that has nothing left to do, so that a test can look before play moves on."""

    def ask(self, seat, prompt, options, **how):
        if how.get("kind") is Kind.TURN and self.state.phase is Phase.ACTION:
            how["fewest"] = 0
        return super().ask(seat, prompt, options, **how)


class _Arranger:
    def __init__(self, pool, state):
        self.pool = pool
        self.state = state
        self.filler = next(each.id for each in pool.cards.values() if is_starter(each))
        """A spare LEVEL1 waifur, which nothing can play."""
        self.links = []

    def ids(self, cards):
        if isinstance(cards, int):
            return [self.filler] * cards
        return [card(name, self.pool).id for name in cards]

    def uid(self):
        self.state.serial += 1
        return self.state.serial

    def install(self, host, name, links=(), **marks):
        printed = card(name, self.pool)
        owner = 1 - host.seat if printed.infects else host.seat
        self.state.programs.append(Installed(self.uid(), owner, host.slot, printed.id, **marks))
        self.links.append((self.state.programs[-1], links))

    def place(self, slot, name, level=1, programs=(), under=None, charge=0, cache=0, **marks):
        under = [f"{name} LV{lower}" for lower in range(1, level)] if under is None else under
        host = Waifur(self.uid(), slot // TEAM, slot, card(f"{name} LV{level}", self.pool).id, **marks)
        host.under, host.charge, host.cache = (tuple(self.ids(each)) for each in (under, charge, cache))
        self.state.waifur.append(host)
        for written in programs:
            self.install(host, **(program(written) if isinstance(written, str) else written))

    def cooling(self, cards):
        if isinstance(cards, int):
            return (Cooling(self.filler, False),) * cards
        written = [{"name": each} if isinstance(each, str) else each for each in cards]
        return tuple(Cooling(card(w["name"], self.pool).id, w.get("face_up", True)) for w in written)

    def side(self, seat, team, hand=(), deck=(), filler=20, score=5, cooldown=None):
        """`deck` and `score` are written top first, and `cooldown` by zone, as in `{3: ["Lunge"]}`."""
        zones = tuple(self.cooling((cooldown or {}).get(zone, 0)) for zone in (1, 2, 3, 4))
        deck = self.ids(filler) + self.ids(deck)[::-1]
        self.state.sides.append(Side(deck, self.ids(hand), self.ids(score)[::-1], zones))
        spare = self.pool.cards[self.filler].name
        team = [*(team or [spare]), *[face_down(spare)] * TEAM][:TEAM]
        for slot, written in enumerate(team, start=seat * TEAM):
            self.place(slot, **(waifur(written) if isinstance(written, str) else written))

    def link(self):
        units = (*self.state.waifur, *self.state.programs)
        for source, names in self.links:
            source.links = tuple(
                unit.uid
                for unit in units
                if unit.face_up
                and unit.slot // TEAM == source.slot // TEAM
                and self.pool.cards[unit.card].name in names
            )


def scenario(
    *, own=(), enemy=(), phase="action", turn=3, house=None, hurried=False, pool=WAIFUR.pool, **zones
):
    """Ann is at this `phase` of her `turn`: "start", "update", "charge" or "action". Bob went first.

    Teams are written from the left and filled up with face-down waifur. Wherever cards are listed, a number
    means that many spare LEVEL1 waifur. Bob's zones are named as Ann's, with `enemy_` in front.
    """
    starting = phase == "start"
    state = WaifurState(
        "scenario",
        habits=(QUICK, QUICK),
        lanes=[FrameStack([each(0) for each in reversed(_REST_OF_TURN[phase])])],
        turn=2 * turn - starting,
        house=HouseRules(**house or {}),
        phase=Phase(phase),
    )
    arranger = _Arranger(pool, state)
    theirs = {key.removeprefix("enemy_"): zones.pop(key) for key in list(zones) if key.startswith("enemy_")}
    arranger.side(0, own, **zones)
    arranger.side(1, enemy, **theirs)
    arranger.link()
    state.sides[0].turns, state.sides[1].turns = turn - starting, turn
    match = (Match if hurried else _Unhurried).resume(WAIFUR, pool, state)
    return Player(playing.Sitting(match, _fired), 0)


def opening(decks, *, seed="opening", house=None, habits=None, pool=WAIFUR.pool):
    """A match at set-up, as Ann sees it."""
    state = WAIFUR.new_state(seed, decks, HouseRules(**house or {}))
    state.lanes, state.habits = [FrameStack([WAIFUR.opening])], tuple(habits or QUICK for _ in SEATS)
    return Player(playing.Sitting(_Unhurried.resume(WAIFUR, pool, state), _fired), 0)


def ability_of(*titles, effect=""):
    """Marks the test of a built-in card, which fails unless all of its effects took place, or else the one
    named, such as "auto0". Given several cards, the test runs for each as `name`."""

    def keys(title):
        return [key for key in card(title).ability_keys if key.endswith(effect)]

    def mark(test):
        @wraps(test)
        def checked(**arguments):
            _fired.clear()
            test(**arguments)
            wanted = keys(arguments.get("name", titles[0]))
            assert wanted, "the card has no such effect"
            assert not (idle := set(wanted) - _fired), f"{sorted(idle)} never took effect"

        checked.ability_keys = [key for title in titles for key in keys(title)]
        return pytest.mark.parametrize("name", titles)(checked) if len(titles) > 1 else checked

    return mark
