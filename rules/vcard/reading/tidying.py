"""Of the ways to write one thing in VCard's vocabulary, picks the one that a card's author would."""

from rules.core.reading.drafts import Draft, without

_ONLY_OF_A_VT = {"spot", "next_to", "burned", "food", "evolved"}


def _usual_selector(table: Draft) -> Draft:
    head = {"VT": "vts", "Ally": "allies", "Mascot": "mascots"}.get(str(table.get("type")))
    if head and table.get("cards") in ("own", "enemy", "any"):
        table = without(table, "cards") | {head: table["cards"]}
    if table.get("next_to") == {"cards": "this"}:
        table = {**table, "next_to": {"vts": "this"}}
    if table.get("cards") == "this" and table.keys() & _ONLY_OF_A_VT:
        # An Ally is where its VT is. Any other card cannot say this.
        table = without(table, "cards") | {"vts": "this"}
    if head in table:
        table = without(table, "type")
    if table.get("any_of") == [{"level": 9}, {"level": 10}] and "evolved" not in table:
        table = without(table, "any_of") | {"evolved": True}
    if table.get("attached_to") == {"vts": "this"} and ("allies" in table or "name" in table):
        table = without(table, "attached_to", "cards") | {"allies": "attached"}
    return table


def tidied(table: Draft) -> Draft:
    if (
        "use" in table
        and table["of"].get("keyword") in ("positive", "negative")
        and table["use"] in ("positive", "negative")
    ):
        # It needs such a VT anyway.
        return {**table, "of": without(table["of"], "keyword")}
    if table.get("count") == "burns" and table.get("at_least") == 1 and table["of"] in ("own", "enemy"):
        return {"burned": table["of"].replace("enemy", "opponent")}
    tests, steps = table.get("if") or [{}], table.get("do") or [{}]
    if len(tests) == len(steps) == 1 and "did" in tests[0] and "cost" not in table:
        done = steps[0].get("devolve") or steps[0].get("to")
        if isinstance(done, dict) and done == {
            "vts": tests[0].get("by"),
            f"did_{tests[0]['when']}": tests[0]["did"],
            "pick": 1,
        }:
            return without(table, "if")
    return _usual_selector(table)
