"""The monkey's hands: one interaction at a time, each watched and counted."""

from collections import Counter, defaultdict

from discord import AppCommandOptionType as Option

from cogs.common import routing
from rules.games import GAMES
from tests.cogs.limits import SELECT, TEXT_INPUT, walk
from tests.cogs.monkey import oddities as odd
from tests.cogs.monkey.watch import MARK
from tests.cogs.monkey.wire import MESSAGE_COMMAND, USER_COMMAND, Wire, controls_on

LIKELY = {
    "score": ("1-0", "0-1", "2-1", "2-0"),
    "by": ("10m", "2d"),
    "starts_in": ("2h",),
    "starts_at": ("tomorrow 7pm", "3/4 19:00", "in 30 minutes", "sat 7 Tokyo", "next sunday 9:30"),
    "round_days": ("monday", "daily 19:00", "every other sunday"),
    "first": ("tomorrow 7pm", "in 2 hours", "in 20 minutes"),
    "second": ("", "in 1 day"),
    "third": ("",),
    "zone": ("Berlin", "UTC+2", "new york"),
    "cap": ("", "3"),
    "round_length": ("1h", "2d"),
    "question": ("who goes first", "can I respond to an attack", "mulligan", "ollie vs coqui"),
    "cards": ("Coqui, Pup vs Ollie", "Arc Sabre vs Riposte"),
    "own_play": ("Shylily 9, Battle Cry", "Vesper 2, Arc Sabre"),
    "other_hand": ("Reaper", "Lunge"),
    "text": ("draw", "damage"),
}
"""For options that suggest nothing."""


