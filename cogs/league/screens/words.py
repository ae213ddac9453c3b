"""The lines and buttons that a league's messages share."""

from discord import ButtonStyle

from bot.records.leagues import DeckChange, How, League, Pairing, Phase, Status, Style
from bot.records.ratings import record_words
from bot.records.spans import span_words
from bot.services.leagues import reports, results, schedule, standings
from bot.services.leagues.state import LeagueState
from cogs.ui.layout import Button, button
from cogs.ui.text import bold_name, plain, quoted, relative, terms_line, when
from rules.core.text.wording import counted, listed
from rules.league.standings import Standing

MOST_ROUNDS_DATED = 50
NO_LEAGUE = "This server has no league yet. An organiser can make one with /staff league create."
STYLES = {
    Style.SWISS: "Swiss",
    Style.ROUND_ROBIN: "Round robin",
    Style.SINGLE: "Single elimination",
    Style.DOUBLE: "Double elimination",
    Style.LADDER: "Ladder",
}
_PHASES = {Phase.SIGN_UP: "Sign-up", Phase.FINISHED: "Finished", Phase.CANCELLED: "Cancelled"}


def format_line(league: League) -> str:
    swiss, noun = league.style is Style.SWISS, league.round_noun
    parts = (
        STYLES[league.style],
        counted(league.swiss_rounds, "round") * (swiss and league.swiss_rounds > 0),
        f"top {league.cut}" * (swiss and league.cut > 0),
        f"best of {league.best_of}",
        f"a {noun} {league.round_days.words}"
        if league.round_days
        else f"{span_words(league.round_length)} a {noun}" * league.automatic,
    )
    return f"{plain(', '.join(filter(None, parts)))} · {terms_line(league.terms)}"


def about(league: League) -> list[str]:
    prizes = f"🎁 **Prizes:** {plain(league.prizes)}" * bool(league.prizes)
    return [quoted(league.description), prizes]


def policy(league: League) -> list[str]:
    sets = f"Sets: {plain(listed(league.allowed_sets))}." if league.allowed_sets else ""
    if league.is_ladder:
        return [sets, "Play any other entrant. Only two matches a day (UTC) count against one opponent."]
    decks = f"You may change your deck {league.deck_change}." * (league.deck_change is not DeckChange.NEVER)
    return [
        sets,
        " ".join(filter(None, (decks, "The next season follows by itself." * league.repeats))),
        no_show_policy(league),
    ]


def no_show_policy(league: League) -> str:
    closing = "At a round's deadline" if league.automatic else "When the organiser closes a round"
    neither = "the higher seed goes on" if league.style in (Style.SINGLE, Style.DOUBLE) else "both lose"
    in_a_table = league.style in (Style.SWISS, Style.ROUND_ROBIN)
    dropped = f" {counted(league.drop_after, 'no-show').capitalize()} and you are dropped." * (
        in_a_table and league.drop_after > 0
    )
    times = " Missing an agreed time, or ignoring an offer of times, also loses." * league.needs_planning
    no_shows = f"{closing}, whoever has not pressed Play loses; if neither has, {neither}."
    return f"{no_shows}{times} A game under way is played out.{dropped}"


def stage_of(league: League) -> str:
    if league.phase in _PHASES:
        return _PHASES[league.phase]
    if league.is_ladder:
        return f"Season {league.round}"
    if league.style is Style.SWISS:
        return (
            f"Top {len(league.bracket)}"
            if league.bracket
            else f"Round {league.round} of {league.swiss_rounds}"
        )
    return f"Round {league.round}"


def status_line(state: LeagueState) -> str:
    league, waiting = state.league, len(state.open_pairings)
    if league.champion is not None:
        return f"🏆 {bold_name(state.name(league.champion))} is the champion."
    if league.paused_at is not None:
        return f"⏸️ **{stage_of(league)}** · paused"
    if league.phase is Phase.SIGN_UP:
        starts = (
            f"starts {when(state.as_timestamp(league.deadline))}"
            if league.deadline
            else "starts when the organiser says"
        )
        warned = league.check_in and league.warning_at is not None
        check_in = (
            f" · check-in opens {relative(state.as_timestamp(league.warning_at or 0))}" if warned else ""
        )
        return f"**{'Check-in' if league.checking_in else 'Sign-up'} is open** · {starts}{check_in}"
    if league.between_rounds and league.next_round_at:
        done, coming = (
            f"Round {league.round}" if league.bracket else stage_of(league),
            "cut" if league.cut_is_next else "next",
        )
        return f"**{done}** is complete · the {coming} opens {when(league.next_round_at)}"
    parts = (
        f"**{stage_of(league)}**",
        f"ends {when(state.as_timestamp(league.deadline))}" if league.deadline else "",
        "past its deadline" * (league.automatic and league.deadline is None and waiting > 0),
        f"{counted(waiting, 'match', 'matches')} to finish" if waiting and not league.is_ladder else "",
        "waits for the organiser"
        if not (waiting or league.automatic or league.is_ladder or league.over)
        else "",
    )
    return " · ".join(filter(None, parts))


def length_line(state: LeagueState) -> str:
    """How long a league that has yet to start should last, if its places fill."""
    league = state.league
    players = league.cap or len(state.active)
    if (
        league.phase is not Phase.SIGN_UP
        or league.style not in (Style.SWISS, Style.ROUND_ROBIN)
        or players < 2
    ):
        return ""
    rounds, until = schedule.usual_rounds(league, players), ""
    if league.deadline is not None:
        end = state.as_timestamp(league.deadline)
        for _ in range(min(rounds, MOST_ROUNDS_DATED)):
            end = schedule.round_end(league, end)
        until = f", until <t:{end}:{'t' if league.is_one_sitting else 'D'}>" * (rounds <= MOST_ROUNDS_DATED)
    return (
        f"With {players} players: {counted(rounds, 'round')}{until}{', and then the cut' * bool(league.cut)}."
    )


