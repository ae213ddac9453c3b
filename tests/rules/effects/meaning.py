"""What a compiled ability means, as plain data that is equal for the different ways to write it."""

from rules.core.effects.amounts import Tally
from rules.core.effects.changes import Change
from rules.core.effects.conditions import AllOf
from rules.core.effects.control import Sequence
from rules.core.effects.moving import Send
from rules.core.effects.patterns import EventPattern
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import Part
from rules.core.effects.vocabulary import Entry


def _worked_out(part):
    """The fields whose default depends on the others."""
    if isinstance(part, EventPattern):
        of_a_player = part.event.piece is None and part.whose not in ("enemy", "any")
        yield "by", "own" if of_a_player else part.whose
        if part.event.of_marks and part.kind == "any":
            yield "kind", ""
    if isinstance(part, Selector) and part.zone:
        yield "of", part.holder if part.zone.pile_of else part.of or "own"
    if isinstance(part, Selector) and part.head and part.type == (part.head.name,):
        yield "type", None
    if isinstance(part, Tally):
        yield from {"count": part.counted, "per": None, "of": part.holder}.items()
    if isinstance(part, Change):
        yield "to", part.target
    if isinstance(part, Send):
        yield "reveal", part.reveal or part.send.reads_identity
    if hasattr(part, "patterns"):
        yield from {"on": part.patterns, "by": None, "what": None}.items()
    if hasattr(part, "where"):
        yield (
            "zone",
            None if getattr(part, "awaits_own_leaving", bool) and part.where == "field" else part.where,
        )


def _spread(written):
    for each in written:
        if type(each).__base__ in (Sequence, AllOf):
            yield from _spread(each.steps if isinstance(each, Sequence) else each.every)
        else:
            yield each


def meaning(written):
    if isinstance(written, Entry):
        return written.name
    if isinstance(written, Part):
        fields = type(written).model_fields
        values = {name: getattr(written, name) for name in fields} | dict(_worked_out(written))
        given = {key: each for key, each in values.items() if each is not None and each != ()}
        return type(written).__name__, meaning(given)
    if isinstance(written, dict):
        return {meaning(key): meaning(each) for key, each in written.items()}
    return [meaning(each) for each in _spread(written)] if isinstance(written, tuple | list) else written
