"""What must hold whatever the monkey does. It reads every request that the bot makes."""

import inspect
import re
from collections import defaultdict
from typing import NamedTuple

from renderer.painters import PAINTERS
from rules.core.engine.events import PLAYER
from rules.core.engine.state import SEATS
from rules.games import GAMES
from tests.cogs.limits import check_file, check_limits, walk
from tests.cogs.monkey.pictures import Pictures

DEFERRALS = (5, 6)
MARK = re.compile(r"zq(\d+)q")
_CODE = re.compile(r"```.*?```", re.DOTALL)


class Fault(NamedTuple):
    kind: str
    detail: str
    after: str


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


class Sent:
    """One request. `reader` is the only user who sees it, or None if the channel does."""

    def __init__(self, request, files, backend, pictures):
        whole = request.json if isinstance(request.json, dict) else {}
        self.body, self.files = whole.get("data") or whole, files
        self.shows = bool(self.body) and not ("callback" in request.path and whole["type"] in DEFERRALS)
        token = next((each for each in request.path.split("/") if each in backend.interaction_tokens), None)
        self.record = record = token and backend.interaction_by_token(token)
        if not record:
            private = False
        elif request.method == "PATCH":
            named = request.path.rpartition("/")[2]
            message_id = record.message_id if named == "@original" else int(named)
            message = backend.messages[record.channel_id].get(message_id)
            private = message.is_ephemeral if message else record.ephemeral
        else:
            private = self.body.get("flags", 0) & 64 or "choices" in self.body or "title" in self.body
        self.reader = record.user_id if record and (private or record.guild_id is None) else None
        parts = list(walk(self.body.get("components") or ()))
        self.ids = [part["custom_id"] for part in parts if "custom_id" in part]
        self.markdown = "\n".join(each.get("content") or "" for each in (self.body, *parts))
        texts = (
            content.decode(errors="replace")
            for name, content in files
            if name.endswith(("txt", "csv", "json"))
        )
        drawn = (name for file in files for name in pictures.drawn_from(*file))
        self.text = "\n".join((*_strings(self.body), *texts, *drawn)).replace("\\", "").replace("\u200b", "")


