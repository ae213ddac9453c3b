"""/staff league: advancing, pausing, ending and exporting a league."""

import asyncio

from discord import ButtonStyle, app_commands

from bot.records.spans import parse_span, span_words
from bot.services.leagues import exports, results, staff_actions
from bot.services.leagues.conflicts import ActionScope, has_stake, is_mid_match
from bot.services.leagues.service import Edit
from bot.services.leagues.state import LeagueState
from cogs.common.access import Rank, require_impartial
from cogs.common.interactions import Interaction, require_may_attach, show
from cogs.common.moderation import WHY, Why
from cogs.common.options import LIFTED, LIMIT_CHOICES, suggest_cards
from cogs.common.suggesting import suggesting
from cogs.league.resolve import league_option
from cogs.league.screens.words import no_show_policy
from cogs.league.staff.base import act, always, as_staff
from cogs.lookup.commands import lookup_for, one_card
from cogs.ui.layout import Screen, button, notice
from cogs.ui.text import plain
from rules.core.text.wording import counted


def _cuts_nothing_short(state: LeagueState) -> bool:
    """Whether `advance` is neutral. Without deadlines it is, as staff who play must then give notice."""
    league = state.league
    return not (league.automatic and (state.open_pairings or league.is_ladder or league.between_rounds))


def _is_between_seasons(state: LeagueState) -> bool:
    matches = (*state.in_round(state.league.round), *state.open_pairings)
    return state.league.is_ladder and not any(pairing.begun for pairing in matches)


async def advance_from(interaction: Interaction, state: LeagueState, number: int, why: str) -> None:
    def change(edit: Edit) -> str:
        plays = has_stake(edit.state, interaction.user.id)
        return staff_actions.advance(edit.state, edit.context.allowed_cards, number, with_notice=plays)

    await act(interaction, state, why, change, neutral=_cuts_nothing_short)


class LeagueCommands(app_commands.Group, name="league", description="Run a league"):
    @app_commands.command(description="Start a league now, or move it to the next round or season")
    @app_commands.describe(why=WHY)
    @league_option
    async def advance(
        self, interaction: Interaction, league: str = "", why: app_commands.Range[str, 1, 60] = ""
    ) -> None:
        state = await as_staff(interaction, Rank.ORGANISER, league)
        waiting, current = len(state.open_pairings), state.league
        if not (waiting or (current.is_ladder and current.round)) or current.over:
            await advance_from(interaction, state, current.round, why)
            return
        await require_impartial(interaction, ActionScope(state, neutral=_cuts_nothing_short(state)))
        plays = has_stake(state, interaction.user.id)
        when = f"in {span_words(results.time_to_answer(current))}, as you play in it" if plays else "now"
        question = (
            f"End season {current.round} of **{plain(current.name)}** {when}?"
            if current.is_ladder
            else f"Close round {current.round} of **{plain(current.name)}** {when}? It has "
            f"{counted(waiting, 'match', 'matches')} with no result.\n-# {no_show_policy(current)}"
        )
        reason = why.replace(":", " ")  # it travels in the button's id
        yes = button(
            "Yes, close it", "lg_advance", current.id, current.round, reason, style=ButtonStyle.danger
        )
        await show(interaction, notice(question, yes))

    @app_commands.command(description="Extend sign-up, the round or the season")
    @app_commands.describe(by="As in 30m or 2d", why=WHY)
    @league_option
    async def extend(self, interaction: Interaction, by: str, league: str = "", why: Why = "") -> None:
        state = await as_staff(interaction, Rank.ORGANISER, league)
        await act(
            interaction,
            state,
            why,
            lambda edit: staff_actions.extend(edit.state, parse_span(by)),
            neutral=lambda state: not (state.league.is_ladder or is_mid_match(state, interaction.user.id)),
        )

    @app_commands.command(description="Pause a league's deadlines and games")
    @app_commands.describe(why=WHY)
    @league_option
    async def pause(self, interaction: Interaction, league: str = "", why: Why = "") -> None:
        state = await as_staff(interaction, Rank.ORGANISER, league)
        await act(
            interaction,
            state,
            why,
            lambda edit: staff_actions.pause(edit.state),
            neutral=lambda state: not is_mid_match(state, interaction.user.id),
        )

    @app_commands.command(description="Resume a paused league")
    @app_commands.describe(why=WHY)
    @league_option
    async def resume(self, interaction: Interaction, league: str = "", why: Why = "") -> None:
        state = await as_staff(interaction, Rank.ORGANISER, league)
        await act(interaction, state, why, lambda edit: staff_actions.resume(edit.state), neutral=always)

    @app_commands.command(description="Redo the pairings of a round that has not begun")
    @app_commands.describe(why=WHY)
    @league_option
    async def re_pair(self, interaction: Interaction, league: str = "", why: Why = "") -> None:
        state = await as_staff(interaction, Rank.ORGANISER, league)
        await act(interaction, state, why, lambda edit: staff_actions.pair_again(edit.state, edit.context))

    @app_commands.command(description="Ban or limit a card in one league, before its start")
    @app_commands.describe(card="Which card", to="How many copies")
    @app_commands.choices(to=LIMIT_CHOICES)
    @suggesting(card=suggest_cards)
    @league_option
    async def limit(
        self, interaction: Interaction, card: app_commands.Range[str, 1, 100], to: int, league: str = ""
    ) -> None:
        state = await as_staff(interaction, Rank.ORGANISER, league)
        _, found = one_card(await lookup_for(interaction), card, state.league.terms.game)
        most = None if to == LIFTED else to
        await act(
            interaction,
            state,
            "",
            lambda edit: staff_actions.limit(edit.state, edit.context.allowed_cards, found, most),
        )

    @app_commands.command(description="Make a league's deck lists public")
    @app_commands.describe(why=WHY)
    @league_option
    async def publish(self, interaction: Interaction, league: str = "", why: Why = "") -> None:
        state = await as_staff(interaction, Rank.ORGANISER, league)
        await act(
            interaction, state, why, lambda edit: staff_actions.publish_lists(edit.state), neutral=always
        )

    @app_commands.command(description="End a league for good, with the current standings")
    @app_commands.describe(why=WHY, cancel="End it with no champion")
    @league_option
    async def end(self, interaction: Interaction, league: str, why: Why, cancel: bool = False) -> None:
        state = await as_staff(interaction, Rank.ORGANISER, league)
        await act(
            interaction,
            state,
            why,
            lambda edit: staff_actions.end(edit.state, cancel=cancel),
            neutral=_is_between_seasons,
        )

    @app_commands.command(description="Get a league's standings and results as CSV and JSON")
    @league_option
    async def export(self, interaction: Interaction, league: str = "") -> None:
        state = await as_staff(interaction, Rank.JUDGE, league)
        await require_impartial(interaction, ActionScope(state, neutral=True))  # it holds only what is public
        require_may_attach(interaction)
        screen, (game, _) = Screen(), await interaction.client.leagues.rules_of(state.league)
        screen.text(f"### {plain(state.league.name)}")
        for filename, content in (await asyncio.to_thread(exports.files, state, game)).items():
            screen.file(filename, content)
        await show(interaction, screen)
