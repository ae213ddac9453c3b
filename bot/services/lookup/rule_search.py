"""Finds the entries that answer a question, and the game that it is about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from bot.services.lookup import relevance
from bot.services.lookup.named import Named, about_each
from bot.services.lookup.questions import Idea, Question, QuestionReader
from bot.services.lookup.ranking import Ranker
from bot.services.lookup.rule_words import Kind, Lexicon, without_filler, words
from rules.core.engine.cards import Card
from rules.core.game import AnyGame
from rules.lookup import own_words
from rules.lookup.catalogue import catalogue
from rules.lookup.rulebook import Entry, rulebook

MOST_ANSWERS = 5
NEAR = 0.55
"""The share of the best score that another entry must reach."""
ALSO_FITS = 3.0
"""How far behind the best another game's fit may be for its answer to be shown too."""
DEFAULT_ALSO_FITS = 5.0
"""The same, for the game that a server mostly plays."""
TERSE = 3
"""In words."""
SERVER_ENTRIES_KEPT = 1024


@dataclass(frozen=True, slots=True)
class Answer:
    """What one game makes of a question."""

    game: AnyGame
    entries: tuple[Entry, ...] = ()
    """Best first, and none if nothing fits."""
    named: Named = field(default_factory=Named)
    needed: int = 1
    """How many of the first entries it takes to cover each side of an interaction."""
    is_one_card: bool = False
    """The question is a card's name and no more."""
    is_by_name: bool = False
    """The question is the first entry's name and no more."""
    fit: float = 0
    nearest: Entry | None = None
    """If nothing fits, the entry that came closest."""


@dataclass(frozen=True, slots=True)
class Reply:
    shown: tuple[Answer, ...]
    """The answer of the game that is meant, or of each game that may be. None if no rule fits."""
    others: tuple[Answer, ...]
    """Those of the other games, which may have no entries."""
    asked: str | None = None
    """The key of the game that the player gave."""
    only_card: tuple[AnyGame, Card] | None = None
    """If the question is a card's name and no more, and no rule has that name."""

    @property
    def answers(self) -> tuple[Answer, ...]:
        return *self.shown, *self.others


def search(game: AnyGame, question: str, extra: Sequence[Entry] = ()) -> Answer:
    """`extra` is a server's rulings and its judges' entries."""
    return _searcher(game.built_in).search(game, question, extra)


def reply(answers: Sequence[Answer], asked: str | None = None, default: str | None = None) -> Reply:
    """Picks from each game's answer. `asked` is the player's choice of game, `default` the server's."""
    allowed = [each for each in answers if asked in (None, each.game.key)]
    is_a_rule = any(each.is_by_name and not each.is_one_card for each in allowed)
    fitting = [each for each in allowed if each.entries and not (is_a_rule and each.is_one_card)]
    best = max((each.fit for each in fitting), default=0)
    shown = [
        each
        for each in fitting
        if each.is_by_name or best - each.fit < (DEFAULT_ALSO_FITS if each.game.key == default else ALSO_FITS)
    ]
    shown.sort(key=lambda each: (each.game.key != default, -each.fit))
    cards = [(each.game, each.named.cards[0]) for each in allowed if each.is_one_card]
    only_card = cards[0] if len(cards) == 1 and not is_a_rule else None
    return Reply(tuple(shown), tuple(each for each in answers if each not in shown), asked, only_card)


@cache
def _searcher(game: AnyGame) -> "_Searcher":
    return _Searcher(game)


