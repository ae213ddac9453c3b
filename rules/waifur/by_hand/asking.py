"""The questions that the tools share."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from rules.core.engine.questions import Choice, Option
from rules.waifur.mechanics.board import unit_option
from rules.waifur.model.state import Unit, WaifurMatch
from rules.waifur.views.labels import LONGEST_LABEL

T = TypeVar("T")


def one_of(match: WaifurMatch, seat: int, prompt: str, labels: Mapping[T, str]) -> T:
    choices = {
        Option("one_of", ref=at): Choice(label[:LONGEST_LABEL]) for at, label in enumerate(labels.values())
    }
    (pick,) = match.ask(seat, prompt, choices, labeller=choices.get)
    return list(labels)[pick.ref]


def how_many(match: WaifurMatch, seat: int, prompt: str, most: int) -> int:
    return one_of(match, seat, prompt, {count: str(count) for count in range(1, most + 1)})


def some_units(
    match: WaifurMatch, seat: int, prompt: str, among: Iterable[Unit], most: int = 25
) -> list[Unit]:
    units = {unit_option(unit): unit for unit in among}
    return [units[pick] for pick in match.ask(seat, prompt, units, count=most, fewest=1)]


def on_field(match: WaifurMatch) -> list[Unit]:
    """Every card that an effect can reach."""
    return [*(waifur for waifur in match.state.waifur if waifur.face_up), *match.state.programs]


def whose(owner: int, seat: int) -> str:
    return "Your" if owner == seat else "Enemy"
