"""Whether a question is about a game's rules at all, and how well it fits that game beside another.

Both measures are log odds, with weights fitted to model-written questions.
"""

import re
from collections.abc import Mapping
from math import sqrt

from bot.services.lookup.questions import Idea, Question
from bot.services.lookup.ranking import Scored
from bot.services.lookup.rule_words import Kind

WELL_KNOWN = 3.0
"""The familiarity at which a word is plainly one of the game's."""

# For an answer, what speaks for one must outweigh the doubt.
FIRST_DOUBT = 5.2
DOUBTS = {Kind.UNKNOWN: 2.6, Kind.FOREIGN: 5.2, Kind.OTHER_SUBJECT: 9.0}
GAME_WORD, MOST_GAME_WORDS = 2.6, 4
ORDINARY_WORD, MOST_ORDINARY_WORDS = 1.5, 2
CARD = 0.6
SCORE = 1.4
HAS_A_NAME = 2.3
PHRASINGS = {
    re.compile(r"\b(?:can|does|do|is|are|if|which|why|(?:how|what|wat|when|who|where)s?)\b"): 1.3,
    re.compile(
        r"\b(?:can (?:i|we|my|he|she|a|they)|does|(?<!how )do (?:i|we|my)|if|how"
        r" many)\b|\b(?:happen|legal|allow|possible|mean|work)"
    ): 1.9,
}
"""That of any question, and that of a question about rules."""

# What speaks for one game against another.
FIT_OF_SCORE = 5.0
FIT_OF_FAMILIARITY = 0.65
FIT_OF_CARD = 5.0
FIT_OF_STRANGE_WORD = -1.3
FIT_OF_NAME = 3.0


def is_relevant(
    question: Question, best: Scored | None, familiarity: Mapping[Idea, float], has_a_name: bool
) -> bool:
    """A high score cannot show it: "how do I charge my phone" scores well on its one rare word."""
    shared = best.shared if best else []
    game_words = sum(
        1 if idea.meanings else min(1, familiarity[idea] / WELL_KNOWN)
        for idea in shared
        if idea.kind is Kind.GAME
    )
    ordinary_words = sum(idea.kind is Kind.ORDINARY for idea in shared)
    evidence = (
        GAME_WORD * min(game_words, MOST_GAME_WORDS)
        + ORDINARY_WORD * min(ordinary_words, MOST_ORDINARY_WORDS)
        + CARD * sum(bool(idea.cards) for idea in question.ideas)
        + SCORE * (best.score if best else 0)
        + HAS_A_NAME * has_a_name
        + sum(weight for phrasing, weight in PHRASINGS.items() if phrasing.search(question.said))
    )
    return evidence > FIRST_DOUBT + sum(DOUBTS.get(idea.kind, 0) for idea in question.ideas)


def fit(question: Question, best: Scored | None, familiarity: Mapping[Idea, float], names: int) -> float:
    """`names` counts what can only mean this game, such as its name or a word that the server defines."""
    ideas = question.ideas
    return (
        FIT_OF_SCORE * (best.score if best else 0) * sqrt(len(ideas))
        + FIT_OF_FAMILIARITY * sum(familiarity[idea] for idea in ideas if idea.kind is Kind.GAME)
        + FIT_OF_CARD * sum(bool(idea.cards) for idea in ideas)
        + FIT_OF_STRANGE_WORD * sum(idea.kind in DOUBTS or idea.is_corrected for idea in ideas)
        + FIT_OF_NAME * names
    )