def order_note(league: League) -> str:
    swiss = " Points are from the Swiss rounds." * (league.style is Style.SWISS)
    return f"-# Placed by the bracket.{swiss}" * bool(league.bracket)


def standing_line(state: LeagueState, rank: int, row: Standing[int]) -> str:
    status = state.entries[row.player].status
    breakers = " · ".join(f"{name.upper()} {float(getattr(row, name)):.1%}" for name in ("omw", "gw", "ogw"))
    out = f" ({status})" * (status is not Status.IN)
    name, record = bold_name(state.name(row.player)), record_words(row.wins, row.losses, row.draws)
    return f"`{rank:>2}` {name}{out} · {counted(row.points, 'pt')} · {record}\n-# {breakers}"


def progress(state: LeagueState, pairing: Pairing, side: int | None = None) -> str:
    """An undecided match's status, in words. A score is from the `side` of this player, or the first."""
    if pairing.report:
        return "with a judge" if pairing.report.disputed else "reported, not yet confirmed"
    so_far = reports.seen_by(side or pairing.players[0], pairing, results.tally(pairing))
    score = reports.score_words(so_far) * bool(pairing.games)
    doing = "under way" if pairing.match_id else "not yet accepted" if pairing.offered else "to play"
    return ", ".join(
        filter(None, (score, doing, "" if standings.will_count(state, pairing) else "will not count"))
    )


def pairing_line(state: LeagueState, pairing: Pairing) -> str:
    outcome, names = pairing.outcome, [bold_name(state.name(user)) for user in pairing.players]
    if outcome is None:
        agreed = f" <t:{pairing.appointment.at}:f>" if pairing.appointment and not pairing.report else ""
        return f"{' vs '.join(names)} · {progress(state, pairing)}{agreed}"
    if outcome.how is How.BYE:
        return f"{names[0]} has a bye"
    notes = (
        "" if outcome.how in (How.PLAYED, How.VOID) else outcome.how_words,
        "" if outcome.how is How.VOID or standings.will_count(state, pairing) else "does not count",
    )
    return " · ".join(filter(None, (plain(reports.result_words(state, pairing, outcome)), *notes)))


def join_button(league: League, label: str = "Join") -> Button:
    return button(label, "lg_join", league.id, style=ButtonStyle.success)


def check_in_button(league: League) -> Button:
    return button("Check in", "lg_check_in", league.id, style=ButtonStyle.success)


def play_button(league: League, number: int = 0, label: str = "Play my match", starter: str = "") -> Button:
    return button(label, "lg_play", league.id, number, starter, style=ButtonStyle.success)


def match_buttons(league: League) -> list[Button]:
    """For a message that all the players see."""
    offer = [button("Offer times", "lg_times", league.id, 0)] if league.needs_planning else []
    return [play_button(league), *offer]


def me_button(league: League) -> Button:
    return button("My league", "lg_me", league.id, style=ButtonStyle.primary)


def table_buttons(league: League) -> list[Button]:
    if league.phase is Phase.SIGN_UP:
        return []
    pairings = "Matches" if league.is_ladder else "Pairings"
    return [button("Standings", "lg_table", league.id, 0, 0), button(pairings, "lg_pairs", league.id, 0, 0)]


def lists_button(league: League, page: int = 0, label: str = "Deck lists") -> Button:
    return button(label, "lg_lists", league.id, page)


def next_season_button(league: League) -> Button:
    if league.next_id:
        return button("Go to the next season", "lg_me", league.next_id, style=ButtonStyle.primary)
    return button("Next season", "lg_next", league.id)


def history_buttons(league: League) -> list[Button]:
    has_seasons = league.previous_id or league.next_id or (league.is_ladder and league.round > 1)
    return [
        *([lists_button(league)] if league.lists_public else []),
        *([button("Past seasons", "lg_seasons", league.id, 0)] if has_seasons else []),
        *([next_season_button(league)] if league.over else []),
    ]


def next_step_buttons(state: LeagueState, pairing: Pairing, user_id: int | None = None) -> list[Button]:
    """The buttons for this player, or for both if `user_id` is None."""
    league, number, report = state.league, pairing.number, pairing.report
    if pairing.outcome or (report and report.by == user_id):
        return []
    if report:
        score = reports.score_words(report.outcome)
        confirm = button("Confirm", "lg_confirm", league.id, number, score, style=ButtonStyle.success)
        dispute = button("Dispute", "lg_dispute", league.id, number, style=ButtonStyle.danger)
        return [confirm] if report.disputed else [confirm, dispute]
    if pairing.offered and user_id == pairing.players[0]:
        return [button("Withdraw", "lg_decline", league.id, number)]
    if pairing.offered:
        return [
            play_button(league, number, "Accept and play"),
            *[button("Accept and offer times", "lg_times", league.id, number)] * league.needs_planning,
            button("Decline", "lg_decline", league.id, number),
        ]
    chooser = None if pairing.match_id else results.chooser(pairing)
    if chooser is not None and user_id in (None, chooser):
        return [
            play_button(league, number, f"{state.name(user)} starts", "me" if user == chooser else "them")
            for user in (chooser, pairing.other(chooser))
        ]
    return [play_button(league, number, "Open my game" if pairing.match_id else "Play")]
