"""Adds, edits and removes a server's own rulings and entries. Each change is written to the audit log."""

from bot.errors import UserError
from bot.records import Actor, Ruling
from bot.services.lookup.answers import Lookup, card_of, referred_card
from bot.services.lookup.rule_words import words
from bot.services.sets.server_cards import Library
from bot.store import Store
from rules.core.game import AnyGame
from rules.lookup import rulebook

MOST_RULINGS = 200
LONGEST_RULING = 1000
LONGEST_WORD = 40


def title_of(game: AnyGame, on: str, subject: str) -> str:
    if on == "card":
        return card_of(game, subject).title
    if on != "rule" or subject not in rulebook.entries(game):
        raise UserError("There is no such rule.")
    return rulebook.entries(game)[subject].title


def checked_word(word: str) -> str:
    """A colon is dropped, since the word travels in a button's id."""
    word = " ".join(word.replace(":", " ").split())
    if not words(word) or len(word) > LONGEST_WORD:
        raise UserError(
            f"An entry's word needs a letter or a digit, and has at most {LONGEST_WORD} characters."
        )
    return word


def _called(lookup: Lookup, ruling: Ruling) -> str:
    return f"{'an entry for' if ruling.on == 'word' else 'a ruling on'} {lookup.subject_of(ruling)}"


def require_below_limit(lookup: Lookup) -> None:
    if len(lookup.rulings) >= MOST_RULINGS:
        raise UserError(
            f"A server can keep {MOST_RULINGS} rulings and entries. Remove one with /staff rulings."
        )


def _signed(judge: Actor, text: str) -> dict[str, object]:
    text = text.strip()
    if not 0 < len(text) <= LONGEST_RULING:
        raise UserError(f"A ruling has from 1 to {LONGEST_RULING} characters.")
    return {"text": text, "author_id": judge.user_id, "author_name": judge.name, "written_at": judge.at}


class Rulings:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def lookup(self, library: Library) -> Lookup:
        """The server's cards together with its rulings. A DM has no rulings."""
        return Lookup(library, await self._store.servers.rulings(library.guild_id))

    async def add(self, judge: Actor, lookup: Lookup, on: str, game: str, subject: str, text: str) -> str:
        """Returns the title of what it is about. For a card, `subject` is a `card_reference`."""
        here = lookup.library.game(game)
        if on == "word":
            title = subject = checked_word(subject)
        else:
            subject = referred_card(here, subject).id if on == "card" else subject
            title = title_of(here, on, subject)
        require_below_limit(lookup)
        ruling = Ruling.model_validate({"game": game, "on": on, "subject": subject} | _signed(judge, text))
        await self._store.servers.add_ruling(judge.guild_id, ruling)
        await self._store.audit.add(judge.did(f"Added {_called(lookup, ruling)}: {ruling.text}"))
        return title

    async def edit(self, judge: Actor, lookup: Lookup, ruling_id: int, text: str, word: str = "") -> None:
        """`word` renames an entry."""
        before = lookup.ruling(ruling_id)
        subject = checked_word(word) if before.on == "word" else before.subject
        ruling = before.model_copy(update=_signed(judge, text) | {"subject": subject})
        await self._store.servers.save_ruling(judge.guild_id, ruling)
        renamed = f", now for {subject}," if subject != before.subject else ""
        await self._store.audit.add(
            judge.did(f"Changed {_called(lookup, before)}{renamed} to: {ruling.text}")
        )

    async def remove(self, judge: Actor, lookup: Lookup, ruling_id: int) -> None:
        ruling = lookup.ruling(ruling_id)
        await self._store.servers.remove_ruling(judge.guild_id, ruling_id)
        await self._store.audit.add(judge.did(f"Removed {_called(lookup, ruling)}: {ruling.text}"))
