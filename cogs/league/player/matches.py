"""The presses that play a league match, report it, or call a judge."""

from bot.errors import UserError
from bot.records import Entrant
from bot.services.leagues import reports
from bot.services.leagues.engine_matches import ChoiceNeededError
from bot.services.matches import judging
from bot.services.matches.registry import MatchLocation
from cogs.common.interactions import Interaction, filled, selected, show
from cogs.common.routing import route
from cogs.league.player.base import LeagueButtons
from cogs.league.resolve import league_by_id
from cogs.league.screens import mine
from cogs.play.locations import location, may_attach_in
from cogs.ui.forms import Field, form
from cogs.ui.layout import address


class MatchButtons(LeagueButtons):
    @route("lg_play")
    async def play(self, interaction: Interaction, league_id: int, number: int, starter: str) -> None:
        league, user_id = (await league_by_id(interaction, league_id)).league, interaction.user.id
        await self.require_unblocked(interaction)
        server = await self.bot.servers.get(league.guild_id)
        channel_id = location(interaction, server.play_channel, league.channel_id)
        place = MatchLocation(league.guild_id, channel_id, may_attach_in(interaction, channel_id))
        try:
            match, is_new = await self.bot.league_games.play(
                league_id, user_id, number, {"me": True, "them": False}.get(starter), place
            )
        except ChoiceNeededError as choice:
            await self.show_mine(interaction, await self.bot.leagues.state(league_id), str(choice))
            return
        if is_new:
            await self.open_match(interaction, match)
        else:
            await self.panels.show(interaction, match, match.seat(user_id))
        await self.bot.scheduler.advance_match(match)
        await self.bot.scheduler.advance_league(league_id)

    @route("lg_paper", opens_form=True)
    async def ask_for_score(self, interaction: Interaction, league_id: int, number: int) -> None:
        state = await league_by_id(interaction, league_id)
        examples = reports.score_examples(state.league, state.own_pairing(interaction.user.id, number))
        field = Field("score", "Games that you won, lost and drew", 20, example=examples)
        await interaction.response.send_modal(
            form("Report a result", address("lg_report", league_id, number), field)
        )

    @route("lg_report")
    async def report(self, interaction: Interaction, league_id: int, number: int) -> None:
        await self.require_unblocked(interaction)
        score = filled(interaction).get("score", "")
        await self.change(interaction, league_id, reports.report, number, score)

    @route("lg_confirm")
    async def confirm(self, interaction: Interaction, league_id: int, number: int, score: str) -> None:
        await self.change(interaction, league_id, reports.confirm, number, score, note="✅ Confirmed.")

    @route("lg_dispute")
    async def dispute(self, interaction: Interaction, league_id: int, number: int) -> None:
        await self.change(interaction, league_id, reports.dispute, number, note="⚖️ I have called a judge.")

    @route("lg_rivals")
    async def offer_rivals(self, interaction: Interaction, league_id: int, page: int) -> None:
        state = await league_by_id(interaction, league_id)
        await show(interaction, mine.rivals_screen(state, interaction.user.id, page))

    @route("lg_challenge")
    async def pick_rival(self, interaction: Interaction, league_id: int) -> None:
        entries = (await league_by_id(interaction, league_id)).entries
        rivals = {str(user_id): entry.player for user_id, entry in entries.items()}
        if (rival := rivals.get("".join(selected(interaction)))) is None:
            raise UserError("That is not one of the options.")
        await self.challenge_rival(interaction, league_id, rival)

    async def challenge_rival(self, interaction: Interaction, league_id: int, rival: Entrant) -> None:
        await self.require_unblocked(interaction, rival)
        await self.change(interaction, league_id, reports.challenge, rival.user_id)

    @route("lg_decline")
    async def decline(self, interaction: Interaction, league_id: int, number: int) -> None:
        await self.change(interaction, league_id, reports.decline, number, note="The challenge is off.")

    @route("lg_call", opens_form=True)
    async def ask_for_reason(self, interaction: Interaction, league_id: int) -> None:
        (await league_by_id(interaction, league_id)).entry(interaction.user.id)
        field = Field("reason", "What is the problem? Everyone will see this", judging.LONGEST_REASON)
        await interaction.response.send_modal(form("Call a judge", address("lg_called", league_id), field))

    @route("lg_called")
    async def called(self, interaction: Interaction, league_id: int) -> None:
        await self.call_a_judge(interaction, league_id, filled(interaction).get("reason", ""))

    async def call_a_judge(self, interaction: Interaction, league_id: int, reason: str) -> None:
        reason = " ".join(reason.split())[: judging.LONGEST_REASON]
        if not reason:
            raise UserError("Describe the problem for the judge.")
        await self.change(
            interaction, league_id, reports.call_a_judge, reason, note="⚖️ I have called a judge."
        )
