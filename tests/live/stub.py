"""Discord's REST API and gateway on loopback, for the real `duelhall run` process, with faults to order."""

import asyncio
import json
import os
import re
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from random import Random

from aiohttp import web

from tests.cogs.limits import GUILD_INSTALL, check_limits, check_notifies, sync_refusal
from tests.live import world
from tests.live.events import ScheduledEvents
from tests.live.world import BOT_ID, GUILD_ID, Channel, Press, RefusedError, World, snowflake

TOKEN = "good-token"
APPLICATION = {
    "id": str(BOT_ID),
    "name": "Duelhall",
    "description": "",
    "icon": None,
    "verify_key": "",
    "owner": world.user_payload(BOT_ID),
    "bot_public": True,
    "bot_require_code_grant": False,
}
ACKNOWLEDGE_WITHIN = 3
GLOBAL_LIMIT = 50

_LAUNCH = """
import sys, discord.gateway, discord.http, yarl
from bot.cli import main
discord.http.Route.BASE = f"http://127.0.0.1:{sys.argv[1]}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{sys.argv[1]}/gateway")
exec(sys.argv[2])
raise SystemExit(main(["run"]))
"""


def _json(body, status=200, **headers):
    # discord.py parses a body only if its type is exactly this, with no charset.
    return web.Response(
        body=json.dumps(body), status=status, headers={"Content-Type": "application/json"} | headers
    )


async def _body(request):
    """The JSON, and how many files came with it. Parsing the files would cost more than all the rest."""
    if request.method == "GET":
        return dict(request.query), 0, 0
    raw = await request.read()
    if not request.content_type.startswith("multipart"):
        return (json.loads(raw) if raw else {}), 0, len(raw)
    start = raw.index(b"\r\n\r\n") + 4
    body = json.loads(raw[start : raw.index(b"\r\n--", start)])
    listed = (body.get("data") or body).get("attachments", ())
    return body, sum(int(each["id"]) < 10 for each in listed), len(raw)


def errors_in(log):
    log.seek(0)
    return [line for line in log.read().decode().splitlines() if "ERROR" in line]


@dataclass
class Faults:
    """The share of calls that fail each way."""

    rate_limited: float = 0
    server_error: float = 0
    lost_request: float = 0
    lost_answer: float = 0
    """The call takes effect, and then its connection drops."""
    stall: float = 0
    """The call is never answered."""
    rng: Random = field(default_factory=lambda: Random(0))
    next_acknowledgement: str | None = None
    """How that one call fails, whatever else the bot is sending."""

    def draw(self, path):
        if self.next_acknowledgement and path.endswith("/callback"):
            fault, self.next_acknowledgement = self.next_acknowledgement, None
            return fault
        lot = self.rng.random()
        for name in ("rate_limited", "server_error", "lost_request", "lost_answer", "stall"):
            if (lot := lot - getattr(self, name)) < 0:
                return name
        return None


