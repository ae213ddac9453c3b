"""Just enough of Discord's REST API and gateway, on loopback, for the real client to log in."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager

from aiohttp import web

TOKEN = "good-token"
USER = {"id": "42", "username": "Duelhall", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {
    "id": "42",
    "name": "Duelhall",
    "description": "",
    "icon": None,
    "verify_key": "",
    "owner": USER,
    "bot_public": True,
    "bot_require_code_grant": False,
}

_LAUNCH = """
import sys, discord.gateway, discord.http, yarl
from bot.cli import main
discord.http.Route.BASE = f"http://127.0.0.1:{sys.argv[1]}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{sys.argv[1]}/gateway")
raise SystemExit(main(["run"]))
"""


def _json(body, status=200):
    # discord.py parses a body only if its type is exactly this, with no charset.
    return web.Response(body=json.dumps(body), status=status, headers={"Content-Type": "application/json"})


class DiscordStub:
    def __init__(self):
        self.commands = []
        self.syncs = 0
        self.identified = asyncio.Queue()
        self.port = 0

    async def _rest(self, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if request.method == "PUT":
            self.syncs += 1
            self.commands = [
                {"id": "1", "application_id": "42", "description": ""} | each for each in await request.json()
            ]
        if request.path.endswith("/commands"):
            return _json(self.commands)
        return _json(USER if request.path.endswith("/users/@me") else APPLICATION)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            if message.json()["op"] == 2:
                ready = {
                    "user": USER,
                    "guilds": [],
                    "session_id": "s",
                    "resume_gateway_url": str(request.url),
                }
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
                self.identified.put_nowait(message.json()["d"])
        return socket

    @asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.add_routes([web.get("/gateway", self._gateway), web.route("*", "/api/{rest:.*}", self._rest)])
        runner = web.AppRunner(app)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()

    async def run_bot(self, **environment):
        """The real `duelhall run` process, pointed here."""
        inherited = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _LAUNCH, str(self.port)),
            env=inherited | environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
