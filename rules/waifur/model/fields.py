"""The bounds on what a set file may write."""

from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from rules.core.text.printable import first_unprintable

LONGEST_NAME = 40


def _visible(text: str) -> str:
    if found := first_unprintable(text):
        raise ValueError(f"remove the control or private-use character {found}")
    return text


def visible_lines(text: str) -> str:
    _visible(text.replace("\n", ""))
    return text


def _bounded(longest: int, shortest: int = 1) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=shortest, max_length=longest)


Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$")]
Word = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]{0,15}$")]
Name = Annotated[str, _bounded(LONGEST_NAME), AfterValidator(_visible)]
OptionalName = Annotated[str, _bounded(LONGEST_NAME, 0), AfterValidator(_visible)]
Notice = Annotated[str, _bounded(200), AfterValidator(_visible)]
Paragraphs = Annotated[str, _bounded(1200, 0), AfterValidator(visible_lines)]