class Hands:
    def __init__(self, hall, watch, rng, monkeypatch):
        self.hall, self.watch, self.rng, self.wire = hall, watch, rng, Wire(hall.env)
        self.tried, self.reached = Counter(), Counter()
        """By routed action, /command and ?suggestion. One is reached if it is not refused."""
        self.seen = defaultdict(list)
        """By action: each control that has been on screen, and who saw it."""
        self.members, self.roles = defaultdict(list), defaultdict(list)
        """By server: whom an option may name."""
        self.last_refused = False
        explain = routing.explain

        async def noting(interaction, error):
            self.last_refused = True
            await explain(interaction, error)

        monkeypatch.setattr(routing, "explain", noting)

    @property
    def targets(self):
        """All that there is to reach."""
        commands = self.wire.commands.values()
        return {
            "Routed actions": list(self.watch.handlers),
            "Commands": [f"/{command.name}" for command in commands],
            "Suggestions": [
                f"?{command.name} {option['name']}"
                for command in commands
                for option in command.options
                if option.get("autocomplete")
            ],
        }

    def odd_text(self):
        return odd.text(self.rng, self.watch.bystanders)

    def channel(self, user, pictures=0.06):
        """Seldom the last, which has pictures."""
        return user.channels[-1 if self.rng.random() < pictures else 0]

    async def _send(self, user, name, detail, interaction, pressed=""):
        record, payload = interaction
        self.last_refused = False
        await self.wire.deliver(payload)
        answers = await self.watch.check(f"{name} {ascii(detail)[:400]} by {user.id}", record, pressed)
        # A panel gives its refusal as a note above the same decision.
        self.last_refused |= ":" in pressed and any(
            "\n⚠️" in each.markdown and "options:" in each.text for each in answers
        )
        self.tried[name] += 1
        self.reached[name] += not self.last_refused and record.autocomplete_choices != []
        for message in self.wire.answers(record):
            if controls := controls_on(message):
                user.screens.append(message)
                for control in controls:
                    self.seen[control.action].append((user, control))
        if record.modal and self.rng.random() < 0.9:
            await self._fill(user, record)
        return record

    async def press(self, user, control, custom_id=None, values=None):
        part, custom_id = control.part, custom_id or control.part["custom_id"]
        if values is None and part["type"] == SELECT:
            picked = self.rng.sample(
                part["options"], self.rng.randint(part["min_values"], part["max_values"])
            )
            values = [option["value"] for option in picked]
        action = custom_id.partition(":")[0]
        name = action if action in self.watch.handlers else "unknown"
        interaction = self.wire.press(user, control.message, custom_id, values)
        return await self._send(user, name, (custom_id, values), interaction, custom_id)

    async def _fill(self, user, opened):
        rng, values, custom_id = self.rng, {}, opened.modal["custom_id"]
        boxes = [part for part in walk(opened.modal["components"]) if part["type"] == TEXT_INPUT]
        oddness = 0.5 / len(boxes)  # or a long form would never be accepted
        for box in boxes:
            name = box["custom_id"]
            usual = (
                odd.deck_list(rng)
                if box["max_length"] > 2000
                else rng.choice(LIKELY.get(name, (f"Why not {rng.randrange(99)}",)))
            )
            values[name] = (self.odd_text() if rng.random() < oddness else usual)[: box["max_length"]]
            if rng.random() < oddness / 5:
                values[name] = self.odd_text()[:4000]
            elif name == "name" and custom_id.startswith(("deck", "import")):
                values[name] = f"{self.watch.mark(user.id)} {values[name]}"[: box["max_length"]]
        if rng.random() < 0.05:
            values.popitem()
        message = self.wire.backend.messages.get(opened.channel_id, {}).get(opened.source_message_id)
        interaction = self.wire.submit(user, opened.channel_id, message, custom_id, values)
        await self._send(user, custom_id.partition(":")[0], (custom_id, values), interaction, custom_id)

    async def run(self, user, name, /, **values):
        channel = self.channel(user, 0.5 if name.endswith(("template", "export", "art", "replay")) else 0.06)
        interaction = self.wire.command(user, channel, self.wire.commands[name], values)
        return await self._send(user, f"/{name}", values, interaction)

    async def suggest(self, user, command, option, typed, values):
        values = values | {option: typed}
        interaction = self.wire.command(user, self.channel(user), command, values, option)
        record = await self._send(user, f"?{command.name} {option}", values, interaction)
        return [choice["value"] for choice in record.autocomplete_choices or ()]

    async def run_anyhow(self, user, command, oddness):
        """Each option is odd with this chance, and otherwise likely to be accepted."""
        values = {}
        if command.root.get("type") == MESSAGE_COMMAND:
            card = self.rng.choice(list(self.rng.choice(list(GAMES.values())).pool.cards.values()))
            values["message"] = f"[[{card.name}]] [[{self.odd_text()[:99]}]] {self.odd_text()}"[:2000]
        elif command.root.get("type") == USER_COMMAND:
            # Bots too, but no bystander: a challenge rightly pings the one who is challenged.
            users = self.wire.backend.users.values()
            values["member"] = self.rng.choice(
                [u for u in users if f"<@{u.id}>" not in self.watch.bystanders]
            )
        for option in command.options:
            chance = 0.8 if option["name"] in ("league", "picture") else max(0.2, 1.3 / len(command.options))
            if option.get("required") or self.rng.random() < min(chance, 0.8):
                value = await self._value(user, command, option, values, self.rng.random() < oddness)
                values[option["name"]] = value
        await self.run(user, command.name, **values)

    async def _value(self, user, command, option, values, is_odd):
        rng, kind = self.rng, Option(option["type"])
        if option.get("choices"):
            return rng.choice(option["choices"])["value"]
        if kind is Option.string:
            text = await self._text(user, command, option, values, is_odd)
            return text[: option.get("max_length") or 6000].ljust(option.get("min_length") or 0, "x")
        if kind is Option.integer:
            number = rng.choice(odd.NUMBERS)
            return min(max(number, option.get("min_value", number)), option.get("max_value", number))
        if kind is Option.attachment:
            wanted = "picture" if option["name"] == "picture" else command.root["name"]
            return odd.file(rng, wanted, GAMES[values.get("game", "vcard")], self.watch.bystanders)
        handles = {
            Option.boolean: (True, False),
            Option.user: self.members[user.guild_id],
            Option.role: self.roles[user.guild_id],
            Option.channel: user.channels,
        }
        return rng.choice(handles[kind])

    async def _text(self, user, command, option, values, is_odd):
        rng, name = self.rng, option["name"]
        if option.get("autocomplete"):
            typed = self.odd_text()[:100] if is_odd else rng.choice(("", "", "a"))
            if offered := await self.suggest(user, command, name, typed, values):
                chosen = rng.choice(offered)
                return odd.mutated(rng, MARK.sub("", chosen)) if is_odd else chosen
        elif command.root["name"] == "deck":
            return f"{self.watch.mark(user.id)} " * (rng.random() < 0.7) + self.odd_text()
        return self.odd_text() if is_odd else rng.choice(LIKELY.get(name, (f"Thing {rng.randrange(99)}",)))
