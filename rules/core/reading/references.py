"""The words that point back, such as “it” and “the rest”. `pronouns.py` settles what they mean."""

from rules.core.reading.drafts import AT, DEFINITE, NOUN, PLURAL, WORD
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import ONLY_A_NUMBER
from rules.core.reading.selectors import HOW, counted, pronoun


def add_to(g: Grammar) -> None:
    def add(phrase: str, pattern: str, kind: str, noun: str = "") -> None:
        g.add(phrase, pattern, lambda at: pronoun(at, kind, noun, plural=phrase != "earlier"), placed=True)

    g.add("named", "<itself>", lambda at, it: {**it, AT: at, DEFINITE: True}, placed=True)
    g.add("named", "<earlier>")
    g.add("several", "<several_earlier>")
    g.add("possessor", "its", lambda at: pronoun(at, "any") | {WORD: "it"}, placed=True)
    g.add("owning", "<named> 's")
    g.add("owning", "its", lambda at: pronoun(at, "any") | {WORD: "it"}, placed=True)
    g.add("earlier", "it", lambda at: pronoun(at, "any") | {WORD: "it"}, placed=True)
    add("earlier", "the seen card", "seen")
    g.add(
        "earlier",
        "the <done> <noun>",
        lambda at, how, noun: None if noun[PLURAL] else pronoun(at, "sent", noun[NOUN]) | {HOW: how},
        placed=True,
    )
    g.add(
        "several_earlier",
        "the <done> <noun>",
        lambda at, how, noun: (
            pronoun(at, "sent", noun[NOUN], plural=True) | {HOW: how} if noun[PLURAL] else None
        ),
        placed=True,
    )
    g.add("earlier", "that 1", lambda at: pronoun(at, "any"), placed=True)
    g.add(
        "earlier", "the other/last [card/1] | the remaining card", lambda at: pronoun(at, "seen"), placed=True
    )
    add("several_earlier", "both", "any")
    add("earlier", "the triggering card", "subject")
    add("several_earlier", "them | they", "any")
    g.add(
        "several_earlier",
        "each [1]",
        lambda at: pronoun(at, "any", plural=True) | {WORD: "each"},
        placed=True,
    )
    add("several_earlier", "the seen cards | the rest | the others | the remaining/other cards", "seen")
    g.add(
        "earlier",
        "(that | the chosen/targeted/target/same/played/selected/locked) <noun>",
        lambda at, noun: None if noun[PLURAL] else pronoun(at, "any", noun[NOUN]) | {WORD: "that"},
        placed=True,
    )
    g.add(
        "several_earlier",
        "(those/these | the chosen/targeted) <noun>",
        lambda at, noun: pronoun(at, "any", noun[NOUN], plural=True) if noun[PLURAL] else None,
        placed=True,
    )
    g.add(
        "selector",
        "(<number> | up to <number:2>) [<manner>]",
        lambda at, exactly, most, manner: counted(
            pronoun(at, "among", plural=True) | {ONLY_A_NUMBER: True},
            {"pick": exactly} if most is None else {"up_to": most},
            manner,
            None,
        ),
        placed=True,
    )
