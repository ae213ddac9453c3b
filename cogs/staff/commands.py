"""/staff: setting a server up, its judges' rulings, blocks and the audit log."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.errors import UserError
from bot.records import Server
from bot.records.zones import parse_zone, places, zones_named
from bot.services.lookup.rulings import LONGEST_WORD
from bot.services.servers import Setting
from cogs.common.access import Rank, rank_in, rank_of, require, require_impartial
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, show
from cogs.common.moderation import WHY, Why, actor, open_audit, suggest_logged_leagues
from cogs.common.options import GAME_CHOICES, games_meant, staff_root, suggest_cards, suggest_house_rules
from cogs.common.routing import OPENS_FORM
from cogs.common.suggesting import Offer, has_every_word, suggesting, suggestions
from cogs.lookup.commands import lookup_for, one_card
from cogs.lookup.rulings import ask_for_entry, ask_for_ruling, show_rulings
from cogs.play.screens import show_closed
from cogs.staff.screens import Finding, setup_screen
from cogs.staff.self_test import SelfTest
from cogs.ui.layout import notice
from rules.games import GAMES
from rules.lookup import rulebook


async def _suggest_rules(interaction: Interaction, typed: str) -> list[Offer]:
    return suggestions(
        Offer(f"{entry.title} · {game.name}", f"{game.key}/{entry.id}")
        for game in games_meant(interaction)
        for entry in rulebook.entries(game).values()
        if typed.casefold() in entry.title.casefold()
    )


async def _suggest_zones(_: Interaction, typed: str) -> list[Offer]:
    zones = dict.fromkeys((*zones_named(typed), *(each for each in places() if has_every_word(each, typed))))
    return suggestions(Offer(zone, zone) for zone in zones)


class Staff(Cog):
    staff = staff_root("staff", "Run this server")

    @staff.command(description="Set the staff roles, the channels, the default game and the time zone")
    @app_commands.describe(
        organiser_role="May change these settings, except the roles, and do all that judges do",
        judge_role="May add, edit and remove this server's rulings",
        play_channel="Challenges and matches go here, wherever /play is used",
        announcements="League news goes here",
        default_game="The game to use when a command names none",
        time_zone="Dates that staff type are read in it. UTC by default",
        clear="A setting to clear",
        why=WHY,
    )
    @app_commands.choices(default_game=GAME_CHOICES)
    @suggesting(time_zone=_suggest_zones)
    async def setup(
        self,
        interaction: Interaction,
        organiser_role: discord.Role | None = None,
        judge_role: discord.Role | None = None,
        play_channel: discord.TextChannel | None = None,
        announcements: discord.TextChannel | None = None,
        default_game: str | None = None,
        time_zone: app_commands.Range[str, 1, 100] = "",
        clear: Setting | None = None,
        why: Why = "",
    ) -> None:
        named = {
            "organiser_role": organiser_role,
            "judge_role": judge_role,
            "play_channel": play_channel,
            "announcements": announcements,
        }
        changes: dict[str, tuple[int | str | None, str]] = {clear: (None, "none")} if clear else {}
        changes |= {setting: (value.id, value.name) for setting, value in named.items() if value}
        changes |= {"default_game": (default_game, GAMES[default_game].name)} if default_game else {}
        changes |= {"time_zone": (zone := parse_zone(time_zone), zone)} if time_zone else {}
        changes_roles = any(setting.endswith("_role") for setting in changes)
        guild_id, before = await require(interaction, Rank.MANAGER if changes_roles else Rank.ORGANISER)
        server = await self.bot.servers.set_up(actor(interaction), changes, why)
        await self._show_setup(interaction, server)
        if server.announcements != before.announcements:
            for league in await self.bot.leagues.running(guild_id):
                await self.bot.scheduler.advance_league(league.id)

    @staff.command(description="Set the house rules that matches and answers follow here")
    @app_commands.describe(
        game="Which game", rules="House rules, separated by commas. Leave it out for none", why=WHY
    )
    @app_commands.choices(game=GAME_CHOICES)
    @suggesting(rules=suggest_house_rules)
    async def house_rules(self, interaction: Interaction, game: str, rules: str = "", why: Why = "") -> None:
        await require(interaction, Rank.ORGANISER)
        server = await self.bot.servers.set_house_rules(actor(interaction), game, rules, why)
        await self._show_setup(interaction, server)

    async def _show_setup(
        self, interaction: Interaction, server: Server, findings: Sequence[Finding] = ()
    ) -> None:
        assert interaction.guild is not None
        leagues = await self.bot.leagues.running(interaction.guild.id)
        await show(
            interaction,
            setup_screen(interaction.guild, server, interaction.app_permissions, findings, leagues),
        )

    @staff.command(description="Show the set-up, and test that I can run matches in this channel")
    async def check(self, interaction: Interaction) -> None:
        _, server = await require(interaction, Rank.JUDGE)
        await self._show_setup(interaction, server, await SelfTest(interaction).run())

    @staff.command(
        description="Add this server's own ruling on a card or a rule, or an entry for a new word",
        extras=OPENS_FORM,
    )
    @app_commands.describe(
        card="The card that it is about",
        rule="Or the rule that it is about",
        word="Or a word that the rules lack, such as Invoke",
        game="Which game",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @suggesting(card=suggest_cards, rule=_suggest_rules)
    async def ruling(
        self,
        interaction: Interaction,
        card: str = "",
        rule: str = "",
        word: app_commands.Range[str, 1, LONGEST_WORD] = "",
        game: str | None = None,
    ) -> None:
        await require(interaction, Rank.JUDGE)
        lookup = await lookup_for(interaction)
        if sum(map(bool, (card, rule, word))) != 1:
            raise UserError("Name either a card or a rule, or a word to add an entry for.")
        if word:
            await ask_for_entry(interaction, game, word)
            return
        if card:
            cards, found = one_card(lookup, card, game)
            await ask_for_ruling(interaction, "card", cards.game.key, found.id)
            return
        for each in lookup.games(game):
            for entry in rulebook.entries(each).values():
                if rule.casefold() in (f"{each.key}/{entry.id}", entry.id, entry.title.casefold()):
                    await ask_for_ruling(interaction, "rule", each.key, entry.id)
                    return
        raise UserError(
            f"No rule is called “{rule[:50]}”. Pick it from the suggestions, or give it as `word` to"
            f" add an entry."
        )

    @staff.command(description="List this server's rulings, to edit or remove them")
    async def rulings(self, interaction: Interaction) -> None:
        await show_rulings(interaction, 0)

    @staff.command(description="Stop a member from playing here")
    @app_commands.describe(member="Who", why=WHY)
    async def block(self, interaction: Interaction, member: discord.User, why: Why) -> None:
        guild_id, server = await require(interaction, Rank.ORGANISER)
        if member.bot:
            raise UserError("Only people can be blocked.")
        await self._require_may_block(interaction, server, member)

        await self.bot.servers.block(actor(interaction), member.id, member.display_name, why)
        for challenge in await self.bot.challenges.close_all_of(guild_id, member.id):
            await show_closed(self.poster, challenge, "was closed")
        done = f"{member.mention} is blocked from play, and their open challenges are closed."
        await show(interaction, notice(f"{done} Matches under way carry on."))

    async def _require_may_block(
        self, interaction: Interaction, server: Server, member: discord.User | discord.Member
    ) -> None:
        """Checks rank and conflicts: a block suspends a member's rank, and drops them from their leagues."""
        rank = (
            rank_in(server, member, member.guild_permissions)
            if isinstance(member, discord.Member)
            else Rank.MEMBER
        )
        if rank > rank_of(interaction, server) or member.id == interaction.user.id:
            raise UserError("You cannot block yourself, or staff of a higher rank.")
        leagues, guild_id = self.bot.leagues, interaction.guild_id or 0
        for scope in await leagues.affected_by_block(guild_id, member.id, is_staff=bool(rank)):
            await require_impartial(interaction, scope)

    @staff.command(description="Let a blocked member play again")
    @app_commands.describe(member="Who", why=WHY)
    async def unblock(self, interaction: Interaction, member: discord.User, why: Why) -> None:
        await require(interaction, Rank.ORGANISER)

        await self.bot.servers.unblock(actor(interaction), member.id, member.display_name, why)
        await show(interaction, notice(f"{member.mention} can play again."))

    @staff.command(description="What staff have done, and why")
    @app_commands.describe(member="Only by or about this member", league="Only this league")
    @suggesting(league=suggest_logged_leagues)
    async def audit(
        self, interaction: Interaction, member: discord.User | None = None, league: str = ""
    ) -> None:
        await open_audit(interaction, member.id if member else 0, league)
