"""House rules as people type them: `evolve_any_line, max_ties=3`."""

import re
from collections.abc import Iterator

from pydantic import BaseModel, ValidationError

from rules.core.text.wording import nearest


class HouseRuleError(Exception):
    """The message is fit for the player."""


def parse(model: type[BaseModel], text: str) -> BaseModel:
    values: dict[str, str | bool] = {}
    for item in re.split(r"[\s,;]+", re.sub(r"\s*[=:]\s*", "=", text.strip().lower())):
        name, has_value, value = item.partition("=")
        if not item:
            continue
        if name not in model.model_fields:
            near = nearest(name, model.model_fields)
            hint = f"Did you mean {near}?" if near else f"There are: {', '.join(model.model_fields)}."
            raise HouseRuleError(f"There is no house rule called “{name[:40]}”. {hint}")
        if not has_value and model.model_fields[name].annotation is not bool:
            raise HouseRuleError(f"{name} needs a value, as in {name}={model.model_fields[name].default}.")
        values[name] = value if has_value else True
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise HouseRuleError(" ".join(f"{e['loc'][0]}: {e['msg']}." for e in error.errors())) from error


def written(rules: BaseModel) -> str:
    """The switches that differ from their defaults, in the form that `parse` reads."""
    changed = rules.model_dump(exclude_defaults=True)
    return ", ".join(name if value is True else f"{name}={value}" for name, value in changed.items())


def completions(model: type[BaseModel], typed: str) -> Iterator[tuple[str, str]]:
    """Ways to finish what has been typed, each with the meaning of the switch that it ends in."""
    done, comma, last = typed.lower().rpartition(",")
    begun, has_value, value = (part.strip() for part in last.partition("="))
    for name, field in model.model_fields.items():
        if begun in name and name not in done:
            switch = f"{name}={value or field.default}" if has_value or field.annotation is not bool else name
            yield f"{done}{comma} {switch}".strip(), field.description or ""
