"""Random players, staff and clocks against every format."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from bot.records.clock import DAY, HOUR, MINUTE
from bot.records.leagues import DeckChange, Phase, Status, Style
from bot.services.leagues import appointments, editing, entrants, reports, results, staff_actions, standings
from bot.services.leagues.settings import Options
from rules.core.engine.cards import Deck
from tests.bot.services.leagues.model import DECK, STOCK, Model, entrant

SEEDS = 25
STEPS = 90
SCORES = ("1-0", "0-1", "1-0", "0-1", "2-1", "0-2", "1-1", "0-0-1", "void", "both lose", "9-9")
EDITS = (
    *(Options(round_days=days) for days in ("monday 19:00 Berlin", "daily", "every other sunday")),
    *(Options(cap=cap) for cap in (0, 2, 5)),
    *(Options(swiss_rounds=rounds) for rounds in (0, 1, 4)),
    *(Options(deck_change=each) for each in DeckChange),
    *(Options(round_length="1d"), Options(starts_at="saturday 7pm"), Options(cut=2), Options(check_in=True)),
)


def every_pairing(players):
    if len(players) % 2:
        for bye in players:
            yield from ([(bye,), *rest] for rest in every_pairing([each for each in players if each != bye]))
    elif players:
        for other in players[1:]:
            left = [each for each in players[1:] if each != other]
            yield from ([(players[0], other), *rest] for rest in every_pairing(left))
    else:
        yield []


def standing(state):
    return [each for each in state.pairings.values() if not each.is_void]


class Watched(Model):
    def look(self, before):
        state, league = self.state, self.state.league
        assert len(set(state.notices)) == len(state.notices)
        assert not (league.over and state.open_pairings)
        for pairing in state.open_pairings:
            allowed = (Status.IN, Status.DROPPED) if pairing.report else (Status.IN,)
            assert all(state.entries[user].status in allowed for user in pairing.players)
            assert not (pairing.report and results.contradicts_games(pairing, pairing.report.outcome))
        if not league.is_ladder:
            seats = Counter(user for each in state.open_pairings for user in each.players)
            assert set(seats.values()) <= {1}
        if league.bracket or league.style is Style.ROUND_ROBIN:
            once = [each for each in standing(state) if each.slot or not league.bracket]
            assert len({each.slot or frozenset(each.players) for each in once}) == len(once)
        waiting = state.with_status(Status.WAITING)
        assert not (waiting and league.phase is Phase.RUNNING and not league.is_ladder)
        made = [each for number, each in state.pairings.items() if number not in before.pairings]
        if made and league.style is Style.SWISS and not league.bracket:
            self.check_swiss_round(made)
        if league.phase is Phase.FINISHED:
            self.check_champion()
        self.check_ratings()

    def check_swiss_round(self, made):
        state = self.state
        assert sorted(user for each in made for user in each.players) == sorted(state.active)
        met = {frozenset(each.players) for each in standing(state) if each.round < state.league.round}

        def repeats(tables):
            return [sum(frozenset(each) in met for each in tables if len(each) == size) for size in (2, 1)]

        assert repeats([each.players for each in made]) == min(map(repeats, every_pairing(state.active)))

    def check_champion(self):
        state, league = self.state, self.state.league
        eligible = [user for user, entry in state.entries.items() if entry.status is not Status.DISQUALIFIED]
        assert league.champion in (None, *eligible)
        points, losses = Counter(), Counter()
        for each in standings.counted(state):
            if each.slot:
                losses[each.other(each.winner)] += 1
            elif each.round == league.round or not league.is_ladder:
                drawn = each.winner is None and not each.outcome.absent
                points.update({user: 3 * (user == each.winner) + drawn for user in each.players})
        if not league.bracket:
            best = max((points[user] for user in eligible), default=0)
            assert points[league.champion] == best
            assert (league.champion is None) == (best == 0)
        elif not league.ended_by_staff:
            lives = 2 if league.style is Style.DOUBLE else 1
            alive = [user for user in state.active if user in league.bracket and losses[user] < lives]
            assert alive in ([], [league.champion])

    def check_ratings(self):
        state, met, expected = self.state, Counter(), {}
        for each in standing(state):
            if each.outcome:
                met[day := (frozenset(each.players), each.made_at // DAY)] += 1
                if each.outcome.is_rated and (met[day] <= 2 or not state.league.is_ladder):
                    expected[each.number] = 0.5 if each.winner is None else each.winner == each.players[0]
        rated = {int(source.split(":")[-1]): each.score for source, each in self.rated.items()}
        assert {number: score for number, score in rated.items() if score is not None} == expected


async def meddle(model, rng):
    state, user, other = model.state, rng.randint(1, 8), rng.randint(1, 8)
    waiting = rng.choice(state.open_pairings or [None])
    player, number = (rng.choice(waiting.players), waiting.number) if waiting else (user, 0)
    seen = reports.score_words(waiting.report.outcome) if waiting and waiting.report else ""
    any_number, score = rng.choice([*state.pairings] or [1]), rng.choice(SCORES)
    if waiting and waiting.match_id and rng.random() < 0.6:
        model.end_game(waiting, rng.choice((0, 1, 0, 1, None)), void=rng.random() < 0.1)
    if rng.random() < 0.03:
        model.offset += rng.choice((MINUTE, HOUR, 9 * DAY))
    if rng.random() < 0.02:
        model.gone ^= {user, other}
    changes = [
        (4, entrants.join, entrant(user), DECK),
        (2, entrants.check_in, user),
        (3, entrants.invite, entrant(user)),
        (1, entrants.rejoin, user),
        (1 * (not state.league.over), entrants.leave, user),
        (2, staff_actions.remove, user, rng.choice((Status.DROPPED, Status.DISQUALIFIED))),
        (5, staff_actions.bring_back, user),
        (8, reports.report, player, number, score),
        (5, reports.confirm, player, number, seen),
        (3, reports.dispute, player, number),
        (12 * state.league.is_ladder, reports.challenge, user, other),
        (1, reports.decline, player, number),
        (6, staff_actions.correct, any_number, score),
        (6, staff_actions.correct, number, score),
        (2, staff_actions.pair_again, model.outside),
        (4, appointments.offer, player, number, [state.timestamp + rng.choice((HOUR, DAY, 2 * DAY))]),
        (
            4,
            appointments.accept,
            player,
            number,
            waiting.offer.times[0] if waiting and waiting.offer else 0,
        ),
        (2, appointments.arrive, player, number),
        (3, editing.edit, rng.choice(EDITS)),
        (1, entrants.join, entrant(user), Deck("Another", (str(other),))),
        (1, staff_actions.pause),
        (5, staff_actions.resume),
        (2, staff_actions.extend, HOUR, rng.choice((0, number))),
        (3, staff_actions.advance, STOCK, state.league.round),
        (0.3, lambda state: staff_actions.end(state, cancel=other == 1)),
    ]
    if (roll := rng.random()) < 0.08:
        await model.wait(rng.choice((MINUTE, HOUR, DAY, 3 * DAY)))
    elif roll < 0.25:
        await model.play(player, number)
    else:
        ((_, *change),) = rng.choices(changes, [weight for weight, *_ in changes])
        await model.do(*change)


async def leave_alone(model):
    """Games end by their clocks. Nobody lifts a finger, unless it is the organiser's or a judge's turn."""
    await model.do(staff_actions.resume)
    for _ in range(200):
        await model.wait(0)
        state, league = model.state, model.state.league
        if league.over or (league.is_ladder and not state.open_pairings):
            return
        if playing := [each for each in state.open_pairings if each.match_id]:
            model.end_game(playing[0], 0)
        elif disputes := [each for each in state.open_pairings if each.report and each.report.disputed]:
            assert not await model.do(staff_actions.correct, disputes[0].number, "1-0")
        elif state.due_at is not None:
            await model.wait(state.due_at - model.now)
        elif league.phase is Phase.SIGN_UP:
            assert model.told("Too few players") or not league.automatic
            return
        else:
            assert not league.automatic, "it waits for ever"
            assert not await model.do(staff_actions.advance, STOCK, league.round)
    pytest.fail("it never ends")


@pytest.mark.parametrize(("style", "cut"), [*((style, 0) for style in Style), (Style.SWISS, 4)])
async def test_a_league_keeps_its_promises_whatever_happens(style, cut):
    champions = 0
    for seed in range(SEEDS):
        rng = Random(seed)
        options = {name: rng.random() < odds for name, odds in (("automatic", 0.8), ("check_in", 0.2))}
        model = Watched(rng.randint(2, 7), style, cut=cut, best_of=rng.choice((1, 3)), **options)
        if seed % 2:
            await model.do(editing.edit, Options(round_days="mon and thu 19:00 New York"))
        await model.wait(0)
        for steps in (rng.randrange(STEPS), STEPS // 3):
            for _ in range(steps):
                await meddle(model, rng)
            await leave_alone(model)
        await model.do(staff_actions.end, cancel=False)
        champions += model.state.league.champion is not None
        opened = [each for each in model.notices if each.text.endswith("is open.") and each.pairings]
        assert all(set(one.pairings).isdisjoint(two.pairings) for one, two in combinations(opened, 2))
    assert champions >= SEEDS // 8
