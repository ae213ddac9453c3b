"""Pydantic base classes. `Model` suggests the nearest key for a misspelt one."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ModelWrapValidatorHandler, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from rules.core.text.wording import did_you_mean


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Model(Frozen):
    """Anything that is read from a set file."""

    model_config = ConfigDict(defer_build=True)

    example: ClassVar[str] = ""
    """A right way to write it, in TOML. It is shown when its keys are at fault."""

    @model_validator(mode="wrap")
    @classmethod
    def _suggest_keys(cls, written: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return validate(written)
        except ValidationError as error:
            keys = [field.alias or name for name, field in cls.model_fields.items()]
            details = _with_hints(error, keys, cls.example)
            raise ValidationError.from_exception_data(error.title, details) from None


def _with_hints(error: ValidationError, keys: Sequence[str], example: str) -> list[InitErrorDetails]:
    """Adds a suggestion to each misspelt key, and drops the "missing" error of the key suggested."""
    errors = error.errors()
    hints = {
        each["loc"]: did_you_mean(str(each["loc"][0]), keys)
        for each in errors
        if each["type"] == "extra_forbidden" and len(each["loc"]) == 1
    }
    suggested = "".join(hints.values())
    misshapen = [
        each
        for each in errors
        if len(each["loc"]) <= 1 and each["type"].endswith(("missing", "extra_forbidden", "_type"))
    ]
    details = []
    for each in errors:
        message, location, context = each["msg"], each["loc"], each.get("ctx", {})
        if example and not suggested and each in misshapen[-1:]:
            context = {"example": example, **context}
        if location in hints:
            message = f"there is no key {location[0]!r}{hints[location]}"
        elif each["type"] == "missing" and len(location) == 1 and repr(location[0]) in suggested:
            continue
        worded = PydanticCustomError(each["type"], "{message}", {**context, "message": message})
        details.append(InitErrorDetails(type=worded, loc=location, input=each["input"]))
    return details


def parts(written: object) -> Iterator[Model]:
    """A model and every model that was written within it."""
    if isinstance(written, Model):
        yield written
        given = written.model_fields_set
        written = tuple(value for name, value in written.__dict__.items() if name in given)
    if isinstance(written, tuple | dict):
        for each in written.values() if isinstance(written, dict) else written:
            yield from parts(each)
