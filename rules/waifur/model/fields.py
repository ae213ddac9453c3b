"""The strings that a set's author writes: names, prose and ids."""

from typing import Annotated

from pydantic import StringConstraints

from rules.core.effects.by_hand import PrintedText
from rules.core.text.fields import LONGEST_NAME, bounded, printable

_UNPRINTABLE = "remove the control or private-use character {}"


Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$")]
Word = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]{0,15}$")]
Name = Annotated[str, bounded(LONGEST_NAME), printable(_UNPRINTABLE)]
OptionalName = Annotated[str, bounded(LONGEST_NAME, 0), printable(_UNPRINTABLE)]
Notice = Annotated[str, bounded(200), printable(_UNPRINTABLE)]
Paragraphs = Annotated[str, bounded(1200, 0), printable(_UNPRINTABLE, allowed="\n")]
Prose = Annotated[PrintedText, printable(_UNPRINTABLE, allowed="\n")]
