"""A server's set-up, and whether the bot can work with it."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.records import Server
from bot.records.leagues import League
from cogs.common.permissions import PERMISSIONS, why_not_to_give
from cogs.ui.layout import OVER, YOUR_MOVE, Screen
from cogs.ui.ping import can_notify
from cogs.ui.text import plain
from rules.games import GAMES

_FOR_ANNOUNCEMENTS = {
    "view_channel": "I cannot post league news",
    "send_messages": "I cannot post league news",
    "attach_files": "standings have no picture",
}
_BLOCKED_SHOWN = 80


class Finding(NamedTuple):
    """One step of the self-test."""

    what: str
    fault: str = ""


def _add_findings(screen: Screen, server: Server, findings: Sequence[Finding]) -> None:
    failed = sum(bool(each.fault) for each in findings)
    screen.text(
        f"### This channel: {f'{failed} of {len(findings)} tests failed' if failed else 'every test passed'}",
        *(f"❌ **{what}.** {fault}" if fault else f"✅ {what}" for what, fault in findings),
        f"-# Matches go in <#{server.play_channel}>, so that is the one to test." * bool(server.play_channel),
    )
    screen.divider()


def _announcement_faults(guild: discord.Guild, server: Server) -> list[str]:
    channel = guild.get_channel(server.announcements or 0)
    if channel is None:
        return ["The announcements channel has been deleted."] if server.announcements else []
    allowed = channel.permissions_for(guild.me)
    return [
        f"I lack **{PERMISSIONS[permission][0]}** in {channel.mention}, so {consequence}."
        for permission, consequence in _FOR_ANNOUNCEMENTS.items()
        if not getattr(allowed, permission)
    ]


def _blocked(server: Server) -> str:
    latest = ", ".join(f"<@{user_id}>" for user_id in server.blocked[-_BLOCKED_SHOWN:])
    earlier = len(server.blocked) - _BLOCKED_SHOWN
    return f"{latest} and {earlier} more, whom /staff audit names" if earlier > 0 else latest or "nobody"


def _role_faults(guild: discord.Guild, server: Server, where_matches_are: discord.Permissions) -> list[str]:
    announcements = guild.get_channel(server.announcements or 0)
    places = [where_matches_are, *([announcements.permissions_for(guild.me)] if announcements else [])]
    faults = []
    for name, role_id in (("organiser", server.organiser_role), ("judge", server.judge_role)):
        if (role := guild.get_role(role_id or 0)) is None:
            faults += [f"The {name} role has been deleted."] * bool(role_id)
        elif role.is_default():
            faults.append(
                f"The {name} role is everyone, so calls for a judge do not notify it. Pick another."
            )
        elif not all(can_notify(role, allowed) for allowed in places):
            faults.append(
                f"The {name} role cannot be mentioned, so calls for a judge do not notify it. Let anyone "
                "mention it, under Server Settings → Roles, or give me **Mention Everyone**."
            )
    return faults


def _faults(guild: discord.Guild, server: Server, here: discord.Permissions) -> list[str]:
    faults = []
    channel = guild.get_channel(server.play_channel or 0)
    if server.play_channel and channel is None:
        faults.append("The play channel has been deleted, so matches start wherever /play is used.")
    allowed, where = (
        (channel.permissions_for(guild.me), channel.mention) if channel else (here, "this channel")
    )
    faults += _role_faults(guild, server, allowed)
    return faults + [
        f"I lack **{name}** in {where}, so {consequence}."
        for permission, (name, consequence) in PERMISSIONS.items()
        if not getattr(allowed, permission)
    ]


def _league_faults(guild: discord.Guild, server: Server, leagues: Sequence[League]) -> list[str]:
    roles = {
        role: league for league in leagues for role in (league.entrant_role, league.champion_role) if role
    }
    return [
        f"I cannot give <@&{role}> for {plain(league.name)}: {plain(reason)}."
        for role, league in roles.items()
        if (reason := why_not_to_give(guild, server, role))
    ]


def setup_screen(
    guild: discord.Guild,
    server: Server,
    here: discord.Permissions,
    findings: Sequence[Finding],
    leagues: Sequence[League],
) -> Screen:
    def role(role_id: int | None) -> str:
        return f"<@&{role_id}>" if role_id else "none"

    faults = (
        _faults(guild, server, here)
        + _announcement_faults(guild, server)
        + _league_faults(guild, server, leagues)
    )
    screen = Screen(OVER if faults or any(each.fault for each in findings) else YOUR_MOVE)
    if findings:
        _add_findings(screen, server, findings)
    screen.text(
        "### This server's set-up",
        f"Organiser role: {role(server.organiser_role)}",
        f"Judge role: {role(server.judge_role)}",
        f"Play channel: {f'<#{server.play_channel}>' if server.play_channel else 'any'}",
        f"Announcements: {f'<#{server.announcements}>' if server.announcements else 'none'}",
        f"Default game: {GAMES[server.default_game].name if server.default_game else 'none'}",
        f"Time zone: {plain(server.zone)}",
        *(
            f"{game.name} house rules: {plain(server.house_rules.get(key) or 'none')}"
            for key, game in GAMES.items()
        ),
        f"Blocked: {_blocked(server)}",
        "-# Change these with /staff setup, house\\_rules, block and unblock.",
    )
    screen.divider()
    screen.text(*([f"⚠️ {fault}" for fault in faults] or ["✅ I have every permission that I need."]))
    if not guild.me.guild_permissions.create_events:
        screen.text("-# With **Create Events**, I would also list each league round in the server's events.")
    if server.organiser_role or server.judge_role:
        screen.text(
            "-# Discord hides /staff from members without Manage Server until you allow their role under "
            "Server Settings → Integrations. Judges can add rulings from /card and /rule either way."
        )
    return screen
