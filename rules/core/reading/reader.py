"""Reads one ability's text. It is right, or it says what it could not read."""

from collections.abc import Sequence

from rules.core.engine.cards import Unread
from rules.core.reading.drafts import Draft
from rules.core.reading.grammar import MOST_WORK_IN_A_SET, TooInvolvedError
from rules.core.reading.lexicon import BY_HAND, Lexicon
from rules.core.reading.meanings import meanings_of
from rules.core.reading.style import Style
from rules.core.reading.targets import Reading, Target
from rules.core.reading.tokens import Token, sentences_in
from rules.core.text.wording import listed, shortened

MOST_WORDS = 200
MOST_SUGGESTIONS = 100
"""For one set, since each takes several more readings."""

_TOO_INVOLVED = "it is too involved to be sure of"
_FILLERS = frozenset({"immediately", "instantly", "simply", "just", "please", "now", "straight", "away"})
"""The only words that a suggestion may leave out."""
_LEANS_BACK = frozenset(
    """it its them they those these that she her he his instead otherwise else then also only unless again if
    when whenever while until during before after x rest same equal additional extra more less double repeat
    cannot not no never cost costs effect effects ability attack hit way can must first next once twice but
    except however heads tails choose chosen both either there so : ( ) " •""".split()  # noqa: SIM905
)
"""A sentence with any of these may depend on the one before it."""
_BEARS_ON_OTHERS = _LEANS_BACK | {
    "this",
    "may",
    "other",
    "another",
    "play",
    "played",
    "use",
    "discard",
    "pay",
}
"""An unread sentence with any of these may change what the others do."""


class Reader:
    """For one set."""

    def __init__(self, style: Style) -> None:
        self.lexicon = Lexicon(style)
        self._style, self._suggestions = style, 0

    def try_to_read(self, text: str, target: Target) -> Reading:
        """With no explanation if it cannot."""
        self.lexicon.budget.begin_a_text()
        tokens = self.lexicon.tokens(text)
        return Reading(self._whole(text, tokens, target)[0] if len(tokens) <= MOST_WORDS else [])

    def read(self, text: str, target: Target) -> Reading:
        self.lexicon.budget.begin_a_text()
        tokens = self.lexicon.tokens(text)
        if self.lexicon.budget.spent > MOST_WORK_IN_A_SET:
            return Reading(
                [],
                (
                    Unread(
                        text,
                        "the set has more text than I can read at once, so edit this card or split the set",
                    ),
                ),
            )
        if not tokens or len(tokens) > MOST_WORDS:
            return Reading([], (Unread(text, "it is too long to read" if tokens else "it has no words"),))
        found, why = self._whole(text, tokens, target)
        if found:
            return Reading(found)
        if why:
            return Reading([], (Unread(_spanned(text, tokens), why),))
        partly = self._partly(text, sentences_in(tokens), target) if target.in_part else None
        return partly or Reading([], (self._explained(text, tokens, target),))

    def _whole(self, text: str, tokens: Sequence[Token], target: Target) -> tuple[list[Draft], str]:
        """The abilities, or else why not, if the words were in order."""
        try:
            meanings, why = meanings_of(self.lexicon, text, tokens, target)
        except TooInvolvedError:
            return [], _TOO_INVOLVED
        if len(meanings) > 1:
            first, second, *_ = (f"“{each}”" for each in meanings)
            return [], f"it could mean {first} or {second}"
        return next(iter(meanings.values()), []), why

    def _is_a(self, phrase: str, text: str, tokens: Sequence[Token], target: Target) -> bool:
        try:
            return bool(self.lexicon.parse(text, tokens, target).whole(phrase))
        except TooInvolvedError:
            return False

    def _partly(self, text: str, sentences: list[list[Token]], target: Target) -> Reading | None:
        """A sentence is left by hand alone only if it and the ones after it stand by themselves."""
        tokens: list[Token] = []
        left: list[list[Token]] = []
        for at, sentence in enumerate(sentences if len(sentences) > 1 else ()):
            words = {token.word for token in sentence}
            if self._is_a("block" if at else target.phrase, text, sentence, target):
                if left and words & _LEANS_BACK:
                    return None
                tokens += sentence
            elif words & _BEARS_ON_OTHERS or len(words) < 3:
                return None
            else:
                left.append(sentence)
                end = sentence[-1].end + text[sentence[-1].end :].startswith(".")
                tokens.append(Token(BY_HAND, sentence[0].start, end))
            tokens.append(Token(".", 0, 0))
        if len(left) in (0, len(sentences)) or not (found := self._whole(text, tokens[:-1], target)[0]):
            return None
        whole = [token for sentence in sentences for token in (*sentence, Token(".", 0, 0))][:-1]
        unread = [
            self._explained(text, each, target._replace(phrase="effect"), suggest=False) for each in left
        ]
        first = unread[0]._replace(suggestion=self._explained(text, whole, target).suggestion)
        return Reading(found, (first, *unread[1:]))

    def _explained(
        self, text: str, tokens: Sequence[Token], target: Target, *, suggest: bool = True
    ) -> Unread:
        parse = self.lexicon.parse(text, tokens, target, loose=True)
        try:
            if parse.whole(target.phrase):
                return Unread(_spanned(text, tokens), "it does not go with its timing or its type of card")
            if target.phrase != "effect" and self._is_a("effect", text, tokens, target):
                return Unread(_spanned(text, tokens), "it does not say when it happens")
        except TooInvolvedError:
            return Unread(_spanned(text, tokens), _TOO_INVOLVED)
        unknown = self.lexicon.unknown(tokens)
        stop = tokens.index(unknown[0]) if unknown else min(parse.furthest, len(tokens) - 1)
        sentences = sentences_in(tokens)
        sentence = next((each for each in sentences if each[-1].end >= tokens[stop].start > 0), sentences[0])
        if unknown:
            names = dict.fromkeys(f"“{shortened(_spanned(text, [each]))}”" for each in unknown)
            why = f"I do not know {listed(list(names)[:3], 'or')}"
        elif parse.furthest >= len(tokens) or tokens[stop].word == ".":
            why = "I know its words, but not what they mean together"
        else:
            why = f"I cannot follow it from “{shortened(text[tokens[stop].start : sentence[-1].end])}”"
        return Unread(
            _spanned(text, sentence), why, self._suggestion(text, tokens, target, stop) if suggest else ""
        )

    def _suggestion(self, text: str, tokens: Sequence[Token], target: Target, stop: int) -> str:
        """What the text would say with its misspelt words mended, or with one word changed or left out."""
        self._suggestions += 1
        unknown = self.lexicon.unknown(tokens)
        if self._suggestions > MOST_SUGGESTIONS or len(unknown) > 2:
            return ""
        usual, before, after = self._style.usual_words, tokens[:stop], tokens[stop + 1 :]
        variants = [
            [*before, tokens[stop]._replace(word=word), *after] for word in usual.get(tokens[stop].word, ())
        ]
        if unknown:
            mended = {each: each._replace(word=self.lexicon.nearest(each.word)) for each in unknown}
            variants += [[mended.get(each, each) for each in tokens]] * all(
                each.word for each in mended.values()
            )
            if _FILLERS.issuperset(each.word for each in unknown):
                variants.append([each for each in tokens if each not in unknown])
        for variant in filter(None, variants):
            try:
                meanings, _ = meanings_of(self.lexicon, text, variant, target)
            except TooInvolvedError:
                continue
            if len(meanings) == 1:
                return next(iter(meanings))
        return ""


def _spanned(text: str, tokens: Sequence[Token]) -> str:
    return text[tokens[0].start : tokens[-1].end]
