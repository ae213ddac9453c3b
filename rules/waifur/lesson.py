"""Where the PROJECT:WAIFUR lesson begins: the learner has one waifur, and the opponent little SCORE."""

from rules.core.engine.state import FrameStack
from rules.core.lessons import LEARNER, OPPONENT, Lesson
from rules.waifur.game import WAIFUR
from rules.waifur.model.state import CENTRE, TEAM, Cooling, Installed, Phase, Side, Waifur, WaifurState
from rules.waifur.turn import flow


def _id(title: str) -> str:
    return WAIFUR.pool.titled(title).id


def _deck(*top_first: str) -> list[str]:
    return WAIFUR.pool.ids(*top_first, *["Duskfall"] * 24)[::-1]


def _team(seat: int, *names: str) -> list[Waifur]:
    """From the left, with only the LEADER face up."""
    return [
        Waifur(slot + 1, seat, slot, _id(f"{name} LV1"), face_up=slot % TEAM == CENTRE)
        for slot, name in enumerate(names, start=seat * TEAM)
    ]


def _position() -> WaifurState:
    nearly_back = tuple(Cooling(card, False) for card in WAIFUR.pool.ids("Vesper LV2", "Purge", "Index Card"))
    learner = Side(
        deck=_deck("Arc Sabre", "Starfall Array", "Lunge"),
        hand=WAIFUR.pool.ids("Pocket Edge", "Twin Fangs", "Miasma LV1", "Quill LV1", "Rondo LV1"),
        score=WAIFUR.pool.ids(*["Lunge"] * 3),
        cooldown=(nearly_back, (), (), ()),
        turns=5,
    )
    opponent = Side(
        deck=_deck(),
        hand=WAIFUR.pool.ids("Pin Pistol", "Rondo LV1"),
        score=WAIFUR.pool.ids(*["Duskfall"] * 2),
        turns=5,
    )
    _, leader, mate = enemies = _team(OPPONENT, "Bastia", "Halcyon", "Quill")
    leader.damage, leader.charge, mate.face_up = 4, (_id("Quill LV1"),), True
    return WaifurState(
        "lesson",
        lanes=[FrameStack([flow.end_phase(LEARNER), flow.action_phase(LEARNER), flow.charge_phase(LEARNER)])],
        serial=7,
        turn=learner.turns + opponent.turns,
        sides=[learner, opponent],
        phase=Phase.CHARGE,
        waifur=[*_team(LEARNER, "Bastia", "Vesper", "Halcyon"), *enemies],
        programs=[Installed(7, OPPONENT, leader.slot, _id("Sentry Drone"))],
    )


LESSON = Lesson(WAIFUR, _position)
