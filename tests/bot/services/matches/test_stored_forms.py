"""Records and incidents, in the JSON that release 0.1.0 wrote."""

import json
import zlib

import pytest

from bot.records import MatchRecord
from bot.records.delivery import CallPost, Delivery, Mention, PendingDelete, SeatPings, Topic, Update
from bot.records.incidents import Incident
from bot.services.matches.reproducing import reproduce
from rules.core.engine.state import Result
from rules.core.match import Match
from rules.games import GAMES
from rules.runner.match_runner import MatchRunner

GAME = GAMES["vcard"]
SEAT = {"player": {"user_id": 1, "name": "Ann"}, "clock": {"bank": 60}}
FLAT = {
    "terms": {"game": "vcard", "pace": "live"},
    "sets": [],
    "guild_id": 1,
    "channel_id": 2,
    "parent_id": 3,
    "archive_at": 4.0,
    "board_id": 5,
    "pictures": False,
    "seats": [
        SEAT | {"mention": {"message_id": 6, "reason": "turn"}, "update": None},
        SEAT | {"mention": None, "update": {"topic": "draw_offered", "number": 7, "message_id": 8}},
    ],
    "updates": 7,
    "calls": [
        {
            "number": 0,
            "seat": 0,
            "reason": "?",
            "lapses_at": 9,
            "message_id": 10,
            "pings": 2,
            "outcome_shown": True,
        }
    ],
    "litter": [[2, 11, 1, 12.0]],
    "redraw_at": 13.0,
}


def test_a_flat_record_keeps_every_delivery_field():
    record = MatchRecord.model_validate_json(json.dumps(FLAT))

    assert record.delivery == Delivery(
        channel_id=2,
        parent_id=3,
        archive_at=4,
        board_id=5,
        pictures=False,
        seats=(
            SeatPings(mention=Mention(message_id=6, reason="turn")),
            SeatPings(update=Update(topic=Topic.DRAW_OFFERED, number=7, message_id=8)),
        ),
        updates=7,
        calls={0: CallPost(message_id=10, pings=2, outcome_shown=True)},
        pending_deletes=(PendingDelete(2, 11, 1, 12),),
        redraw_at=13,
    )
    assert MatchRecord.model_validate_json(record.model_dump_json()) == record


@pytest.mark.parametrize(
    ("action", "arguments", "expected"),
    [
        ("save", {}, ()),
        ("view", {"seat": None}, (None,)),
        ("draft", {"seat": 1, "sequence": 2, "path": [[0], [1, 2]]}, (1, 2, ((0,), (1, 2)))),
        ("choose", {"seat": 1, "sequence": 2, "path": [[0]]}, (1, 2, ((0,),))),
        ("pass_for_the_turn", {"seat": 0, "sequence": 3}, (0, 3)),
        ("change_habits", {"seat": 0, "always_ask": True}, (0, True)),
        ("rewind", {"snapshot": '{"é": 1}', "why": "Oops"}, ('{"é": 1}'.encode(), "Oops")),
        ("finish", {"result": [None, "A draw."]}, (Result(None, "A draw."),)),
        ("announce", {"text": "Hello"}, ("Hello",)),
        ("undo_step", {"step": [0, 4], "why": "No", "even_if_sealed": True}, ((0, 4), "No", True)),
        ("let_steps_stand", {"why": "Fine"}, ("Fine",)),
    ],
)
async def test_each_stored_move_is_made_again(monkeypatch, action, arguments, expected):
    def fail(_runner, *given, **named):
        raise ZeroDivisionError(*given, *named.values())

    monkeypatch.setattr(MatchRunner, action, fail)
    incident = Incident(
        reference="abc",
        match_id=1,
        at=0,
        release="0.1.0",
        game=GAME.key,
        sets=GAME.pool.digests,
        action=action,
        arguments=arguments,
        traceback="",
        packed_snapshot=zlib.compress(Match.start(GAME, GAME.starters[:2], "seed").snapshot()),
    )

    with pytest.raises(ZeroDivisionError) as raised:
        await reproduce(incident, [])
    assert raised.value.args == expected
