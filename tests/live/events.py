"""The stub's scheduled events."""

import time
from datetime import datetime
from itertools import count

from tests.live.world import BOT_ID, GUILD_ID, RefusedError


class ScheduledEvents:
    def __init__(self):
        self.listed, self.doubled = {}, []
        self._ids = count(1)

    def routes(self):
        path = r"guilds/\d+/scheduled-events"
        return {
            f"GET {path}": lambda *_: list(self.listed.values()),
            f"POST {path}": self._create,
            rf"PATCH {path}/(\d+)": self._edit,
            rf"DELETE {path}/(\d+)": self._delete,
        }

    def _create(self, body, _):
        if datetime.fromisoformat(body["scheduled_start_time"]).timestamp() <= time.time():
            raise RefusedError(400, 50035, "Cannot schedule event in the past")
        self.doubled += [
            f"two events {body['name']}" for each in self.listed.values() if each["name"] == body["name"]
        ]
        event_id = str(next(self._ids))
        fixed = {"id": event_id, "guild_id": str(GUILD_ID), "creator_id": str(BOT_ID), "status": 1}
        self.listed[event_id] = body | fixed | {"entity_id": None, "channel_id": None}
        return self.listed[event_id]

    def _event(self, event_id):
        if event_id not in self.listed:
            raise RefusedError(404, 10070, "Unknown Guild Scheduled Event")
        return self.listed[event_id]

    def _edit(self, body, _, event_id):
        self._event(event_id).update(body)
        return self.listed[event_id]

    def _delete(self, _body, _, event_id):
        del self.listed[self._event(event_id)["id"]]
