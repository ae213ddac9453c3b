"""Where the VCard lesson begins: three turns from the combat that decides the match."""

from rules.core.engine.state import FrameStack
from rules.core.lessons import LEARNER, OPPONENT, Lesson
from rules.vcard.game import VCARD
from rules.vcard.model.state import ACTIVE, VT, Ally, Phase, Side, VCardState
from rules.vcard.turn import actions, flow


def _id(title: str) -> str:
    return VCARD.pool.titled(title).id


def _deck(*top_first: str, rest: str) -> list[str]:
    return VCARD.pool.ids(*top_first, *[rest] * 12)[::-1]


def _position() -> VCardState:
    learner = Side(
        deck=_deck(
            *("Meat PL10", "Tob PL9", "Meathead", "Reaper", "Cyanide-Chan", "Doki's True Form PL8"),
            rest="Coqui PL9",
        ),
        hand=VCARD.pool.ids("Meat PL8", "Meat PL9", "Silvervale PL8", "Buffpup PL8"),
        points=2,
        turns=28,
    )
    opponent = Side(
        deck=_deck(rest="Camila PL9"),
        hand=VCARD.pool.ids("Totless PL10", "Mimi", "Happiness-Chan", "Double Down"),
        points=2,
        turns=28,
    )
    fighter = VT(1, OPPONENT, _id("Totless PL8"), evolutions=(_id("Totless PL9"),), modifier=2)
    ally = _id("Cyanide-Chan")
    opponent.spots[ACTIVE] = fighter
    opponent.spots[1] = VT(2, OPPONENT, _id("Vei PL8"), spot=1)
    opponent.allies = [Ally(3, OPPONENT, ally, host=fighter.uid, printed=ally)]
    return VCardState(
        "lesson",
        lanes=[FrameStack([flow.end_turn(LEARNER), actions.act(LEARNER)])],
        serial=3,
        turn=learner.turns + opponent.turns,
        sides=[learner, opponent],
        phase=Phase.TURNS,
        round=5,
        turns_taken=8,
        first=OPPONENT,
    )


LESSON = Lesson(VCARD, _position)
