"""What Discord shows the opponent and the channel does not depend on what a hand holds."""

import pytest

from bot.records.clock import MINUTE
from tests.rules.waifur.plain import scenario, skill, support, when
from tests.rules.waifur.scenario import waifur

TRAP = when("download", {"by_hand": "Draw 1."}, by="enemy", **{"in": "hand"})
CARDS = (
    support("Trap", **{"global": [TRAP]}),
    skill("Trick", {"by_hand": "Do as it says."}, cost=0, tags=["reversal"]),
    skill("Nudge", {"cdmg": 1, "to": {"waifur": "enemy"}}, cost=1),
    support("Dud", cost=9),
)


@pytest.mark.parametrize("card", ["Trap", "Trick", "Dud"])
async def test_the_game_waits_alike_whichever_of_a_servers_cards_is_held(hall, card):
    own = [waifur("Ada", charge=1)]
    ann = scenario(*CARDS, own=own, hand=["Nudge", "Dud"], enemy_hand=[card], hurried=True)
    ann.enemy.set_habits(always_ask=True)
    await hall.arrange(ann)

    await hall.alice.press(next(move for move in hall.alice.screen.moves if "Nudge" in move))
    assert "Bob to choose" in hall.board.text
    await hall.bob.press("No thanks")
    assert "Bob to respond" in hall.board.text
    await hall.wait(MINUTE + 1)
    assert "Bea takes 1 CDMG" in hall.board.text
    assert card not in "".join(seen.text for seen in hall.public)