class _Searcher:
    def __init__(self, game: AnyGame) -> None:
        book = rulebook(game)
        self._lexicon = lexicon = Lexicon(book, game.name)
        self._ranker = Ranker(
            lexicon, book.entries, {card.id: card.name for card in game.pool.cards.values()}
        )
        self._document = lru_cache(SERVER_ENTRIES_KEPT)(self._ranker.document)
        self._stems = lru_cache(SERVER_ENTRIES_KEPT)(lambda text: lexicon.stems(lexicon.shaped(text)))
        self._claims = [(self._stems(word), entry) for entry in book.entries for word in entry.claims]
        self._keywords = [(self._stems(word), entry) for entry in book.entries for word in entry.keywords]
        self._by_name = {self._stems(name): entry for name, entry in reversed(list(_names(book.entries)))}

    def search(self, game: AnyGame, text: str, extra: Sequence[Entry]) -> Answer:
        defined = [entry for entry in (*extra, *own_words.entries(game).values()) if entry.terms]
        documents = [self._document(entry) for entry in extra]
        spellings = sorted({word for entry in defined for word in words(entry.terms[0])})
        own_stems = {stem for entry in defined for stem in self._stems(entry.terms[0])}
        own_stems.update(*(each.stems for each in documents))
        question = QuestionReader(self._lexicon, catalogue(game), spellings, own_stems).read(text)
        own = [entry for entry in defined if question.says(self._stems(entry.terms[0]))]
        own.sort(key=lambda entry: -len(entry.terms[0]))
        named = self._named(question, own)
        leading = [entry for entry in own if self._leads(entry, question)]
        # An entry that claims a word says that Duelhall has no rules for it, and here the server has.
        pinned = leading or [entry for stems, entry in self._claims if question.says(stems)]
        by_name = self._entry_named(question)
        is_only_names = bool(named.cards) and all(self._is_a_name(idea, named) for idea in question.topics)
        is_one_card = is_only_names and not named.is_interaction and not pinned

        scored = self._ranker.rank(question, documents)
        best = scored[0] if scored else None
        familiarity = {
            idea: max(self._ranker.familiarity(idea), relevance.WELL_KNOWN * own_stems.issuperset(idea.said))
            for idea in question.ideas
        }
        # As in "tide timing", which is too short to show much else.
        is_terse = len(question.stems) <= TERSE and any(
            each.said in self._by_name for each in question.topics
        )
        has_servers_word = any(each.kind is Kind.GAME and self._is_new(each) for each in question.ideas)
        has_a_name = bool(pinned) or named.is_interaction or is_terse or has_servers_word
        is_named_alone = by_name or is_only_names or any(self._is_alone(each, question) for each in leading)
        if not (is_named_alone or relevance.is_relevant(question, best, familiarity, has_a_name)):
            return Answer(game, named=named, nearest=best.entry if best else None)

        near = [each.entry for each in scored if each is best or each.score >= NEAR * scored[0].score]
        found = [each for each in (*pinned, by_name, *near) if each and not (leading and each.claims)]
        needed = [] if is_only_names and not (pinned or by_name) else found[:1]
        if named.is_interaction or is_only_names:
            needed = about_each(game, named, [each.entry for each in scored], extra, needed)
        return Answer(
            game,
            tuple(dict.fromkeys((*needed, *own, *found)))[:MOST_ANSWERS],
            named,
            max(1, len(needed)),
            is_one_card,
            bool(by_name),
            relevance.fit(
                question, best, familiarity, 2 * len(leading) + bool(pinned) + 2 * _says_name(game, text)
            ),
        )

    def _named(self, question: Question, own: Sequence[Entry]) -> Named:
        """A word of a card's name, such as the Shield of Fire Shield, is no keyword."""
        names = [*self._keywords, *((self._stems(entry.terms[0]), entry) for entry in own)]
        said = question.besides_cards
        keywords = (
            entry for at in range(len(said)) for stems, entry in names if said[at : at + len(stems)] == stems
        )
        mentions = [idea.cards[0] for idea in question.in_order if idea.cards]
        cards = tuple(dict.fromkeys(mentions))
        return Named(cards, tuple(dict.fromkeys(keywords)), len(cards) == 1 < len(mentions))

    def _is_new(self, idea: Idea) -> bool:
        """Whether only a server's entries have it."""
        return not idea.meanings and not self._lexicon.has(idea.said)

    def _is_a_name(self, idea: Idea, named: Named) -> bool:
        names = (name for entry in named.keywords for name in (*entry.keywords, *entry.terms))
        return idea.is_part_of_naming or any(set(idea.said) <= set(self._stems(name)) for name in names)

    def _is_alone(self, own: Entry, question: Question) -> bool:
        return all(set(idea.said) <= set(self._stems(own.terms[0])) for idea in question.topics)

    def _leads(self, own: Entry, question: Question) -> bool:
        """A server's word that means something without it leads only when it is all that is asked about."""
        said, stems = self._lexicon.shaped(own.terms[0]), self._stems(own.terms[0])
        if not without_filler(said):
            return question.stems == stems
        if entry := self._by_name.get(stems):
            return bool(entry.claims) or self._is_alone(own, question)
        is_everyday = set(map(self._lexicon.kind, said, stems)) <= {Kind.FILLER, Kind.ORDINARY}
        return not is_everyday or self._is_alone(own, question)

    def _entry_named(self, question: Question) -> Entry | None:
        """The entry whose name is the question, or is what remains of it without its filler."""
        topics = question.topics
        readings = [question.stems, tuple(stem for idea in topics for stem in idea.said)]
        if len(topics) == 1 and topics[0].kind is Kind.GAME:
            readings += topics[0].meanings
        return next((self._by_name[each] for each in readings if each in self._by_name), None)


def _says_name(game: AnyGame, text: str) -> bool:
    return game.key in "".join(words(text))


def _names(entries: Sequence[Entry]) -> Iterator[tuple[str, Entry]]:
    """Keywords come first, so that they win where two entries have a name."""
    yield from ((name, entry) for entry in entries for name in entry.keywords)
    yield from ((name, entry) for entry in entries for name in entry.terms + entry.claims)
    yield from ((entry.title, entry) for entry in entries)
    yield from ((name, entry) for entry in entries for name in entry.asks)
