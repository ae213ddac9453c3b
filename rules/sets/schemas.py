"""The JSON Schema of a game's set files, for editors."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from rules.core.effects.abilities import StandingEffect
from rules.core.effects.changes import Change
from rules.core.effects.language import Language
from rules.core.effects.terms import Condition, Named, Parsed, Step, Term, as_list
from rules.core.engine.cards import MARK_KINDS
from rules.core.game import AnyGame
from rules.sets.forms import Form, accepts, form_of

_FAMILIES: tuple[type[Term], ...] = (Step, Condition, Change)
_OWN = "SetWord"
_WORD = {"type": "string", "pattern": "^[A-Za-z][A-Za-z _-]{1,23}$"}


def schema(game: AnyGame) -> dict[str, Any]:
    """A schema cannot look up a set's own words. So in a set that has some, any unknown word passes for one,
    and a set that has none must also fit a copy of the schema that allows none."""
    language = game.language
    forms = {name: form_of(language, name) for name in language.forms}
    parts = dict.fromkeys([*language.terms, *(part for form in forms.values() for part in form.tables)])
    models = (game.set_model, *map(language.bound, parts))
    references, whole = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_Generator
    )
    names = {model: each["$ref"].rpartition("/")[2] for (model, _), each in references.items()}
    definitions, tables = whole["$defs"], {part: names[language.bound(part)] for part in parts}
    for part, name in tables.items():
        if issubclass(part, StandingEffect):
            changes = [definitions[tables[each]] for each in language.terms if issubclass(each, Change)]
            definitions[name] = _beside_changes(definitions[name], changes)
    definitions |= {family.__name__: _family(language, family, tables) for family in _FAMILIES}
    definitions |= {_form_name(name): _form(form, tables) for name, form in forms.items()}
    definitions |= {_entry_name(noun): _entries(language, noun) for noun in _nouns(definitions)}
    root = definitions.pop(names[game.set_model])
    definitions = dict(sorted(definitions.items()))
    return {
        "$schema": _Generator.schema_dialect,
        "title": f"A {game.name} set",
        **_resolved({**root, "$defs": definitions | {_OWN: {}}}, "#"),
        "if": {"anyOf": [{"required": [kind]} for kind in ("keyword", *MARK_KINDS)]},
        "else": _resolved({**root, "$defs": definitions | {_OWN: {"not": {}}}}, "#/else", described=False),
    }


def _to(name: str) -> JsonSchemaValue:
    """Pydantic refuses a reference that it did not make, so these are marked, and `_resolved` later."""
    return {"$to": name}


def _form_name(form: str) -> str:
    return f"{form.title().replace(' ', '')}Form"


def _entry_name(noun: str) -> str:
    return f"{noun.title()}Name"


def _nouns(definitions: JsonSchemaValue) -> list[str]:
    return sorted({noun.lower() for noun in re.findall(r"'\$to': '(\w+)Name'", str(definitions))})


def _keyword(taken: list[str]) -> JsonSchemaValue:
    free = {"not": {"enum": sorted(taken)}}
    table = {"type": "object", "minProperties": 1, "propertyNames": free}
    return {"allOf": [_to(_OWN), {"anyOf": [_WORD | free, table]}]}


def _family(language: Language, family: type[Term], tables: dict[Any, str]) -> JsonSchemaValue:
    terms = language.named(family)
    bare = [name for name in terms if accepts(language, family, name)]
    ways = [*[{"enum": bare}] * bool(bare), *(_to(tables[term]) for term in dict.fromkeys(terms.values()))]
    return {"anyOf": ways if family is Change else [*ways, _keyword(list(terms))]}


def _form(form: Form, tables: dict[Any, str]) -> JsonSchemaValue:
    ways: list[JsonSchemaValue] = [{"enum": form.values}] if form.values else []
    if form.numbers:
        ways.append({"type": "integer", "minimum": form.numbers[0], "maximum": form.numbers[-1]})
    ways += [_to(tables[part]) for part in form.tables]
    ways += [
        {"type": kind, "allOf": [_to(f"{tables[part]}/properties/{key}")]} for kind, part, key in form.fields
    ]
    if form.takes_counters:
        ways.append({"allOf": [_to(_OWN), _WORD]})
    return {"anyOf": [*ways, _keyword(["do", "on"])] if form.takes_keywords else ways}


def _entries(language: Language, noun: str) -> JsonSchemaValue:
    names = {"enum": list(language.entries(noun))}
    return {"anyOf": [names, {"allOf": [_to(_OWN), _WORD]}]} if noun in ("status", "number") else names


def _beside_changes(effect: JsonSchemaValue, changes: list[JsonSchemaValue]) -> JsonSchemaValue:
    """A standing effect's keys are written in one table with its change's."""
    own = {key: each for key, each in effect["properties"].items() if key != "change"}
    return {"anyOf": [change | {"properties": change["properties"] | own} for change in changes]}


def _resolved(part: Any, base: str, *, described: bool = True) -> Any:
    if isinstance(part, list | tuple):
        return [_resolved(each, base, described=described) for each in part]
    if not isinstance(part, dict):
        return part
    resolved = {}
    for key, each in part.items():
        if key in ("$to", "$ref"):
            resolved["$ref"] = f"{base}/$defs/{each.removeprefix('#/$defs/')}"
        elif described or not (key == "description" and isinstance(each, str)):
            resolved[key] = _resolved(each, base, described=described)
    return resolved


class _Generator(GenerateJsonSchema):
    def function_plain_schema(self, schema: core_schema.PlainValidatorFunctionSchema) -> JsonSchemaValue:
        parser = schema["function"]["function"]
        if isinstance(parser, Parsed):
            return _to(_form_name(parser.form) if isinstance(parser.form, str) else parser.form.__name__)
        if isinstance(parser, Named):
            return _to(_entry_name(parser.noun))
        return super().function_plain_schema(schema)

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        table = super().dict_schema(schema)
        return table | {"propertyNames": self.generate_inner(schema["keys_schema"])}

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        written = super().function_before_schema(schema)
        return (
            {"anyOf": [written, written["items"]]} if schema["function"]["function"] is as_list else written
        )

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # TOML has no null

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        written = super().default_schema(schema)
        if not written.get("default") or isinstance(written["default"], dict):
            written.pop("default", None)
        return written

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}  # their members may overlap

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        model, table = schema["cls"], super().model_schema(schema)
        table.pop("title", None)
        for name, field in model.model_fields.items():
            if meaning := field_meaning(model, name):
                table["properties"][field.alias or name]["description"] = meaning
        short_forms = list(_short_forms(model, table))
        return {"anyOf": [table, *short_forms]} if short_forms else table


def _short_forms(model: type[BaseModel], table: JsonSchemaValue) -> Iterator[JsonSchemaValue]:
    """Learnt from the model itself: the field that takes a bare list."""
    for name, validator in model.__pydantic_decorators__.model_validators.items():
        if validator.info.mode != "before":
            continue
        expanded = getattr(model, name)([])
        if isinstance(expanded, dict) and set(table.get("required", ())) <= expanded.keys():
            yield {"type": "array", "allOf": [table["properties"][key] for key in expanded]}


def field_meaning(model: type[BaseModel], field: str) -> str:
    owners = (each for each in model.__mro__ if field in inspect.get_annotations(each))
    return next((_attribute_docs(each.__module__).get((each.__name__, field), "") for each in owners), "")


@cache
def _attribute_docs(module: str) -> dict[tuple[str, str], str]:
    """Pydantic can read these, but would parse the source of every model whenever the bot starts."""
    docs = {}
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(node, ast.ClassDef):
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                        docs[node.name, field] = " ".join(text.split())
    return docs
