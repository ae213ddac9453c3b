"""The JSON Schema of a game's set files, for editors."""

import ast
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from rules.core.game import AnyGame
from rules.core.language import Condition, Step, Term, TermParser, as_list

_FAMILIES = (Step, Condition)


def schema(game: AnyGame) -> dict[str, Any]:
    models = (game.set_model, *game.language.terms)
    references, whole = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_Generator
    )
    definitions = whole["$defs"]
    for family in _FAMILIES:
        terms = game.language.named(family)
        bare = [name for name, term in terms.items() if _needs_no_value(term)]
        tables = [references[term, "validation"] for term in terms.values()]
        definitions[family.__name__] = {"anyOf": [{"enum": bare}, *tables] if bare else tables}
    definitions = {name: _resolved(each) for name, each in sorted(definitions.items())}
    root = definitions.pop(references[game.set_model, "validation"]["$ref"].rpartition("/")[2])
    return {"$schema": _Generator.schema_dialect, "title": f"A {game.name} set", **root, "$defs": definitions}


def _needs_no_value(term: type[Term]) -> bool:
    first, *rest = term.model_fields.values()
    flag = first.annotation is bool or True in get_args(first.annotation)
    return flag and not any(field.is_required() for field in rest)


def _resolved(part: Any) -> Any:
    """Pydantic refuses a reference that it did not make, so families are marked, and referred to here."""
    if isinstance(part, list):
        return [_resolved(each) for each in part]
    if not isinstance(part, dict):
        return part
    return {
        "$ref" if key == "$family" else key: f"#/$defs/{each}" if key == "$family" else _resolved(each)
        for key, each in part.items()
    }


class _Generator(GenerateJsonSchema):
    def function_plain_schema(self, schema: core_schema.PlainValidatorFunctionSchema) -> JsonSchemaValue:
        parser = schema["function"]["function"]
        if isinstance(parser, TermParser):
            return {"$family": parser.family.__name__}
        return super().function_plain_schema(schema)

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        written = super().function_before_schema(schema)
        return (
            {"anyOf": [written, written["items"]]} if schema["function"]["function"] is as_list else written
        )

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # TOML has no null

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        written = super().default_schema(schema)
        return {key: value for key, value in written.items() if key != "default" or value}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        model, table = schema["cls"], super().model_schema(schema)
        table.pop("title", None)
        for name, field in model.model_fields.items():
            if meaning := _meaning(model, name):
                table["properties"][field.alias or name]["description"] = meaning
        short_forms = list(_short_forms(model, table["properties"]))
        return {"anyOf": [table, *short_forms]} if short_forms else table


def _short_forms(model: type[BaseModel], properties: JsonSchemaValue) -> Iterator[JsonSchemaValue]:
    """Learnt from the model's own validators, by seeing what they make a table of."""
    for name, validator in model.__pydantic_decorators__.model_validators.items():
        if validator.info.mode != "before":
            continue
        for kind, sample in (("array", []), ("string", "?")):
            table: Any = {}
            with suppress(ValueError):  # a name that it does not know
                table = getattr(model, name)(sample)
            if isinstance(table, dict):
                fields = [properties[key] for key in table if key in properties and table[key] is sample]
                yield {"type": kind, "allOf": fields} if fields else {"type": kind}


def _meaning(model: type[BaseModel], field: str) -> str:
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
