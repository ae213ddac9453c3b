"""Holds what Discord was shown against what the database has."""

import json
import re
import sqlite3
import zlib
from collections import Counter, defaultdict
from contextlib import closing
from typing import NamedTuple

from bot.records import MatchRecord
from rules.core.engine.events import with_names
from rules.core.match import Match
from rules.games import GAMES

_MOVE = re.compile(r"(?:pick|menu):(\d+):(\d+),")


class Stored(NamedTuple):
    record: MatchRecord
    snapshot: bytes
    moves: list
    events: list


def stored_matches(database):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as sql:
        sql.execute("BEGIN")
        archives = {
            match: json.loads(zlib.decompress(blob)) for match, blob in sql.execute("SELECT * FROM archives")
        }

        def rows(match_id, table, columns):
            if match_id in archives:
                return archives[match_id][table]
            return sql.execute(f"SELECT {columns} FROM {table} WHERE match_id = ?", (match_id,)).fetchall()

        return {
            match_id: Stored(
                MatchRecord.model_validate_json(record),
                zlib.decompress(snapshot),
                rows(match_id, "moves", "seat, sequence, first_event, answers"),
                rows(match_id, "events", "beat, public, secret, owner"),
            )
            for match_id, record, snapshot in sql.execute(
                "SELECT id, record, snapshot FROM matches"
            ).fetchall()
        }


def move_in(custom_id):
    """Its match and the number of its decision."""
    return (int(found[1]), int(found[2])) if (found := _MOVE.match(custom_id)) else None


class Ledger:
    def __init__(self, stub, database):
        self._stub, self._database = stub, database
        self.pressed, self.shown = set(), set()
        """Moves, each as a player, a match and a decision."""
        self._texts = defaultdict(set)
        """By who could see them, with None for everyone."""
        stub.on_shown = lambda message: self._texts[message.owner].add(message.text)

    def note_press(self, user_id, custom_id):
        if move := move_in(custom_id):
            self.pressed.add((user_id, *move))

    def note_answer(self, user_id, custom_id, screen):
        """A move was shown if its panel came back past that decision, with no complaint."""
        move, ids = move_in(custom_id), [each["custom_id"] for each in screen.controls]
        if move and f"log:{move[0]}:0" in ids and move not in map(move_in, ids) and "⚠️" not in screen.text:
            self.shown.add((user_id, *move))

    def wrong_moves(self):
        stored = [
            (match.record.seats[seat].player.user_id, match_id, sequence, answers)
            for match_id, match in stored_matches(self._database).items()
            for seat, sequence, _, answers in match.moves
        ]
        counts = Counter(each[:3] for each in stored)
        # A window that times out is a pass that nobody pressed.
        unasked = [
            each for each in stored if each[:3] not in self.pressed and not each[3].startswith('[[["pass"')
        ]
        return [
            *(
                f"{move} was shown, and is stored {counts[move]} times"
                for move in self.shown
                if counts[move] != 1
            ),
            *(f"{move} is stored, and was never pressed" for move in unasked),
        ]

    def wrong_boards(self):
        boards, world, matches = defaultdict(list), self._stub.world, stored_matches(self._database)
        in_use = {match.record.delivery.channel_id for match in matches.values()}
        for message in world.public:
            # Nothing can be deleted from an archived thread that its match has had to leave.
            left_behind = world.channels[message.channel_id].archived and message.channel_id not in in_use
            if (log := message.buttons.get("Log")) and not left_behind:
                boards[int(log.split(":")[1])].append(message)
        faults = []
        for match_id, match in matches.items():
            if len(boards[match_id]) != 1:
                faults.append(f"match {match_id} has {len(boards[match_id])} boards")
            elif lacking := [
                words for words in self._due_on_board(match) if words not in boards[match_id][0].text
            ]:
                faults.append(f"the board of match {match_id} lacks {lacking}")
        return faults

    def _due_on_board(self, match):
        game, names = GAMES[match.record.terms.game], match.record.names
        view = Match.restore(game, game.pool, match.snapshot).view(None)
        latest = [with_names(public, names)[-20:] for _, public, *_ in match.events if public][-1:]
        clocks = ["<t:"] * bool(view.waiting and not match.record.untimed)
        return [view.visible.status, *latest, *clocks, *(f"⏳ {names[seat]}" for seat, _ in view.waiting)]

    def doubled_notices(self):
        notices = Counter(
            re.sub(r"Deadline: .*|Ends <t:.*", "", each.text)
            for each in self._stub.world.posted
            if each.text.startswith("📣 Cup")
        )
        homes = Counter(
            each.text.partition("\n")[0] for each in self._stub.world.public if each.text.startswith("## Cup")
        )
        return [f"posted {times} times: {text}" for text, times in (notices | homes).items() if times > 1]

    def leaks(self):
        """Two players can each be told the same words about their own cards."""
        owners = defaultdict(set)
        for match in stored_matches(self._database).values():
            for _, _, secret, owner, *_ in match.events:
                if secret:
                    owners[with_names(secret, match.record.names)].add(
                        match.record.seats[owner].player.user_id
                    )
        seen = {viewer: "\n".join(texts) for viewer, texts in self._texts.items()}
        sightings = [(viewer, secret) for secret in owners for viewer, text in seen.items() if secret in text]
        assert sightings, "no secret was told at all"
        return [f"{viewer} saw: {secret}" for viewer, secret in sightings if viewer not in owners[secret]]
