"""Has mypy check `**changes: FieldOf[R]` as if each field of the record `R` were an optional keyword."""

from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, Var
from mypy.plugin import Plugin
from mypy.types import Instance, TypeVarType, get_proper_type

MARKER, BASE = "bot.records.base.FieldOf", "bot.records.base.Record"


def with_fields(context):
    signature = context.default_signature
    if signature.arg_kinds[-1:] != [ARG_STAR2]:
        return signature
    marker = get_proper_type(signature.arg_types[-1])
    if not isinstance(marker, Instance) or marker.type.fullname != MARKER:
        return signature
    record = get_proper_type(marker.args[0])
    if isinstance(record, TypeVarType):  # Self
        record = get_proper_type(record.upper_bound)
    fields = {
        name: symbol.node.type
        for each in reversed(record.type.mro)
        if each.has_base(BASE) and each.fullname != BASE
        for name, symbol in each.names.items()
        if isinstance(symbol.node, Var)
        and not symbol.plugin_generated
        and name not in signature.arg_names[:-1]
    }
    return signature.copy_modified(
        arg_names=[*signature.arg_names[:-1], *fields],
        arg_types=[*signature.arg_types[:-1], *fields.values()],
        arg_kinds=[*signature.arg_kinds[:-1], *[ARG_NAMED_OPT] * len(fields)],
    )


class RecordFields(Plugin):
    def get_method_signature_hook(self, fullname):
        return with_fields if fullname.startswith("bot.") else None


def plugin(_version):
    return RecordFields
