"""Commands that the bot names can be tapped."""

import re

MENTION = re.compile(r"</([a-z_ ]+):(\d+)>")


def mentioned(hall, screen):
    """Each mention must have the id that Discord gave to its root, and name a command that can be run."""
    ids = {each["name"]: str(each["id"]) for each in hall.env.backend.commands[None].values()}
    runnable = {
        each.qualified_name for each in hall.env.bot.tree.walk_commands() if hasattr(each, "callback")
    }
    found = MENTION.findall(screen.raw_text)
    assert all(name in runnable and ids[name.split()[0]] == number for name, number in found)
    return [name for name, _ in found]


async def test_every_command_in_help_is_a_mention_also_after_a_restart_with_no_sync(hall):
    for _ in range(2):
        screen = await hall.alice.slash("help")
        assert {"card", "cards", "deck import", "staff league create"} <= set(mentioned(hall, screen))
        assert "/" not in MENTION.sub("", screen.raw_text)
        await hall.restart()


async def test_a_refusal_mentions_its_commands_as_a_screen_and_as_a_follow_up(hall):
    assert mentioned(hall, await hall.alice.slash("deck delete", name="Wildfire")) == ["deck edit"]
    await hall.alice.slash("help")
    assert mentioned(hall, await hall.alice.press_id("nonsense")) == ["matches", "play"]


async def test_what_a_person_typed_never_becomes_a_mention(hall):
    alice, name = hall.alice, "try /privacy now"
    assert mentioned(hall, await alice.slash("deck show", name=name)) == ["deck list"]
    for screen in (
        await alice.slash("deck new", game="vcard", name=name),
        await alice.slash("deck export", name=name),
    ):
        assert name in screen.text
        assert mentioned(hall, screen) == []