class DiscordStub:
    def __init__(self, latency=0.0):
        self.world, self.faults, self.latency = World(), Faults(), latency
        self.commands, self.syncs, self.port = [], 0, 0
        self.install_types = {GUILD_INSTALL}
        self.commands_only = False
        """Whether the app is still installed when the server has no bot user."""
        self.identified, self.connected = asyncio.Queue(), asyncio.Event()
        self.broken_limits = []
        self.tally = Counter()
        """Faults injected, requests refused, and bytes taken in."""
        self.calls_by_second = Counter()
        """Of the calls that count towards the global limit."""
        self.on_shown = lambda message: None
        self._socket, self._outbox, self._sequence = None, None, 0
        self.events = ScheduledEvents()
        routes = self.events.routes() | {
            r"GET users/@me": lambda *_: world.user_payload(BOT_ID),
            r"GET oauth2/applications/@me": self._application,
            r"GET gateway/bot": self._gateway_details,
            r"GET applications/\d+/commands": lambda *_: self.commands,
            r"PUT applications/\d+/commands": self._sync,
            r"GET guilds/\d+/members/(\d+)": self._member,
            r"POST interactions/\d+/([^/]+)/callback": self._callback,
            r"POST webhooks/\d+/([^/]+)": self._follow_up,
            r"PATCH webhooks/\d+/([^/]+)/messages/(.+)": self._edit_answer,
            r"DELETE webhooks/\d+/([^/]+)/messages/(.+)": self._delete_answer,
            r"GET channels/(\d+)/messages": self._history,
            r"GET channels/(\d+)": lambda *call: self.world.channel(int(call[2])).payload(),
            r"GET channels/(\d+)/messages/(\d+)": self._message,
            r"POST channels/(\d+)/messages": self._post,
            r"PATCH channels/(\d+)/messages/(\d+)": self._edit,
            r"DELETE channels/(\d+)/messages/(\d+)": self._delete,
            r"POST channels/(\d+)/threads": self._open_thread,
            r"PUT channels/(\d+)/thread-members/(\d+)": self._add_to_thread,
            r"PATCH channels/(\d+)": self._archive,
            r"POST users/@me/channels": self._open_dm,
        }
        self._routes = [(re.compile(pattern), handler) for pattern, handler in routes.items()]

    async def _rest(self, request):
        path = request.match_info["rest"]
        body, uploads, size = await _body(request)
        self.tally["bytes"] += size
        by_token = path.startswith(("interactions", "webhooks"))
        if not by_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        self.calls_by_second[int(time.monotonic())] += not by_token
        fault = self.faults.draw(path) if by_token or path.startswith(("channels", "guilds")) else None
        self.tally[fault] += 1
        if fault == "rate_limited":
            return _json({"message": "Slow down", "retry_after": 0.2, "global": False}, 429, Via="1.1 stub")
        if fault == "server_error":
            return _json({"message": "Oops", "code": 0}, self.faults.rng.choice((500, 502, 503)))
        if fault == "stall":
            await asyncio.sleep(3600)
        answer = None if fault == "lost_request" else self._answer(f"{request.method} {path}", body, uploads)
        if self.latency:
            await asyncio.sleep(self.latency)
        if fault and request.transport:
            request.transport.abort()
        return answer if answer is not None else web.Response(status=204)

    def _answer(self, call, body, uploads):
        try:
            check_limits(body)
            # The server has no mentionable role.
            check_notifies(call.split()[0], body, lambda _: self.world.permissions.mention_everyone)
        except AssertionError as error:
            self.broken_limits.append(f"{call}: {error}")
        found, handler = next(
            (found, each) for pattern, each in self._routes if (found := pattern.fullmatch(call))
        )
        try:
            result = handler(body, uploads, *found.groups())
        except RefusedError as error:
            self.tally[f"refused {error.code}"] += 1
            refusal = {"message": error.message, "code": error.code, "retry_after": error.retry_after}
            return _json(refusal, error.status, Via="1.1 stub")
        return None if result is None else _json(result)

    def _gateway_details(self, *_):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": limit}

    def _application(self, *_):
        return APPLICATION | {"integration_types_config": {str(kind): {} for kind in self.install_types}}

    def _sync(self, body, _):
        if refusal := sync_refusal(body, self.install_types):
            raise RefusedError(400, 50035, refusal)
        self.syncs += 1
        self.commands = [
            {"id": "1", "application_id": str(BOT_ID), "description": ""} | each for each in body
        ]
        return self.commands

    def _member(self, _body, _uploads, user_id):
        if int(user_id) in self.world.departed:
            raise RefusedError(404, 10007, "Unknown Member")
        return world.member_payload(int(user_id))

    def _callback(self, body, uploads, token):
        press, now = self.world.presses[token], time.monotonic()
        if press.acknowledged_at is not None:
            raise RefusedError(400, 40060, "Interaction has already been acknowledged")
        if now - press.sent_at > ACKNOWLEDGE_WITHIN:
            raise RefusedError(404, 10062, "Unknown interaction")
        press.acknowledged_at = now
        if body["type"] in (4, 5):
            press.message = self.world.whisper(press)
        if body["type"] in (4, 7):
            self._show(press, press.message, body["data"], uploads)
        return {"interaction": {"id": "1", "type": 3}}

    def _press(self, token):
        press = self.world.presses.get(token)
        installed = self.world.has_bot or self.commands_only
        if press is None or press.expired or press.acknowledged_at is None or not installed:
            raise RefusedError(401, 50027, "Invalid Webhook Token")
        return press

    def _show(self, press, message, body, uploads):
        message.take(body, uploads)
        self.on_shown(message)
        if not press.answered.done():
            press.answered_at = time.monotonic()
            press.answered.set_result(message)
        return message.payload()

    def _follow_up(self, body, uploads, token):
        press = self._press(token)
        if body.get("flags", 0) & world.EPHEMERAL or not self.world.has_bot:  # no Use External Apps
            return self._show(press, self.world.whisper(press), body, uploads)
        return self._post(body, uploads, press.channel_id)

    def _private_message(self, press, written):
        message = self.world.private.get(press.message.id if written == "@original" else int(written))
        if message is None:
            raise RefusedError(404, 10008, "Unknown Message")
        return message

    def _edit_answer(self, body, uploads, token, written):
        press = self._press(token)
        return self._show(press, self._private_message(press, written), body, uploads)

    def _delete_answer(self, _body, _uploads, token, written):
        del self.world.private[self._private_message(self._press(token), written).id]

    def _history(self, query, _uploads, channel_id):
        messages = self.world.channel(int(channel_id)).messages.values()
        around, half = int(query["around"]), int(query["limit"]) // 2
        nearby = [each for each in messages if each.id < around][-half:]
        nearby += [each for each in messages if each.id >= around][:half]
        return [each.payload() | {"components": each.components} for each in reversed(nearby)]

    def _message(self, _query, _uploads, channel_id, message_id):
        return self.world.public_message(int(channel_id), int(message_id)).payload()

    def _post(self, body, uploads, channel_id):
        message = self.world.post(int(channel_id), body, uploads)
        self.on_shown(message)
        return message.payload()

    def _edit(self, body, uploads, channel_id, message_id):
        message = self.world.public_message(int(channel_id), int(message_id))
        if message.too_old_to_edit:
            raise RefusedError(429, 30046, "Maximum number of edits to old messages reached", retry_after=4)
        if uploads:
            self.world.require("attach_files")
        message.take(body, uploads)
        self.tally["public edits"] += 1
        self.on_shown(message)
        return message.payload()

    def _delete(self, _body, _uploads, channel_id, message_id):
        message = self.world.public_message(int(channel_id), int(message_id))
        del self.world.channels[message.channel_id].messages[message.id]

    def _open_thread(self, _body, _uploads, channel_id):
        parent = self.world.channel(int(channel_id))
        self.world.require("create_public_threads")
        if self.world.thread_wait:
            self.tally["threads rate limited"] += 1
            raise RefusedError(429, 0, "You are being rate limited.", self.world.thread_wait)
        thread = Channel(snowflake(), parent.id)
        self.world.channels[thread.id] = thread
        self.dispatch("THREAD_CREATE", thread.payload() | {"newly_created": True})
        return thread.payload()

    def _archive(self, body, _uploads, channel_id):
        thread = self.world.channel(int(channel_id))
        if thread.locked:
            raise RefusedError(403, 160005, "Thread is locked")
        thread.archived = body["archived"]
        self.tally["threads archived"] += 1
        return thread.payload()

    def _open_dm(self, body, _uploads):
        user_id = int(body["recipient_id"])
        self.world.direct_messages.setdefault(user_id, [])
        return {"id": str(user_id), "type": 1, "recipients": [world.user_payload(user_id)]}

    def _add_to_thread(self, _body, _uploads, channel_id, user_id):
        self.world.require("send_messages_in_threads")
        self.world.channel(int(channel_id)).members.add(int(user_id))

    def dispatch(self, event, data):
        """Lost, if the bot is not connected."""
        if self._socket is not None:
            self._sequence += 1
            self._outbox.put_nowait(json.dumps({"op": 0, "t": event, "s": self._sequence, "d": data}))

    def interact(self, user_id, channel_id, kind, data, message=None, permissions=world.GRANTED):
        interaction_id, loop = snowflake(), asyncio.get_running_loop()
        press = Press(user_id, channel_id, message, time.monotonic(), loop.create_future())
        self.world.presses[f"t{interaction_id}"] = press
        channel = self.world.channels.get(channel_id) or Channel(channel_id, world.CHANNEL_ID)
        payload = {
            "id": str(interaction_id),
            "token": f"t{interaction_id}",
            "application_id": str(BOT_ID),
            "version": 1,
            "type": kind,
            "data": data,
            "guild_id": str(GUILD_ID),
            "channel": channel.payload(),
            "member": world.member_payload(user_id, permissions),
            "app_permissions": str(self.world.permissions.value),
            "attachment_size_limit": 10 << 20,
        }
        if not self.world.in_an_outage:
            self.dispatch("INTERACTION_CREATE", payload | ({"message": message.payload()} if message else {}))
        return press

    def change_permissions(self, **changes):
        self.world.permissions.update(**changes)
        self.dispatch(
            "GUILD_ROLE_UPDATE", {"guild_id": str(GUILD_ID), "role": self.world.guild_payload()["roles"][0]}
        )

    def delete_channel(self, channel_id):
        self.dispatch("THREAD_DELETE", self.world.channels.pop(channel_id).payload())

    def set_membership(self, *, has_bot):
        self.world.has_bot = has_bot
        self.dispatch(
            *(
                ("GUILD_CREATE", self.world.guild_payload())
                if has_bot
                else ("GUILD_DELETE", {"id": str(GUILD_ID)})
            )
        )

    def set_outage(self, *, on):
        self.world.in_an_outage = on
        if on:
            self.dispatch("GUILD_DELETE", {"id": str(GUILD_ID), "unavailable": True})
        else:
            self.dispatch("GUILD_CREATE", self.world.guild_payload() | {"unavailable": False})

    async def drop_gateway(self):
        if self._socket is not None:
            await self._socket.close(code=4000)

    async def gateway_socket(self, request):
        socket, outbox = web.WebSocketResponse(compress=False), asyncio.Queue()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})

        async def send():
            with suppress(ConnectionError):
                while True:
                    await socket.send_str(await outbox.get())

        sending = asyncio.create_task(send())
        try:
            async for message in socket:
                if message.type is web.WSMsgType.TEXT:
                    self._hear(socket, outbox, message.json())
        finally:
            sending.cancel()
            if self._socket is socket:
                self._socket = None
                self.connected.clear()
        return socket

    def _hear(self, socket, outbox, said):
        if said["op"] == 1:
            outbox.put_nowait('{"op": 11}')
        if said["op"] not in (2, 6):
            return
        self._socket, self._outbox = socket, outbox
        if said["op"] == 6:
            self.dispatch("RESUMED", {})
        else:
            guilds = [{"id": str(GUILD_ID), "unavailable": True}] * self.world.has_bot
            session = {
                "session_id": "s",
                "resume_gateway_url": self._gateway_details()["url"],
                "shard": [0, 1],
            }
            self.dispatch("READY", session | {"user": world.user_payload(BOT_ID), "guilds": guilds})
            if self.world.has_bot and not self.world.in_an_outage:
                self.dispatch("GUILD_CREATE", self.world.guild_payload() | {"unavailable": False})
            self.identified.put_nowait(said["d"])
        self.connected.set()

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=64 << 20)
        app.add_routes(
            [web.get("/gateway", self.gateway_socket), web.route("*", "/api/{rest:.*}", self._rest)]
        )
        runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()

    async def run_bot(self, *, prelude="", log=asyncio.subprocess.PIPE, python=sys.executable, **environment):
        """The real `duelhall run` process, pointed here. `prelude` is Python that it runs first."""
        inherited = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
        return await asyncio.create_subprocess_exec(
            *(python, "-c", _LAUNCH, str(self.port), prelude),
            env=inherited | environment,
            stdout=log,
            stderr=log,
        )
