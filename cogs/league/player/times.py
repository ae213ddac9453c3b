"""The presses with which two players agree on a time, and keep it."""

from bot.errors import UserError
from bot.records.dates import LONGEST_DATE, AmbiguousTimeError, parse_time
from bot.records.leagues import Pairing
from bot.records.zones import parse_zone
from bot.services.leagues import appointments, reports
from bot.services.leagues.state import LeagueState
from cogs.common.forms import answering_form, open_form
from cogs.common.interactions import Interaction
from cogs.common.routing import route
from cogs.league.player.base import LeagueButtons
from cogs.league.resolve import league_by_id
from cogs.ui.forms import Field
from cogs.ui.layout import address
from cogs.ui.text import roughly

_TIMES = (
    Field("first", "When can you play?", LONGEST_DATE, example="saturday 7pm"),
    Field("second", "Another time", LONGEST_DATE, example="sunday 14:00", required=False),
    Field("third", "And another", LONGEST_DATE, example="tomorrow 8pm", required=False),
)
_ZONE = Field("zone", "Your time zone, which I remember", 60, example="New York, Europe/Berlin or UTC+2")


def _time_meant(state: LeagueState, pairing: Pairing, written: str, zone: str) -> int:
    """The deadline often leaves only one reading."""
    try:
        return parse_time(written, zone, state.timestamp).at
    except AmbiguousTimeError as error:
        in_time = [each.at for each in error.readings if each.at <= appointments.latest_time(state, pairing)]
        if len(in_time) != 1:
            raise
        return in_time[0]


def _offer(state: LeagueState, user_id: int, number: int, written: list[str], zone: str) -> None:
    pairing = reports.accept_challenge(state, appointments.to_plan(state, user_id, number))
    appointments.offer(state, user_id, number, [_time_meant(state, pairing, each, zone) for each in written])


class TimeButtons(LeagueButtons):
    @route("lg_times", opens_form=True)
    async def ask_for_times(self, interaction: Interaction, league_id: int, number: int) -> None:
        state, user_id = await league_by_id(interaction, league_id), interaction.user.id
        pairing = appointments.to_plan(state, user_id, number)
        zone = _ZONE._replace(value=(await self.bot.preferences.of(user_id)).time_zone)
        title = f"Times to play {state.name(pairing.other(user_id))}"
        first, *others = _TIMES
        if pairing.deadline is not None and not pairing.offered:
            first = first._replace(
                label=f"When can you play? You have {roughly(pairing.deadline - self.bot.game_time.now())}"
            )
        await open_form(
            interaction, title, address("lg_offer", league_id, pairing.number), first, *others, zone
        )

    @route("lg_offer")
    async def offer_times(self, interaction: Interaction, league_id: int, number: int) -> None:
        await self.require_unblocked(interaction)
        async with answering_form(interaction, address("lg_times", league_id, number)) as typed:
            if not typed.get(_ZONE.name, "").strip():
                raise UserError(f"Give your time zone, as in {_ZONE.example}.")
            zone = parse_zone(typed[_ZONE.name])
            written = [text for each in _TIMES if (text := typed.get(each.name, "").strip())]
            await self.bot.preferences.set_time_zone(interaction.user.id, zone)
            await self.change(interaction, league_id, _offer, number, written, zone, note="✅ Offered.")

    @route("lg_accept")
    async def accept_time(self, interaction: Interaction, league_id: int, number: int, at: int) -> None:
        await self.require_unblocked(interaction)
        note = "✅ Agreed. I will remind you both."
        await self.change(interaction, league_id, appointments.accept, number, at, note=note)

    @route("lg_here")
    async def arrive(self, interaction: Interaction, league_id: int, number: int) -> None:
        await self.require_unblocked(interaction)
        note = "✅ You are on time. If you play on paper, report the result afterwards."
        await self.change(interaction, league_id, appointments.arrive, number, note=note)
