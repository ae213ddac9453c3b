"""Records are kept as JSON, so a new field needs a default and no migration."""

from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict

R = TypeVar("R")


class FieldOf(Any, Generic[R]):  # type: ignore[misc]
    """The type of `**changes` that are fields of `R`. `tests/mypy_plugin.py` checks their names and types."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changes: FieldOf[Self]) -> Self:
        return self.model_copy(update=changes)
