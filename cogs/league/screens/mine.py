"""A league as one player sees it: their place, their deck and what to do next."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.records.leagues import DeckChange, Entry, League, Pairing, Phase, Status, Style
from bot.services.decks.checks import DeckCheck
from bot.services.leagues import deck_changes, entrants, reports, standings
from bot.services.leagues.state import LeagueState
from cogs.decks.screens import add_deck_choices
from cogs.league.screens import times, words
from cogs.ui.layout import CALM, SELECT_SIZE, YOUR_MOVE, Button, Screen, address, button, notice, option
from cogs.ui.paging import page_buttons, page_of
from cogs.ui.text import bold_name, clipped, plain, relative, when
from rules.core.formats import Format, limit_words
from rules.core.game import AnyGame

MATCHES_SHOWN = 5


def _place(league_state: LeagueState, entry: Entry) -> str:
    user_id, league = entry.player.user_id, league_state.league
    if entry.status is Status.INVITED:
        return "You have a place. Pick a deck to take it."
    if entry.status is Status.WAITING and not league.over:
        place = league_state.with_status(Status.WAITING).index(user_id) + 1
        return f"You are **number {place} on the waiting list**. I will mention you if a place comes free."
    if league.phase is Phase.SIGN_UP:
        state = (
            "checked in" if entry.checked_in else "in, but **not checked in**" if league.checking_in else "in"
        )
        return f"You are {state if entry.status is Status.IN else entry.status}."
    for rank, row in enumerate(standings.ranking(league_state), 1):
        if row.player == user_id and row.wins + row.losses + row.draws:
            return words.standing_line(league_state, rank, row)
    return "" if entry.status is Status.IN else f"You are {entry.status}."


def _next_match(state: LeagueState, user_id: int) -> str:
    """For an entrant who has no match in the round that is open, such as a late one."""
    league = state.league
    if league.phase is not Phase.RUNNING or league.is_ladder or user_id not in state.active:
        return ""
    if any(user_id in each.players for each in state.in_round(league.round) if not each.is_void):
        return ""
    has_played = state.has_been_paired(user_id)
    if league.bracket and not any(
        user_id in each.players and each.winner is None for each in standings.bouts(state)
    ):
        return "" if has_played else "The bracket has no place for you, so you have no match to come."
    if league.style is Style.SWISS and league.round >= league.swiss_rounds and not league.bracket:
        return "This is the last Swiss round, and it was paired without you."
    if league.next_round_at:
        opens = when(league.next_round_at)
    elif league.deadline:
        opens = f"when this one has all its results, by about {when(state.as_timestamp(league.deadline))}"
    else:
        opens = "when this one has all its results" if league.automatic else "when the organiser says"
    subject = "You sit this round out. Any next round" if has_played else "You start in the next round, which"
    return f"{subject} opens {opens}."


def _deck_line(state: LeagueState, entry: Entry, game: AnyGame, allowed: Format) -> str:
    if entry.deck is None:
        in_play = entry.status is Status.IN and not state.league.over
        return "⚠️ You have no deck that is legal this season. Pick one to play on." * in_play
    name = f"Your deck: **{plain(entry.deck.name)}**"
    if deck_changes.is_open(state, entry.player.user_id):
        at = "the cut" if state.league.deck_change is DeckChange.CUT else "the next round"
        coming = (
            f"From {at}: **{plain(entry.next_deck.name)}**"
            if entry.next_deck
            else f"You may pick another for {at}{', in case you make it' * (at == 'the cut')}"
        )
        return f"{name} · {'public' if state.league.lists_public else 'private'}\n{coming}."
    if entrants.deck_is_locked(state, entry.player.user_id):
        return f"{name} · locked, and {'public' if state.league.lists_public else 'private'}"
    if not game.allows(entry.deck.cards, allowed):
        return f"⚠️ {name} is no longer legal here. Pick another."
    until = "your first match of the season" if state.league.is_ladder else "the start"
    return f"{name} · private, and yours to change until {until}"


def _add_match(screen: Screen, state: LeagueState, pairing: Pairing, user_id: int) -> None:
    report, opponent = pairing.report, bold_name(state.name(pairing.other(user_id)))
    said = (
        report
        and f"{state.name(report.by)} reports that {reports.result_words(state, pairing, report.outcome)}."
    )
    due = (
        f" · deadline {relative(state.as_timestamp(pairing.deadline))}"
        if pairing.deadline and pairing.deadline != state.league.deadline and state.league.paused_at is None
        else ""
    )
    title = "You" if state.league.is_ladder else pairing.title
    screen.text(
        f"⚔️ {title} against {opponent} · {words.progress(state, pairing, user_id)}{due}",
        plain(said or ""),
        *times.lines(state, pairing, user_id),
    )
    on_paper = (
        []
        if pairing.match_id or report
        else [button("We played on paper", "lg_paper", state.league.id, pairing.number)]
    )
    screen.buttons(times.accept_buttons(state, pairing, user_id))
    screen.buttons(
        [
            *words.next_step_buttons(state, pairing, user_id),
            *times.own_buttons(state, pairing, user_id),
            *on_paper,
        ]
    )


def _own_buttons(state: LeagueState, entry: Entry | None) -> list[Button]:
    league = state.league
    if entry is None or entry.status not in (Status.IN, Status.WAITING):
        status = entry and entry.status
        welcome = status is Status.INVITED or (league.open_to_all and status is not Status.DISQUALIFIED)
        label = (
            "Join the waiting list" if status is not Status.INVITED and entrants.is_full(state) else "Join"
        )
        return [words.join_button(league, label)] if welcome and not league.over else []
    deck = [button("My deck", "lg_deck", league.id, entry.player.user_id)] if entry.deck else []
    if league.over:
        return deck
    return [
        *([words.check_in_button(league)] if league.checking_in and not entry.checked_in else []),
        *deck,
        *(
            [button("Change deck", "lg_join", league.id)]
            if entrants.may_pick_deck(state, entry.player.user_id)
            else []
        ),
        button("Call a judge", "lg_call", league.id),
        button("Drop out", "lg_drop", league.id, 0, style=ButtonStyle.danger),
    ]


def my_screen(state: LeagueState, user_id: int, rules: tuple[AnyGame, Format], note: str = "") -> Screen:
    league, entry, mine = state.league, state.entries.get(user_id), state.open_for(user_id)
    screen = Screen(YOUR_MOVE if mine else CALM)
    screen.text(note, f"### {plain(league.name)}", words.status_line(state))
    screen.text(_next_match(state, user_id), *([] if entry else words.about(league)))
    planned = sum(bool(times.accept_buttons(state, each, user_id)) for each in mine)  # each needs another row
    for pairing in mine[: max(3, MATCHES_SHOWN - planned)]:
        _add_match(screen, state, pairing, user_id)
    last = next(
        (each for each in reversed(state.pairings.values()) if user_id in each.players and each.outcome), None
    )
    if last and not mine:
        screen.text(f"{last.title}: {words.pairing_line(state, last)}")
    if entry and entry.status is Status.IN and league.is_ladder and not league.over:
        screen.buttons([button("Challenge…", "lg_rivals", league.id, 0, style=ButtonStyle.success)])
    screen.divider()
    about = (_place(state, entry), _deck_line(state, entry, *rules)) if entry else ()
    screen.text(*about, f"-# {words.format_line(league)}")
    screen.buttons([*words.table_buttons(league), *words.history_buttons(league)])
    screen.buttons(_own_buttons(state, entry))
    return screen


def rivals_screen(state: LeagueState, user_id: int, page: int) -> Screen:
    """Lists the ladder's other players, except those who already have a match with this one."""
    league, taken = state.league, {user for each in state.open_for(user_id) for user in each.players}
    rivals = [user for user in state.active if user != user_id and user not in taken]
    rivals.sort(key=lambda user: state.name(user).casefold())
    shown, page, page_count = page_of(rivals, page, SELECT_SIZE)
    screen = Screen()
    screen.text(f"### {plain(league.name)}", "" if rivals else "There is nobody else to challenge just now.")
    if shown:
        options = [option(state.name(user), str(user)) for user in shown]
        screen.select(address("lg_challenge", league.id), "Whom do you challenge?", options)
    screen.buttons([*page_buttons(page, page_count, "lg_rivals", league.id), words.me_button(league)])
    return screen


