"""What the stub's Discord holds: one server, with its channels, members, messages and interactions."""

import asyncio
import time
from dataclasses import dataclass, field
from itertools import count

import discord

from tests.cogs.limits import CONTAINER, walk

BOT_ID, GUILD_ID, CHANNEL_ID = 42, 1000, 1001
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
GRANTED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    create_events=True,
)
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_serials = count()


class RefusedError(Exception):
    """An error response, with Discord's own code."""

    def __init__(self, status, code, message, retry_after=None):
        self.status, self.code, self.message, self.retry_after = status, code, message, retry_after


def snowflake():
    return (int(time.time() * 1000) - discord.utils.DISCORD_EPOCH) << 22 | next(_serials) % (1 << 22)


def user_payload(user_id):
    name = "Duelhall" if user_id == BOT_ID else f"Player{user_id}"
    return {
        "id": str(user_id),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member_payload(user_id, permissions=GRANTED):
    fixed = {"roles": [], "joined_at": _LONG_AGO, "flags": 0, "deaf": False, "mute": False}
    return fixed | {"user": user_payload(user_id), "permissions": str(permissions.value)}


@dataclass(slots=True)
class Message:
    id: int
    channel_id: int
    owner: int | None = None
    """Who alone can see it."""
    components: list = field(default_factory=list)
    content: str = ""
    attachments: list = field(default_factory=list)
    too_old_to_edit: bool = False

    @property
    def text(self):
        texts = (part["content"] for part in walk(self.components) if "content" in part)
        return "\n".join([self.content, *texts]).replace("**", "").replace("\\", "").strip()

    @property
    def controls(self):
        return [part for part in walk(self.components) if "custom_id" in part and not part.get("disabled")]

    @property
    def buttons(self):
        return {part["label"]: part["custom_id"] for part in self.controls if "label" in part}

    def take(self, body, uploads):
        """An edit keeps the attachments that it lists by id, and drops the rest."""
        self.components = body.get("components", self.components) or []
        self.content = body.get("content", self.content) or ""
        if self.content and any(part["type"] == CONTAINER for part in self.components):
            raise RefusedError(400, 50035, "Invalid Form Body: Components V2 with content")
        if "attachments" in body:
            old, listed = {each["id"]: each for each in self.attachments}, body["attachments"]
            if any(int(each["id"]) >= uploads and str(each["id"]) not in old for each in listed):
                raise RefusedError(400, 50035, "Invalid Form Body: no such attachment")
            self.attachments = [old.get(str(each["id"])) or _attachment(each["filename"]) for each in listed]
        wanted = {url.removeprefix("attachment://") for url in _urls(self.components)}
        if not wanted <= {each["filename"] for each in self.attachments}:
            raise RefusedError(400, 50035, "Invalid Form Body: a component names a file that is not attached")

    def payload(self):
        """With no components, which the bot never reads and which would cost the stub most of its time."""
        return {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "author": user_payload(BOT_ID),
            "content": self.content,
            "type": 0,
            "flags": (0 if self.content else COMPONENTS_V2) | (EPHEMERAL if self.owner else 0),
            "attachments": self.attachments,
        }


def _attachment(filename):
    url = f"http://127.0.0.1/{filename}"
    return {"id": str(snowflake()), "filename": filename, "size": 1, "url": url, "proxy_url": url}


def _urls(components):
    for part in walk(components):
        for holder in (part, *part.get("items", ())):
            if media := holder.get("media") or holder.get("file"):
                yield media["url"]


@dataclass(slots=True)
class Press:
    """An interaction, and what has come of it."""

    user_id: int
    channel_id: int
    message: Message | None
    """The one pressed, and once it is acknowledged the one that answers it."""
    sent_at: float
    answered: asyncio.Future
    acknowledged_at: float | None = None
    answered_at: float | None = None
    expired: bool = False


@dataclass(slots=True)
class Channel:
    id: int
    parent_id: int | None = None
    archived: bool = False
    locked: bool = False
    members: set = field(default_factory=set)
    messages: dict = field(default_factory=dict)
    """The public ones, oldest first."""

    def payload(self):
        common = {"id": str(self.id), "guild_id": str(GUILD_ID), "name": "duels"}
        if self.parent_id is None:
            return common | {"type": 0, "position": 0, "permission_overwrites": []}
        metadata = {"archived": self.archived, "auto_archive_duration": 1440, "archive_timestamp": _LONG_AGO}
        metadata["locked"] = self.locked
        counts = {"message_count": 0, "member_count": 0, "thread_metadata": metadata}
        return common | counts | {"type": 11, "parent_id": str(self.parent_id), "owner_id": str(BOT_ID)}


class World:
    def __init__(self):
        self.channels = {CHANNEL_ID: Channel(CHANNEL_ID)}
        self.permissions = discord.Permissions(GRANTED.value)
        self.has_bot = True
        self.in_an_outage = False
        self.thread_wait = 0
        """Seconds until the quota for new threads is back, if it is used up."""
        self.departed = set()
        self.direct_messages = {}
        """By the DM channel's id, which here is its user's."""
        self.closed_dms = set()
        self.presses = {}
        """By token."""
        self.private = {}
        """By message id."""
        self.latest_private = {}
        """By user."""
        self.posted = []
        """Every public message ever, deleted or not."""
        self.nonces = {}

    def guild_payload(self):
        everyone = {"id": str(GUILD_ID), "name": "@everyone", "permissions": str(self.permissions.value)}
        channels = [each.payload() for each in self.channels.values() if not each.archived]
        return {
            "id": str(GUILD_ID),
            "name": "Stub",
            "owner_id": "1",
            "roles": [everyone | {"colors": {"primary_color": 0}}],
            "members": [member_payload(BOT_ID)],
            "channels": [each for each in channels if each["type"] == 0],
            "threads": [each for each in channels if each["type"] != 0],
        }

    def channel(self, channel_id):
        if self.in_an_outage:
            raise RefusedError(503, 0, "Service Unavailable")
        if not (self.has_bot and self.permissions.view_channel):
            raise RefusedError(403, 50001, "Missing Access")
        if channel_id not in self.channels:
            raise RefusedError(404, 10003, "Unknown Channel")
        return self.channels[channel_id]

    def require(self, permission):
        if not getattr(self.permissions, permission):
            raise RefusedError(403, 50013, "Missing Permissions")

    def post(self, channel_id, body, uploads):
        if channel_id in self.direct_messages:
            return self._post_directly(channel_id, body)
        channel = self.channel(channel_id)
        if channel.locked:
            raise RefusedError(403, 160005, "Thread is locked")
        self.require("send_messages_in_threads" if channel.parent_id else "send_messages")
        if uploads:
            self.require("attach_files")
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        if nonce in self.nonces:
            return self.nonces[nonce]
        message = Message(snowflake(), channel_id)
        message.take(body, uploads)
        channel.archived, channel.messages[message.id] = False, message
        self.posted.append(message)
        if nonce:
            self.nonces[nonce] = message
        return message

    def _post_directly(self, user_id, body):
        if user_id in self.closed_dms:
            raise RefusedError(403, 50007, "Cannot send messages to this user")
        message = Message(snowflake(), user_id)
        message.take(body, 0)
        self.direct_messages[user_id].append(message)
        return message

    def public_message(self, channel_id, message_id):
        channel = self.channel(channel_id)
        if channel.archived:
            raise RefusedError(400, 50083, "Thread is archived")
        if message_id not in channel.messages:
            raise RefusedError(404, 10008, "Unknown Message")
        return channel.messages[message_id]

    def whisper(self, press):
        message = Message(snowflake(), press.channel_id, press.user_id)
        self.private[message.id] = self.latest_private[press.user_id] = message
        return message

    @property
    def public(self):
        return [message for channel in self.channels.values() for message in channel.messages.values()]
