from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.services.lookup.named import Named
from bot.services.lookup.rule_search import reply, search
from rules.games import GAMES
from rules.lookup.rulebook import Entry, Source, entries, rulings_on
from tests.benchmarks.rule_search import ask_all

VCARD, WAIFUR = GAMES["vcard"], GAMES["waifur"]
SLEEVES = Entry(id="server-1", title="Sleeves", text="Tournaments need opaque sleeves.", source=Source.SERVER)

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def answers(game, question, extra=()):
    return list(search(game, question, extra).entries)


def shown(question, **preferences):
    found = reply([search(game, question) for game in GAMES.values()], **preferences)
    return [(answer.game, answer.entries[0].id) for answer in found.shown]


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
    answered = [result for result in results if result.wanted]
    declined = [result.is_right for result in results if not result.wanted]

    assert sum(result.is_right for result in answered) >= 0.93 * len(answered)
    assert sum(result.is_very_first for result in answered) >= 0.85 * len(answered)
    assert sum(len(result.shown) > 1 for result in answered) <= 0.25 * len(answered)
    assert sum(declined) >= 0.9 * len(declined)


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
    ("question", "game", "first"),
    [
        ("so i have no vt in play, what happens", VCARD, "no-vt"),
        ("what level must she be to counter a download", WAIFUR, "cancel"),
        ("escalation", WAIFUR, "escalation"),
        ("in vcard whats the max hand size", VCARD, "hand-limit"),
        ("what is the hand limit in vcard", VCARD, "hand-limit"),
        ("hand limit in project waifur?", WAIFUR, "hand-limit"),
        ("waifur mulligan", WAIFUR, "mulligan"),
        # A card's name picks the game, and stands for its kind.
        ("does potat stay after combat", VCARD, "mascot-stays"),
        ("can i run 4 pin pistols", WAIFUR, "playset"),
        ("firewall on their turn?", WAIFUR, "reversal"),
        # The shape of a question says what its words do not.
        ("14 v 14", VCARD, "tie"),
        ("hes got 13 i got 13", VCARD, "tie"),
        ("grass plat elec ok?", VCARD, "deck-elements"),
        ("grass vs plat", VCARD, "advantage"),
        ("any way to cure submerge", VCARD, "status"),
        ("good morning, my dad says burn stacks, thank you", VCARD, "burn"),
        ("do mascots die after combat like in pokemon", VCARD, "mascot-stays"),
        ("tide timing", VCARD, "tide"),
    ],
)
def test_a_question_picks_its_game_and_entry(question, game, first):
    assert shown(question) == [(game, first)]


@pytest.mark.parametrize("default", GAMES)
@pytest.mark.parametrize("question", ["mulligan", "what if i run out of cards", "whos first"])
def test_a_question_that_fits_both_games_gets_both_with_the_servers_own_first(question, default):
    games = [game.key for game, _ in shown(question, default=default)]
    assert (games[0], set(games)) == (default, set(GAMES))
    assert [game.key for game, _ in shown(question, asked=default)] == [default]


def test_a_servers_default_game_does_not_take_the_others_questions():
    assert shown("how many turns until my charge is back from cooldown", default="vcard") == [
        (WAIFUR, "cooldown-time")
    ]


@pytest.mark.parametrize(
    "line",
    [
        "good morning",
        "how much is a holo sinder worth",
        "how much is a character pack",
        "when is the next set coming out",
        "whats the level cap in outriders",
        "how do i cancel my gym membership",
        "what time does camila stream",
    ],
)
def test_small_talk_prices_release_dates_and_other_games_are_declined(line):
    assert shown(line) == []


@pytest.mark.parametrize(
    ("game", "question", "cards", "keywords"),
    [
        (VCARD, "bolster vs butchers blade", ["Butcher's Blade"], ["bolster"]),
        (VCARD, "shylilly 9 and harpon", ["Shylily PL9", "Harpoon"], []),
        (VCARD, "he reapered my dopelganger", ["Reaper", "Doppelganger"], []),
        (VCARD, "pl10 miko with undertoe", ["CodeMiko PL10"], ["undertow"]),
        (VCARD, "orca pup or pup", ["Orca Pup", "Pup"], []),
        (VCARD, "bro does burn stack", [], ["burn"]),
        (VCARD, "bro vs burn", ["Bro"], ["burn"]),
        (VCARD, "is fire good against water", [], []),
        (WAIFUR, "railance vs sheild", ["Rail Lance"], ["shield"]),
        (WAIFUR, "can i look up a rule", [], []),
    ],
)
def test_the_cards_and_keywords_of_a_question_are_found(game, question, cards, keywords):
    named = search(game, question).named
    assert ([card.title for card in named.cards], [entry.id for entry in named.keywords]) == (cards, keywords)


@each_game
def test_any_card_beside_a_keyword_is_an_interaction_with_an_entry_for_each(game):
    keyword = entries(game)["bolster" if game is VCARD else "repair"]
    for card in {card.name: card for card in reversed(game.pool.cards.values())}.values():
        answer = search(game, f"{keyword.title} vs {card.name}".lower())
        needed, rulings = answer.entries[: answer.needed], rulings_on(game, card)

        assert answer.named == Named((card,), (keyword,))
        assert any(keyword.title in entry.title for entry in needed), card.name
        assert not rulings or set(rulings) & set(needed), card.name


def test_an_entry_about_both_cards_comes_first():
    assert ask(VCARD, "reaper vs doppelganger")[0] == "card-doppelganger-responses"