def picker_screen(league: League, decks: Sequence[DeckCheck], rules: tuple[AnyGame, Format]) -> Screen:
    game, allowed = rules
    limits = [
        f"{game.pool.cards[card].title} ({limit_words(n)})"
        for card, n in allowed.limits.items()
        if card in game.pool.cards
    ]
    screen = Screen(YOUR_MOVE)
    screen.text(
        f"### Pick your deck for {plain(league.name)}",
        "-# Your pick is private. If you edit the deck later, pick it again to use the changes here.",
        "-# ✋ This league allows cards that are played by hand. By joining, you agree to that."
        * league.terms.by_hand,
        f"-# {clipped(plain(', '.join(limits)), 900)}" * bool(limits),
    )
    add_deck_choices(screen, decks, address("lg_own_deck", league.id), address("lg_pick", league.id))
    screen.text("-# /deck import brings in a list of your own.")
    return screen


def drop_screen(state: LeagueState, user_id: int) -> Screen:
    league = state.league
    mine = state.open_for(user_id)
    cost = " You lose the match that you have not finished." * any(not each.report for each in mine)
    cost += " A result that has been reported can still be confirmed." * any(each.report for each in mine)
    back = " Only staff can bring you back." * (league.phase is Phase.RUNNING and not league.is_ladder)
    yes = button("Yes, drop out", "lg_drop", league.id, 1, style=ButtonStyle.danger)
    return notice(
        f"Drop out of **{plain(league.name)}**?{cost}{back}", yes, button("Stay in", "lg_me", league.id)
    )
