"""The JSON Schema of a game's set files, for editors."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from rules.core.effects.terms import Condition, Parsed, Step, Term, as_list
from rules.core.game import AnyGame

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
        if isinstance(parser, Parsed) and not isinstance(parser.form, str):
            return {"$family": parser.form.__name__}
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
            if meaning := _meaning(model, name):
                table["properties"][field.alias or name]["description"] = meaning
        short_forms = list(_short_forms(model, table))
        return {"anyOf": [table, *short_forms]} if short_forms else table


def _short_forms(model: type[BaseModel], table: JsonSchemaValue) -> Iterator[JsonSchemaValue]:
    """Learnt from the model itself: the field that takes a bare list, and the names that stand alone."""
    for name, validator in model.__pydantic_decorators__.model_validators.items():
        if validator.info.mode != "before":
            continue
        expanded = getattr(model, name)([])
        if isinstance(expanded, dict) and set(table.get("required", ())) <= expanded.keys():
            yield {"type": "array", "allOf": [table["properties"][key] for key in expanded]}
        words = dict.fromkeys(re.findall(r"[a-z_]+", str(table)))
        if names := [word for word in words if _stands_alone(model, word)]:
            yield {"enum": sorted(names)}


def _stands_alone(model: type[BaseModel], word: str) -> bool:
    try:
        model.model_validate(word)
    except ValidationError:
        return False
    return True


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
