"""What simcord does not know about how an app is installed."""

import discord
from simcord.backend.errors import BackendError
from simcord.http import router

from tests.cogs.limits import GUILD_INSTALL, sync_refusal

EPHEMERAL = 64


def wrap_route(monkeypatch, method, template, wrapper):
    """`wrapper(request, handler)` answers in place of simcord's handler."""
    routes = list(router._ROUTES[method])
    at = [parts for parts, _ in routes].index(template.split("/"))
    parts, handler = routes[at]
    routes[at] = parts, lambda request: wrapper(request, handler)
    monkeypatch.setitem(router._ROUTES, method, routes)


class Installs:
    def __init__(self, env, monkeypatch):
        self.types = {GUILD_INSTALL}
        """As for a new application."""
        self._backend, self._without_bot = env.backend, set()
        wrap_route(monkeypatch, "GET", "oauth2/applications/@me", self._application)
        wrap_route(monkeypatch, "PUT", "applications/{application_id}/commands", self._sync)
        wrap_route(monkeypatch, "POST", "webhooks/{webhook_id}/{token}", self._follow_up)

    def without_bot_user(self, guild):
        """Its members still have the commands."""
        self._without_bot.add(guild.id)
        self._backend.emit("GUILD_DELETE", {"id": str(guild.id)})

    def _application(self, request, handler):
        return handler(request) | {"integration_types_config": {str(kind): {} for kind in self.types}}

    def _sync(self, request, handler):
        if refusal := sync_refusal(request.json, self.types):
            raise BackendError(400, 50035, refusal)
        return handler(request)

    def _follow_up(self, request, handler):
        press = self._backend.interaction_by_token(request.args["token"])
        if press.guild_id in self._without_bot:
            allowed = self._backend.compute_permissions(press.guild_id, press.user_id, press.channel_id)
            if not discord.Permissions(allowed).use_external_apps:
                request.json["flags"] = request.json.get("flags", 0) | EPHEMERAL
        return handler(request)
