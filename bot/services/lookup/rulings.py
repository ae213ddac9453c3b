"""Adds, edits and removes a server's own rulings. Each change is written to the audit log."""

from bot.errors import UserError
from bot.records import Actor, Ruling
from bot.services.lookup.answers import Lookup, card_of, referred_card
from bot.services.sets.server_cards import Library
from bot.store import Store
from rules.core.game import AnyGame
from rules.lookup import rulebook

MOST_RULINGS = 200
LONGEST_RULING = 1000


def title_of(game: AnyGame, on: str, subject: str) -> str:
    if on == "card":
        return card_of(game, subject).title
    if on != "rule" or subject not in rulebook.entries(game):
        raise UserError("There is no such rule.")
    return rulebook.entries(game)[subject].title


def require_below_limit(lookup: Lookup) -> None:
    if len(lookup.rulings) >= MOST_RULINGS:
        raise UserError(f"A server can keep {MOST_RULINGS} rulings. Remove one with /staff rulings.")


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
        """Returns the title of the card or rule. For a card, `subject` is a `card_reference`."""
        here = lookup.library.game(game)
        subject = referred_card(here, subject).id if on == "card" else subject
        title = title_of(here, on, subject)
        require_below_limit(lookup)
        ruling = Ruling.model_validate({"game": game, "on": on, "subject": subject} | _signed(judge, text))
        await self._store.servers.add_ruling(judge.guild_id, ruling)
        await self._store.audit.add(judge.did(f"Added a ruling on {title}: {ruling.text}"))
        return title

    async def edit(self, judge: Actor, lookup: Lookup, ruling_id: int, text: str) -> None:
        ruling = lookup.ruling(ruling_id).model_copy(update=_signed(judge, text))
        await self._store.servers.save_ruling(judge.guild_id, ruling)
        action = f"Changed a ruling on {lookup.subject_of(ruling)} to: {ruling.text}"
        await self._store.audit.add(judge.did(action))

    async def remove(self, judge: Actor, lookup: Lookup, ruling_id: int) -> None:
        ruling = lookup.ruling(ruling_id)
        await self._store.servers.remove_ruling(judge.guild_id, ruling_id)
        action = f"Removed a ruling on {lookup.subject_of(ruling)}: {ruling.text}"
        await self._store.audit.add(judge.did(action))
