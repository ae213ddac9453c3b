"""Interactions as they come over the gateway, without the checks that an honest client makes first."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from discord import InteractionType
from simcord import interactions
from simcord.backend import serializers

from tests.cogs.limits import LABEL, walk

MESSAGE_COMMAND = 3
USER_COMMAND = 2
IN_A_DM = 1


class Control(NamedTuple):
    """A button or a menu, and the message that has or once had it."""

    message: Any
    part: dict

    @property
    def action(self):
        return self.part["custom_id"].partition(":")[0]


def controls_on(message):
    return [Control(message, part) for part in walk(message.components) if "custom_id" in part]


class Command(NamedTuple):
    root: dict
    name: str
    options: list

    @property
    def works_in_dms(self):
        return IN_A_DM in (self.root.get("contexts") or [IN_A_DM] * self.root.get("dm_permission", True))


@dataclass(eq=False)
class User:
    """Someone in one place: a server, or their DM."""

    actor: Any
    channels: list
    guild_id: int | None
    screens: list = field(default_factory=list)
    """The messages that answered them, oldest first."""

    @property
    def id(self):
        return self.actor.id


class Wire:
    def __init__(self, env):
        self.env, self.backend = env, env.backend
        self.commands = {
            " ".join(path): Command(root, " ".join(path), leaf.get("options") or [])
            for root in self.backend.commands[None].values()
            for path, leaf in interactions.command_leaves(root)
        }

    def public(self, guild_id):
        """The bot's messages on a server, oldest first."""
        messages = (
            message
            for channel_id, held in self.backend.messages.items()
            if self.backend.channels[channel_id].guild_id == guild_id
            for message in held.values()
            if not message.is_ephemeral and message.components
        )
        return sorted(messages, key=lambda message: message.id)

    def answers(self, record):
        held = self.backend.messages.get(record.channel_id, {})
        return [held[each] for each in (record.message_id, *record.followup_ids) if each in held]

    def command(self, user, channel, command, values, typing=None):
        """`typing` names the option whose suggestions are wanted."""
        root, data = command.root, {"type": command.root.get("type", 1)}
        if data["type"] == MESSAGE_COMMAND:
            message = self.backend.create_message(channel.id, user.id, values["message"])
            payload = dict(serializers.message_payload(self.backend, message))
            data |= {"target_id": str(message.id), "resolved": {"messages": {str(message.id): payload}}}
        elif data["type"] == USER_COMMAND:
            target = values["member"]
            whom = dict(serializers.user_payload(self.backend.users[target.id]))
            data |= {"target_id": str(target.id), "resolved": {"users": {str(target.id): whom}}}
        else:
            leaf, nesting = interactions.walk_to_subcommand(root, command.name.split()[1:])
            others = {name: value for name, value in values.items() if name != typing}
            options, resolved = interactions.build_options(
                user.actor, command.name, leaf, others, partial=bool(typing), channel_id=channel.id
            )
            if typing:
                options.append({"name": typing, "type": 3, "value": values[typing], "focused": True})
            data["options"] = interactions.nest_options(root, nesting, options)
            data["resolved"] = {} if typing else resolved
        kind = InteractionType.autocomplete if typing else InteractionType.application_command
        return self._interaction(user, channel.id, kind, data | {"id": root["id"], "name": root["name"]})

    def press(self, user, message, custom_id, values=None):
        data = {"component_type": 2} if values is None else {"component_type": 3, "values": values}
        data["custom_id"] = custom_id
        return self._interaction(user, message.channel_id, InteractionType.component, data, message)

    def submit(self, user, channel_id, message, custom_id, values):
        boxes = [{"type": 4, "custom_id": name, "value": value} for name, value in values.items()]
        data = {"custom_id": custom_id, "components": [{"type": LABEL, "component": box} for box in boxes]}
        return self._interaction(user, channel_id, InteractionType.modal_submit, data, message)

    def _interaction(self, user, channel_id, kind, data, message=None):
        record, payload = interactions.base_payload(
            self.backend,
            type=kind.value,
            channel_id=channel_id,
            guild_id=user.guild_id,
            user_id=user.id,
            data=data,
        )
        if message:
            record.source_message_id = message.id
            payload["message"] = dict(serializers.message_payload(self.backend, message))
        return record, payload

    async def deliver(self, payload):
        self.backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle()
