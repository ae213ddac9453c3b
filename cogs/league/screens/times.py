"""The lines and buttons with which two players agree on a time."""

from discord import ButtonStyle

from bot.records.leagues import Pairing
from bot.services.leagues import appointments
from bot.services.leagues.state import LeagueState
from cogs.league.screens.words import play_button
from cogs.ui.layout import Button, button
from cogs.ui.text import bold_name, when

_MARKS = "ABC"
"""A button cannot show a time in its reader's zone, so it names a line that does."""


def _on_offer(state: LeagueState, pairing: Pairing) -> dict[str, int]:
    offer = pairing.offer if appointments.can_plan(pairing) else None
    marked = zip(_MARKS, offer.times if offer else (), strict=False)
    return {mark: at for mark, at in marked if at > state.timestamp}


def offered_lines(state: LeagueState, pairing: Pairing) -> list[str]:
    return [f"{mark} · <t:{at}:F>" for mark, at in _on_offer(state, pairing).items()]


def lines(state: LeagueState, pairing: Pairing, user_id: int) -> list[str]:
    if not appointments.can_plan(pairing):
        return []
    opponent, found = bold_name(state.name(pairing.other(user_id))), []
    if agreed := pairing.appointment:
        here = " You are here." * (user_id in agreed.came) + f" {opponent} is here." * (
            pairing.other(user_id) in agreed.came
        )
        found.append(f"🗓️ Agreed for {when(agreed.at)}.{here}")
    if pairing.missed_by:
        who, fate = ("You", "lose") if pairing.missed_by == user_id else (opponent, "win")
        found.append(
            f"⚠️ {who} missed the agreed time. You {fate} at the deadline, unless you play or agree"
            f" on another."
        )
    elif pairing.ignored_by == user_id:
        found.append(
            f"⚠️ You have not answered {opponent}'s offer. Agree on a time, or you lose at the deadline."
        )
    elif pairing.ignored_by:
        found.append(f"{opponent} has not answered your offer. If they do not, you win at the deadline.")
    if offered := offered_lines(state, pairing):
        who = "You have offered" if pairing.offer and pairing.offer.by == user_id else f"{opponent} offers"
        found += [f"{who}{' instead' * bool(agreed)}:", *offered]
    return found


def accept_buttons(state: LeagueState, pairing: Pairing, user_id: int | None = None) -> list[Button]:
    if pairing.offer and pairing.offer.by == user_id:
        return []
    return [
        button(f"Accept {mark}", "lg_accept", state.league.id, pairing.number, at, style=ButtonStyle.success)
        for mark, at in _on_offer(state, pairing).items()
    ]


def _offer_button(state: LeagueState, pairing: Pairing) -> Button:
    label = "Offer other times" if pairing.appointment or _on_offer(state, pairing) else "Offer times"
    return button(label, "lg_times", state.league.id, pairing.number)


def _here_button(state: LeagueState, pairing: Pairing) -> Button:
    return button("I'm here", "lg_here", state.league.id, pairing.number, style=ButtonStyle.primary)


def own_buttons(state: LeagueState, pairing: Pairing, user_id: int) -> list[Button]:
    agreed = pairing.appointment
    if not appointments.can_plan(pairing) or not state.league.needs_planning:
        return []
    if agreed and appointments.is_now(agreed, state.timestamp) and user_id not in agreed.came:
        return [_here_button(state, pairing)]
    return [_offer_button(state, pairing)]


def offer_buttons(state: LeagueState, pairing: Pairing) -> list[Button]:
    accepting = accept_buttons(state, pairing)
    return [*accepting, _offer_button(state, pairing)] if accepting else []


def meet_buttons(state: LeagueState, pairing: Pairing) -> list[Button]:
    if not (appointments.can_plan(pairing) and appointments.is_now(pairing.appointment, state.timestamp)):
        return []
    return [play_button(state.league, pairing.number, "Play"), _here_button(state, pairing)]
