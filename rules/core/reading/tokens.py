"""Splits a card's text into words and marks, and evens out the ways in which people type them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.core.text.wording import third_person

_NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_SPELLINGS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS)},
    **dict.fromkeys(("opp", "oppo"), "opponent"),
    **dict.fromkeys(("opps", "opponents"), "opponent 's"),
    **dict.fromkeys(("can't", "cant"), "cannot"),
    **dict.fromkeys(("lv", "lvl"), "level"),
    **{
        f"{verb}n{mark}t": f"{verb} not"
        for verb in ("do", "does", "did", "is", "are", "was", "has", "have")
        for mark in ("'", "")
    },
    **dict(zip(("1st", "2nd", "3rd", "4th", "5th", "6th"), ORDINALS, strict=True)),
    "won't": "will not",
    "it's": "it is",
    "that's": "that is",
    "there's": "there is",
    "she's": "she is",
    "you've": "you have",
    "they're": "they are",
    "you're": "you are",
    "youre": "you are",
    "theyre": "they are",
    "theres": "there is",
    "thats": "that is",
    "wont": "will not",
    "ur": "your",
    "u": "you",
    "atleast": "at least",
    "upto": "up to",
    "&": "and",
    "an": "a",
    "canceled": "cancelled",
    "center": "centre",
    "maximum": "max",
    "minimum": "min",
}
_MARKS = str.maketrans(
    {
        **dict.fromkeys("’‘`´ʼ", "'"),
        **dict.fromkeys("“”„", '"'),
        **dict.fromkeys("−–—‐‑‒―", "-"),
        "×": "x",
        "!": ".",
    }
)
_TOKEN = re.compile(
    r"""
      (?P<short>\b(?:opp|oppo|max|min|lvl?)\b)\.?
    | (?P<cannot>\bcan\ not\b)
    | (?P<ordinal>\d(?:st|nd|rd|th)\b)
    | (?P<times>(?<![^\W\d])x(?=\d|x\b)|(?<=\d)x\b(?=\s*\[))
    | (?P<word>(?:it|that|there|she)'s\b | <?[^\W\d_]+(?:>[^\W\dx_]+|'(?!s\b)[^\W\d_]+)?>?)
    | (?P<joint>(?<=[^\W_>])-(?=[^\W\d_]|\[)|(?<=>)-(?=[^\W\d_])|[<>{}*_]|(?<=s)'(?!\w))
    | (?P<minus>-(?=\ ?(?:\d|(?:[xn]|pl)\b)))
    | (?P<dash>-+)
    | (?P<line>\s*\n\s*)
    | (?P<mark>\d{1,9}|'s\b|\S)
    """,
    re.VERBOSE,
)


_SENTENCE = re.compile(r".*?(?:(?<!opp)[.!](?=\s|$)|\n|$)", re.IGNORECASE)


class Token(NamedTuple):
    word: str
    start: int
    end: int
    """Where it is in the text."""


def tokenised(text: str) -> list[Token]:
    """A line's end is a full stop, a dash is a colon, and a last full stop is left out."""
    folded = "".join(each if len(each.lower()) > 1 else each.lower() for each in text.translate(_MARKS))
    tokens: list[Token] = []
    for found in _TOKEN.finditer(folded):
        kind = found.lastgroup or ""
        if kind in ("times", "joint"):
            continue
        word = {"cannot": "cannot", "minus": "-", "dash": ":", "line": "."}.get(kind) or found[kind]
        if kind == "word":
            word = word.replace("<", "").replace(">", "")
        tokens += [Token(each, *found.span()) for each in _SPELLINGS.get(word, word).split()]
    return tidied(tokens)


def tidied(tokens: list[Token]) -> list[Token]:
    """Without the full stops that part nothing."""
    kept: list[Token] = []
    for token in tokens:
        if token.word == ")" and kept and kept[-1].word == ".":
            kept.pop()
        if token.word != "." or (kept and kept[-1].word not in (".", ":", ",", ";")):
            kept.append(token)
    return kept[:-1] if kept and kept[-1].word == "." else kept


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenised(text))


def literal(text: str) -> str:
    """The pattern for exactly these words."""
    return " ".join(f"\\{word}" if word in "()[]|/" else word for word in words_of(text))


def conjugated(template: str, *slots: str, **named: str) -> str:
    """The pattern for a verb phrase in either person. Each {} of the template takes a pattern."""
    verb, _, rest = filled(template, *slots, **named).partition(" ")
    return f"{verb}/{third_person(verb)} {rest}"


def filled(template: str, *slots: str, **named: str) -> str:
    parts = re.split(r"\{(\w*)\}", template)
    patterns = [
        literal(part) if at % 2 == 0 else named[part] if part else slots[0] for at, part in enumerate(parts)
    ]
    return " ".join(filter(None, patterns))


def sentences_in(tokens: Sequence[Token]) -> list[list[Token]]:
    sentences: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.word == "(") - (token.word == ")")
        if token.word == "." and depth <= 0:
            sentences.append([])
        else:
            sentences[-1].append(token)
    return [each for each in sentences if each]


def first_sentence(text: str) -> str:
    found = _SENTENCE.match(text)
    return found[0].strip() if found else text
