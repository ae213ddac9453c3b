"""The presses that object to a step, call a judge and rule on a call."""

from collections.abc import Awaitable

from bot.errors import RefusalError
from bot.records.matches import Call
from bot.services.matches import judging
from bot.services.matches.live_match import Room
from cogs.common.access import room_to_rule_on
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, filled, show
from cogs.common.moderation import log_action
from cogs.common.routing import route
from cogs.match.screens.by_hand import objections_screen
from cogs.match.screens.calls import DRAW, call_form, confirm_result_screen, undo_screen
from cogs.ui.layout import notice
from cogs.ui.text import told


class Judging(Cog):
    @route("objections")
    async def pick_objection(self, interaction: Interaction, match_id: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        if screen := objections_screen(room.record, room.table.view(seat)):
            await self.stage.panels.show_aside(interaction, room, seat, screen)
        else:
            await self.stage.panels.show(interaction, room, seat, note="There is nothing to object to now.")

    @route("object")
    async def object_to(self, interaction: Interaction, match_id: int, doer: int, sequence: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, judging.object_to(room, seat, (doer, sequence)))

    @route("call", opens_form=True)
    async def ask_for_reason(self, interaction: Interaction, match_id: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        judging.require_may_call(room.record, seat)
        await interaction.response.send_modal(call_form(room.record, seat))

    @route("called")
    async def call(self, interaction: Interaction, match_id: int, number: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        reason = filled(interaction).get("reason", "").strip()
        await self.stage.act(interaction, room, seat, judging.call_a_judge(room, seat, number, reason))

    @route("call_withdraw")
    async def withdraw(self, interaction: Interaction, match_id: int, number: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, judging.withdraw(room, number, seat))

    @route("call_agree")
    async def agree(self, interaction: Interaction, match_id: int, number: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, judging.agree_to_undo(room, number, seat))

    async def _as_judge(self, interaction: Interaction, match_id: int, number: int) -> tuple[Room, Call]:
        room = await room_to_rule_on(interaction, match_id)
        return room, judging.open_call(room.record, number)

    async def _rule(
        self,
        interaction: Interaction,
        room: Room,
        number: int,
        ruling: Awaitable[None],
        action: str,
        seat: int | None = None,
    ) -> None:
        """The log names the player in `seat`, or else the one who called."""
        await ruling
        call = room.record.calls[number]
        await log_action(
            interaction,
            f"Ruled on a call in match {room.record.id}: {action}",
            call.reason and f"The call: {call.reason}",
            subject_id=room.record.seats[call.seat if seat is None else seat].player.user_id,
        )
        await show(interaction, notice(told(call.outcome, room.record.names)))
        await self.stage.carry_on(room)

    @route("rule_stand")
    async def let_stand(self, interaction: Interaction, match_id: int, number: int) -> None:
        room, _ = await self._as_judge(interaction, match_id, number)
        ruling = judging.rule_stand(room, number)
        await self._rule(interaction, room, number, ruling, "play on")

    @route("rule_steps")
    async def pick_step(self, interaction: Interaction, match_id: int, number: int) -> None:
        room, call = await self._as_judge(interaction, match_id, number)
        await show(interaction, undo_screen(room.record, call))

    @route("rule_undo")
    async def undo(
        self, interaction: Interaction, match_id: int, number: int, doer: int, sequence: int
    ) -> None:
        room, _ = await self._as_judge(interaction, match_id, number)
        ruling = judging.rule_undo(room, number, (doer, sequence))
        await self._rule(interaction, room, number, ruling, "undid a step", doer)

    @route("rule_end")
    async def end(
        self, interaction: Interaction, match_id: int, number: int, winner: int, confirmed: int
    ) -> None:
        room, call = await self._as_judge(interaction, match_id, number)
        if winner > DRAW:
            raise RefusalError("There is no such result.")
        if confirmed:
            seat, action = (None, "declared a draw") if winner == DRAW else (winner, "awarded the win")
            ruling = judging.rule_result(room, number, seat)
            await self._rule(interaction, room, number, ruling, action, seat)
        else:
            await show(interaction, confirm_result_screen(room.record, call, winner))
