"""The changes in force on a number, each with the card that it comes from."""

from collections.abc import Iterator

from rules.core.effects import lasting
from rules.core.effects.showing import FACE_DOWN
from rules.core.engine.events import Cited
from rules.core.text.wording import signed


def changes_to(match: lasting.AnyMachine, key: str, label: str, *targets: int) -> Iterator[Cited]:
    for each in lasting.in_force(match, key, *targets):
        origin, amount = each.fx.origin, f"{signed(each.amount)} {label}"
        if (piece := match.state.piece(origin.piece)) and not piece.shown:
            yield Cited(f"{amount} from {FACE_DOWN}.")
        elif each.amount:
            yield Cited(f"{amount} from {lasting.name_of_source(match, origin)}.", card=origin.card)