class Watch:
    def __init__(self, hall, bystanders, monkeypatch):
        """`bystanders` are mentions that only users' text ever holds."""
        self.hall, self.bystanders, self.faults = hall, bystanders, []
        self.handlers = {
            handler.action: list(inspect.signature(handler).parameters.values())[2:]
            for cog in hall.env.bot.cogs.values()
            for _, handler in inspect.getmembers(type(cog), lambda member: hasattr(member, "action"))
        }
        self._marks, self._held, self._events = [], defaultdict(dict), defaultdict(list)
        self._read, self._files = len(hall.env.http_requests), defaultdict(list)
        self._doing, self._first_seen, self._pictures = "", {}, Pictures(monkeypatch)
        self._shown = set()
        cdn = hall.env.backend.cdn
        store = cdn.store_attachment

        def noting(number, channel_id, filename, content, *rest, **named):
            if len(hall.env.http_requests) > self._read:  # or else it is a user's upload
                self._files[len(hall.env.http_requests) - 1].append((filename, content))
            return store(number, channel_id, filename, content, *rest, **named)

        monkeypatch.setattr(cdn, "store_attachment", noting)

    def mark(self, user_id):
        """A word for a deck's name, by which to know it wherever it turns up."""
        self._marks.append(user_id)
        return f"zq{len(self._marks) - 1}q"

    def _fail(self, kind, detail):
        self.faults.append(Fault(kind, detail, self._doing))

    async def check(self, doing, record=None, pressed=""):
        """Returns what the interaction was answered with."""
        self._doing, env = doing, self.hall.env
        requests, start = env.http_requests, self._read
        self._read = len(requests)
        every = [
            Sent(requests[at], self._files.pop(at, []), env.backend, self._pictures)
            for at in range(start, self._read)
        ]
        answers = [sent for sent in every if record and sent.record is record and sent.shows]
        if record and (record.loading or not record.responded or not answers):
            self._fail("unanswered", "nothing was shown")
        while self.hall.errors.records:
            self._fail("error", self.hall.errors.records.pop())
        for sent in every:
            self._check_limits(sent)
            # An answer with no controls for a match is taken to be about what was pressed.
            ids = sent.ids + [pressed] * (sent in answers and not self._named(sent.ids, "match_id"))
            matches = [await self.hall.env.bot.matches.get(each) for each in await self._matches(ids)]
            books = [] if matches else await self._states(sent, ids)
            await self._check_pings(sent, matches, books)
            if sent in answers and pressed.startswith("deck_share:"):
                self._shown.update(MARK.findall(sent.text))  # others may now copy it, with its name
            self._check_deck_names(sent)
            for match in matches:
                await self._check_hands(sent, match)
            for state in books:
                self._check_lists(sent, state)
        return answers

    def _named(self, ids, parameter):
        found = {}
        for action, *arguments in (each.split(":") for each in ids):
            for declared, written in zip(self.handlers.get(action, ()), arguments, strict=False):
                if declared.name == parameter and re.fullmatch("[0-9]{1,9}", written):
                    found[int(written)] = None
        return list(found)

    async def _matches(self, ids):
        load = self.hall.env.bot.store.matches.load
        return [each for each in self._named(ids, "match_id") if each in self._held or await load(each)]

    async def _states(self, sent, ids):
        bot = self.hall.env.bot
        named = self._named(ids, "league_id")
        exporting = sent.record and sent.record.command_name == "staff" and sent.files
        if not (named or exporting):
            return []
        leagues = [each for guild in bot.guilds for each in await bot.store.leagues.of_server(guild.id)]
        return [await bot.leagues.state(each.id) for each in leagues if exporting or each.id in named]

    def _check_limits(self, sent):
        try:
            check_limits(sent.body)
            for _, content in sent.files:
                check_file(content)
        except AssertionError as error:
            self._fail("limit", str(error))

    async def _check_pings(self, sent, matches, books):
        bot, allowed = self.hall.env.bot, sent.body.get("allowed_mentions") or {}
        for mention in self.bystanders:
            if re.search(rf"(?<!\\){mention}", _CODE.sub("", sent.markdown)):
                self._fail("ping", f"{mention} is not made plain in: {sent.markdown}")
        parties = [seat.player.user_id for match in matches for seat in match.record.seats]
        parties += [user_id for state in books for user_id in state.entries]
        for earlier in (state.league.previous_id for state in books if "are invited" in sent.markdown):
            parties += (await bot.leagues.state(earlier)).entries if earlier else []
        for_judges = sent.markdown.startswith("⚖️ A judge is") or "no judge is needed" in sent.markdown
        for user_id in allowed.get("users", ()):
            stranger = parties and int(user_id) not in parties and not for_judges
            if stranger or f"<@{user_id}>" in self.bystanders:
                self._fail("ping", f"{user_id} has no part in: {sent.markdown}")
        for role_id in allowed.get("roles", ()):
            servers = [await bot.store.servers.get(guild.id) for guild in bot.guilds]
            staff = [role for server in servers for role in (server.judge_role, server.organiser_role)]
            if int(role_id) not in staff or f"<@&{role_id}>" not in sent.markdown:
                self._fail("ping", f"role {role_id} is not called by: {sent.markdown}")

    def _check_deck_names(self, sent):
        for number in set(MARK.findall(sent.text)) - self._shown:
            if int(number) < len(self._marks) and self._marks[int(number)] != sent.reader:
                self._fail("leak", f"the name of another's deck, in: {sent.text}")

    async def _check_hands(self, sent, match):
        """A card that a seat has held, or a secret event, must be known to the reader in some fair way."""
        record, held = match.record, self._held[match.record.id]
        # A player who deletes their data loses their seat, and their open panel is still theirs.
        first, decks = self._first_seen.get(record.id) or await self._note_first_sight(record)
        reader = first.seat_of(sent.reader)
        if record.finished and all(seat.shows_hand or seat.player.computer for seat in record.seats):
            return
        events = self._events[record.id]
        if len(events) < record.events:
            events += await self.hall.env.bot.store.histories.events(record.id, len(events))
            for seat in SEATS:
                held.update({(seat, card.name): card for card in match.runner.view(seat).visible.hand})
        secrets = [name for seat, name in held if seat != reader]
        secrets += [
            max(re.split("|".join(PLAYER), event.secret), key=len)
            for event in events
            if event.secret and event.owner != reader
        ]
        if suspects := [secret for secret in secrets if secret in sent.text]:
            own = [card for (seat, _), card in held.items() if seat == reader]
            if reader is not None and any(each.startswith("draft:") for each in sent.ids):
                own += [match.game.pool.cards[card] for card in decks[reader].cards]  # a draft may search it
            known = _known(match, reader, events, own)
            if leaked := [secret for secret in suspects if secret not in known]:
                self._fail("leak", f"{leaked} to seat {reader} of match {record.id}, in: {sent.text}")

    async def _note_first_sight(self, record):
        self._first_seen[record.id] = record, await self.hall.env.bot.store.matches.decks(record.id)
        return self._first_seen[record.id]

    def _check_lists(self, sent, state):
        if state.league.lists_public:
            return
        game = GAMES[state.league.terms.game]
        own = state.entries[sent.reader].deck if sent.reader in state.entries else None

        def names_in(deck):
            return {card.name for card in game.pool.cards.values() if deck and card.id in deck.cards}

        for entry in state.entries.values():
            # A list with none but the reader's own cards cannot be told from theirs by its names.
            names = names_in(entry.deck)
            if len(names) > 5 and names - names_in(own) and all(name in sent.text for name in names):
                self._fail("leak", f"another's league list, in: {sent.text}")


def _known(match, reader, events, own):
    """All that the reader has been told, and the text of each card that it names."""
    public, view = match.runner.view(None), match.runner.view(reader)
    words = [each.secret if each.owner == reader and each.secret else each.public for each in events]
    for section in PAINTERS[match.game.key].board_in_words(public.visible.board):
        words += section.lines
    words += view.visible.board.lasting
    if view.decision:
        words += [f"{choice.label} {choice.detail}" for choice in view.decision.choices]
    words += [card.name for card in (*own, *view.offered)]
    words += [card.name for pile in view.visible.piles for card in pile.cards]
    told = "\n".join(words)
    named = [card for card in match.game.pool.cards.values() if card.name in told]
    return "\n".join((told, *(f"{card.type_line} {card.text}" for card in named)))
