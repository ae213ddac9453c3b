from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.services.lookup.rule_search import answers, best_game
from rules.games import GAMES
from rules.lookup.rulebook import Entry, Source, entries
from tests.benchmarks.rule_search import ask_all

VCARD, WAIFUR = GAMES["vcard"], GAMES["waifur"]
SLEEVES = Entry(id="server-1", title="Sleeves", text="Tournaments need opaque sleeves.", source=Source.SERVER)

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def ask(game, question, extra=()):
    return [entry.id for entry in answers(game, question, extra)]


@each_game
def test_a_keyword_term_or_title_gives_its_entry_first(game):
    wrong = {
        name: found
        for entry in entries(game).values()
        for name in (*entry.keywords, *entry.terms, *entry.claims, entry.title)
        if (found := ask(game, name.lower())[:1]) != [entry.id]
    }
    assert wrong == {}


@each_game
def test_the_model_written_questions_are_mostly_answered(game):
    results = ask_all(Path(__file__).with_name(f"{game.key}_questions.toml"))
    answered = [result.right_within(3) for result in results if result.wanted]
    silent = [result.right_within(3) for result in results if not result.wanted]

    assert sum(answered) >= 0.9 * len(answered)
    assert sum(silent) >= 0.7 * len(silent)
    assert max(len(result.found) for result in results) == 5


@pytest.mark.parametrize(
    ("question", "first"),
    [
        ("does my guy keep his ability when he evolves", "evolve-keeps-ability"),
        ("What’s BOLSTER?!", "bolster"),
        ("aftershok", "aftershock"),
        ("untap", "unlock"),
        ("limon", "card-limon"),
        ("PL 9", "evolve-only"),
        ("can't I lock on my opponent's turn", "lock-timing"),
        ('"burn" AND NOT (stack*)', "burn"),
    ],
)
def test_spelling_slang_and_punctuation_are_no_obstacle(question, first):
    assert ask(VCARD, question)[0] == first


@pytest.mark.parametrize(
    ("game", "question", "first"),
    [
        (VCARD, "does invoke trigger again when my VT evolves", "later-sets"),
        (VCARD, "how many world cards can I play", "later-sets"),
        (WAIFUR, "how much HP does Lasanya have at level 2", "real-cards"),
    ],
)
def test_what_we_have_no_rules_for_is_admitted_first(game, question, first):
    assert ask(game, question)[0] == first


@each_game
@pytest.mark.parametrize(
    "question",
    ["", " ", '"', "AND", "NEAR(", "*", "\0", "\ud83d", "🔥🔥", "ルール", "x" * 4000, "how do I cook rice"],
    ids=lambda question: ascii(question[:20]),
)
def test_nonsense_finds_nothing(game, question):
    assert ask(game, question) == []


@pytest.mark.parametrize(
    "noise", ["+1/+1", "\0", "🔥", "heading:", "burn " * 800], ids=lambda n: ascii(n[:9])
)
def test_noise_does_not_hide_a_keyword(noise):
    assert "burn" in ask(VCARD, f"does burn stack {noise}")


def test_a_servers_ruling_is_found_in_that_call_only():
    assert answers(VCARD, "are opaque sleeves required", [SLEEVES])[0] == SLEEVES
    assert answers(VCARD, "are opaque sleeves required") == []


def test_a_servers_ruling_on_a_keyword_follows_the_keyword_among_many_others():
    others = [SLEEVES.model_copy(update={"id": f"server-{n}"}) for n in range(2, 201)]
    ours = Entry(id="server-0", title="Burn", text="Here a Burn ends with the round.", source=Source.SERVER)

    found = ask(VCARD, "burn", [*others, ours])

    assert found[0] == "burn"
    assert "server-0" in found


def test_servers_asking_at_once_do_not_see_each_others_rulings():
    extras = [[SLEEVES], []] * 20
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda extra: answers(VCARD, "sleeves", extra), extras)) == extras


@pytest.mark.parametrize(
    ("question", "game"),
    [
        ("does burn stack", VCARD),
        ("how many mascots can I have", VCARD),
        ("can I cancel a download", WAIFUR),
        ("escalation", WAIFUR),
        ("best pizza topping", None),
    ],
)
def test_a_question_picks_its_game(question, game):
    assert best_game(GAMES.values(), question) is game


@pytest.mark.parametrize("games", [(VCARD, WAIFUR), (WAIFUR, VCARD)])
def test_a_term_of_both_games_goes_to_the_one_listed_first(games):
    assert best_game(games, "mulligan") is games[0]
