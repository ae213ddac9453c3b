"""VCard Boosts with three plain tools, so that these tests do not hang on any game's own menu."""

from typing import ClassVar

from rules.core.effects.by_hand import ByHand, Tool
from rules.core.effects.language import Language
from rules.core.effects.terms import Step
from rules.core.engine.cards import Pool
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.questions import PASS, Choice, Kind, Option
from rules.core.engine.state import Frame
from rules.vcard.game import VCARD
from rules.vcard.mechanics import zones
from tests.rules.vcard.scenario import scenario

PRINTED = "Give your Active VT **+1 PL**, @everyone.\n# Then draw a card."
OWN_SECRET, DRAWN, ENEMY_SECRET = "Silvervale", "Monarch", "Ebiko"


@rule("test.raise")
def _raise(match, frame):
    match.state.sides[frame.seat].spots[0].modifier += 1
    match.say("The Active VT gets +1 PL.")


@rule("test.draw")
def _draw(match, frame):
    zones.draw(match, frame.seat, 1)


@rule("test.win")
def _win(match, frame):
    match.finish(frame.seat, f"{PLAYER[frame.seat]} wins outright.")


class ThreeTools(ByHand):
    tools: ClassVar = (Tool("Raise", _raise), Tool("Draw", _draw), Tool("Win", _win))


class Spin(Step):
    spin: bool

    def run(self, fx):
        fx.match.then(Frame(fx.program, fx.seat, fx.at, fx.origin))

    def words(self, voice):
        return "spin"


class Offer(Step):
    """Opens a response window for the opponent."""

    offer: bool

    def run(self, fx):
        fx.match.ask(
            1 - fx.seat,
            "Respond?",
            (PASS, Option("other")),
            kind=Kind.RESPONSE,
            labeller=lambda option: Choice(option.verb),
        )

    def words(self, voice):
        return "offer"


def text_pool(monkeypatch):
    named, steps = Language.named, {step.key(): step for step in (ThreeTools, Spin, Offer)}
    monkeypatch.setattr(
        Language, "named", lambda self, family: {**named(self, family), **(steps if family is Step else {})}
    )
    abilities = {
        "Memo": [{"by_hand": PRINTED}],
        "Tome": [{"by_hand": "*@\n" * 200}],
        "Whirl": ["spin"],
        "Slow Whirl": ["offer", "spin"],
        "Memo Whirl": [{"by_hand": PRINTED}, "spin"],
    }
    return pool_of(abilities)


def pool_of(abilities):
    boosts = [{"number": n, "name": name, "snap": do} for n, (name, do) in enumerate(abilities.items(), 1)]
    data = {"code": "T", "name": "Text", "notice": "For tests.", "elements": [], "boost": boosts}
    return Pool([*VCARD.pool.sets, VCARD.compile_set(data)])


def position(pool, *hand):
    return scenario(
        hurried=True,
        pool=pool,
        own=["Sky"],
        enemy=["Vei"],
        hand=[*(hand or ("Memo", "Memo", "Memo")), OWN_SECRET],
        deck=[DRAWN],
        enemy_hand=[ENEMY_SECRET],
    )
