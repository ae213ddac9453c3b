"""The presses that object to a step, call a judge and rule on a call."""

from collections.abc import Awaitable

from bot.errors import UserError
from bot.records.matches import Call
from bot.services.matches import judging
from bot.services.matches.live_match import LiveMatch
from cogs.common.access import match_to_rule_on
from cogs.common.interactions import Interaction, filled, show
from cogs.common.moderation import log_action
from cogs.common.routing import route
from cogs.match.base import MatchCog
from cogs.match.screens.by_hand import objections_screen
from cogs.match.screens.calls import DRAW, call_form, confirm_result_screen, undo_screen
from cogs.match.screens.panel import Extras
from cogs.ui.layout import notice
from cogs.ui.text import told


class Judging(MatchCog):
    @route("objections")
    async def pick_objection(self, interaction: Interaction, match_id: int) -> None:
        match, seat = await self.seated(interaction, match_id)
        if screen := objections_screen(match.record, (await match.summary(seat)).view):
            await self.panels.show_aside(interaction, match, seat, screen)
        else:
            await self.panels.show(
                interaction, match, seat, extras=Extras("There is nothing to object to now.")
            )

    @route("object")
    async def object_to(self, interaction: Interaction, match_id: int, doer: int, sequence: int) -> None:
        await self.act(interaction, match_id, judging.object_to, (doer, sequence))

    @route("call", opens_form=True)
    async def ask_for_reason(self, interaction: Interaction, match_id: int) -> None:
        match, seat = await self.seated(interaction, match_id)
        judging.require_may_call(match.record, seat)
        await interaction.response.send_modal(call_form(match.record, seat))

    @route("called")
    async def call(self, interaction: Interaction, match_id: int, number: int) -> None:
        reason = filled(interaction).get("reason", "").strip()
        await self.act(interaction, match_id, judging.call_a_judge, number, reason)

    @route("call_withdraw")
    async def withdraw(self, interaction: Interaction, match_id: int, number: int) -> None:
        await self.act(interaction, match_id, judging.withdraw, number)

    @route("call_agree")
    async def agree(self, interaction: Interaction, match_id: int, number: int) -> None:
        await self.act(interaction, match_id, judging.agree_to_undo, number)

    async def _as_judge(self, interaction: Interaction, match_id: int, number: int) -> tuple[LiveMatch, Call]:
        match = await match_to_rule_on(interaction, match_id)
        return match, judging.open_call(match.record, number)

    async def _rule(
        self,
        interaction: Interaction,
        match: LiveMatch,
        number: int,
        ruling: Awaitable[None],
        action: str,
        seat: int | None = None,
    ) -> None:
        """The log names the player in `seat`, or else the one who called."""
        await ruling
        call = match.record.calls[number]
        await log_action(
            interaction,
            f"Ruled on a call in match {match.record.id}: {action}",
            call.reason and f"The call: {call.reason}",
            subject_id=match.record.seats[call.seat if seat is None else seat].player.user_id,
        )
        await show(interaction, notice(told(call.outcome, match.record.names)))
        await self.bot.scheduler.advance_match(match)

    @route("rule_stand")
    async def let_stand(self, interaction: Interaction, match_id: int, number: int) -> None:
        match, _ = await self._as_judge(interaction, match_id, number)
        ruling = judging.rule_stand(match, number)
        await self._rule(interaction, match, number, ruling, "play on")

    @route("rule_steps")
    async def pick_step(self, interaction: Interaction, match_id: int, number: int) -> None:
        match, call = await self._as_judge(interaction, match_id, number)
        await show(interaction, undo_screen(match.record, call))

    @route("rule_undo")
    async def undo(
        self, interaction: Interaction, match_id: int, number: int, doer: int, sequence: int
    ) -> None:
        match, _ = await self._as_judge(interaction, match_id, number)
        ruling = judging.rule_undo(match, number, (doer, sequence))
        await self._rule(interaction, match, number, ruling, "undid a step", doer)

    @route("rule_end")
    async def end(
        self, interaction: Interaction, match_id: int, number: int, winner: int, confirmed: int
    ) -> None:
        match, call = await self._as_judge(interaction, match_id, number)
        if winner > DRAW:
            raise UserError("There is no such result.")
        if confirmed:
            seat, action = (None, "declared a draw") if winner == DRAW else (winner, "awarded the win")
            ruling = judging.rule_result(match, number, seat)
            await self._rule(interaction, match, number, ruling, action, seat)
        else:
            await show(interaction, confirm_result_screen(match.record, call, winner))
