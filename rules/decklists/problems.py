"""Something wrong with a deck list."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    text: str
    line: int | None = None

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}" if self.line else self.text
