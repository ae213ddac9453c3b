import re

import pytest

from cogs.lookup.commands import mentioned_cards
from rules.games import GAMES
from rules.lookup import rulebook


async def test_a_card_is_private_with_its_face_text_keywords_and_line(hall):
    card = await hall.alice.slash("card", name="shylily")

    assert "### Shylily PL8\nWater VT" in card.text
    assert "Unofficial" in card.text
    assert any("Tide" in line and "(rulebook)" in line for line in card.text.splitlines())
    assert "Shylily" in card.alt_texts[0]
    assert hall.public == []
    assert {"Shylily PL9", "Shylily PL10", "Orca Pup"} < set(card.buttons)
    assert "### Orca Pup" in (await hall.alice.press("Orca Pup")).text


async def test_an_answer_can_be_shown_to_the_channel_and_explored_in_private_from_there(hall):
    await hall.alice.slash("card", name="limon")
    await hall.alice.press("Show the channel")

    (shown,) = hall.public
    assert "### Limón" in shown.text
    assert "Shown by Alice" in shown.text
    assert "### Laimu PL8" in (await hall.bob.press("Laimu PL8", shown)).text
    assert "### Limón" in shown.text


async def test_a_doubled_press_shows_the_channel_once_and_a_failed_one_can_be_made_again(hall):
    answer = await hall.alice.slash("card", name="limon")
    hall.fail_next("POST", "/webhooks/*", 403, 50013)
    await hall.alice.press("Show the channel", answer)
    assert hall.public == []

    await hall.alice.press("Show the channel", answer)
    assert "already shown" in (await hall.alice.press("Show the channel", answer)).text
    assert len(hall.public) == 1

    await hall.alice.press("Laimu PL8", answer)
    await hall.alice.press("Show the channel", answer)
    assert len(hall.public) == 2


async def test_an_ambiguous_name_offers_the_choices_and_nonsense_finds_nothing(hall):
    choices = await hall.alice.slash("card", name="guardian")
    assert len(choices.menus[0]["options"]) == 5
    assert "### Fire Guardian" in (await hall.alice.select(choices.menus[0], ["Fire Guardian"])).text

    assert (
        "No card is called “@everyone zzqq”" in (await hall.alice.slash("card", name="@everyone zzqq")).text
    )


async def test_a_suggested_card_is_the_one_that_is_shown(hall):
    first, *_ = await hall.alice.suggestions("card", "name", "pocket e")
    assert "### Pocket Edge" in (await hall.alice.slash("card", name=first)).text


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_the_wordiest_cards_fit_whole_over_their_pages(hall, game):
    def notes(card):
        return [*rulebook.rulings_on(game, card), *rulebook.keywords_of(game, card)]

    for card in sorted(game.pool.cards.values(), key=lambda card: -sum(len(e.text) for e in notes(card)))[:3]:
        text = (await hall.alice.slash("card", name=card.id)).text
        for _ in range(4):
            if more := next((label for label in hall.alice.screen.buttons if "More notes" in label), None):
                text += (await hall.alice.press(more)).text
        assert all(entry.title in text for entry in notes(card))
        assert "…" not in text


async def test_cards_are_filtered_and_paged(hall):
    first = await hall.alice.slash("cards", type="vt", element="FIRE")
    assert "24 VCard cards" in first.text
    await hall.alice.press("Next (2 of 3)")
    await hall.restart()
    last = await hall.alice.press("Next (3 of 3)")

    assert [option["label"] for option in last.menus[0]["options"]] == [
        "Sinder PL10",
        *(f"Yuzu PL{n}" for n in (8, 9, 10)),
    ]


async def test_a_filter_picks_its_game_and_a_bad_one_is_named(hall):
    assert "PROJECT:WAIFUR cards" in (await hall.alice.slash("cards", type="virus")).text
    assert "1 VCard card" in (await hall.alice.slash("cards", text="Cannoli: &")).text
    assert "No card has the element “ice”" in (await hall.alice.slash("cards", element="ice")).text
    assert "Water" in await hall.alice.suggestions("cards", "element", "wat")


async def test_a_question_gets_the_best_entry_with_its_source_and_a_few_near_ones(hall):
    answer = await hall.alice.slash("rule", question="does my guy keep his ability when he evolves")

    assert answer.text.startswith("### VCard: ")
    assert "A Duelhall ruling, unofficial" in answer.text
    assert "PL8" in answer.text
    assert 1 <= sum(button["label"].startswith("See: ") for button in answer.all_buttons) <= 3
    await hall.alice.press("Show the channel")
    assert hall.public[0].text.splitlines()[0] == answer.text.splitlines()[0]


@pytest.mark.parametrize(("keyword", "game"), [("undertow", "VCard"), ("escalation", "PROJECT:WAIFUR")])
async def test_a_keyword_finds_its_own_game(hall, keyword, game):
    assert (await hall.alice.slash("rule", question=keyword)).text.startswith(f"### {game}: ")


async def test_a_question_that_fits_both_games_shows_both_and_either_can_be_shared(hall):
    answer = await hall.alice.slash("rule", question="what if i run out of cards")
    assert "### VCard: Running out of cards\nAn empty deck does not lose" in answer.text
    assert "### PROJECT:WAIFUR: Running out of cards\nYou lose" in answer.text

    await hall.alice.press_id("show_rule:waifur:empty-deck")
    assert "You lose" in hall.public[0].text


async def test_a_button_leads_to_the_other_games_answer_and_back(hall):
    await hall.alice.slash("rule", question="can i mulligan", game="vcard")
    await hall.restart()
    assert (await hall.alice.press("PROJECT:WAIFUR instead")).text.startswith(
        "### PROJECT:WAIFUR: No mulligan"
    )
    assert (await hall.alice.press("VCard instead")).text.startswith("### VCard: ")

    assert "I have no VCard rule" in (await hall.alice.slash("rule", question="pdmg", game="vcard")).text
    assert "### PROJECT:WAIFUR: PDMG" in (await hall.alice.press("PROJECT:WAIFUR instead")).text


async def test_an_interaction_shows_both_sides_in_full_and_is_shared_whole(hall):
    both = (
        "### VCard: Butcher's Blade",
        "Several can answer one lock.",
        "### Bolster\nBolster protects a VT once",
    )
    answer = await hall.alice.slash("rule", question="bolster vs butchers blade")
    assert all(words in answer.text for words in (*both, "give −2 PL to that VT", "Unofficial"))

    await hall.alice.press("Show the channel")
    assert all(words in hall.public[0].text for words in both)


async def test_a_question_that_is_only_a_cards_name_shows_the_card(hall):
    assert (await hall.alice.slash("rule", question="what does buckler do")).text.startswith("### Buckler\n")
    assert (await hall.alice.slash("rule", question="echo")).text.startswith("### VCard: Echo\n")
    assert "Deal 2 CDMG" in (await hall.alice.press("Card: Echo")).text


async def test_a_question_that_names_a_card_leads_to_it(hall):
    await hall.alice.slash("rule", question="how many coins does camila let me save?")
    assert "keep 3 more Coins" in (await hall.alice.press("Card: Camila")).text


async def test_a_question_about_nothing_we_know_says_so(hall):
    assert (
        "I have no VCard or PROJECT:WAIFUR rule"
        in (await hall.alice.slash("rule", question="best pizza topping")).text
    )


@pytest.mark.parametrize(
    ("message", "names"),
    [
        ("is [[Pup]] better than [[ B ]] or [[pup]]?", ["pup", "B"]),
        ("`[[Pup]]` ``a ` [[B]]`` ```\n[[Tob]]\n``` [[Sky]]", ["Sky"]),
        ("> [[Pup]]\nno, [[Sky]]", ["Sky"]),
        ("[[Sky]]\n>>> [[Pup]]\n[[Tob]]", ["Sky"]),
        ("2 > 1 and [[Sky]] [[]] [[a\nb]]", ["Sky"]),
    ],
)
def test_names_in_code_and_quotes_are_not_mentions(message, names):
    assert mentioned_cards(message) == names


async def test_a_message_has_three_cards_looked_up_at_most(hall):
    found = await hall.bob.look_up_cards_in("[[Pup]] `[[Reaper]]` [[zzqq]] [[Lunge]] [[Tob]]")

    assert [line for line in found.text.splitlines() if line.startswith("###")] == ["### Pup", "### Lunge"]
    assert "No card is called “zzqq”" in found.text
    assert "first three" in found.text
    assert "names no card" in (await hall.bob.look_up_cards_in("hello")).text


async def test_look_up_works_in_a_dm(hall):
    assert (await hall.alice.slash_in_dm("card", name="B")).alt_texts
    assert "Jolt" in (await hall.alice.slash_in_dm("rule", question="jolt")).text


async def test_help_names_every_command(hall):
    text = (await hall.alice.slash("help")).text
    commands = {name.split()[0] for name in hall.manager().actor.available_commands(hall.channel)}

    assert [name for name in commands - {"help"} if f"/{name}" not in text] == []
    assert "VCard in short" in (await hall.alice.press("How to play VCard")).text


async def test_a_card_list_leads_to_the_other_games_matches(hall):
    assert "VCard cards" in (await hall.alice.slash("cards", text="draw")).text

    other = await hall.alice.press("PROJECT:WAIFUR cards")

    assert "PROJECT:WAIFUR card" in other.text
    assert "“draw”" in other.text


async def test_a_typed_filter_picks_its_game_says_how_it_was_read_and_keeps_its_order_over_pages(hall):
    (order,) = await hall.alice.suggestions("cards", "sort", "crit high")
    first = (
        await hall.alice.slash("cards", filter="weapon or skill cost under 3 not reversal", sort=order)
    ).text
    assert "Weapon or Skill · COST < 3 · not REVERSAL · by CRIT, highest first" in first
    await hall.restart()
    second = await hall.alice.press("Next (2 of 3)")

    crits = [int(crit) for crit in re.findall(r"· CRIT (\d+)", first + second.text)]
    assert len(crits) > 10
    assert crits == sorted(crits, reverse=True)


async def test_a_stat_in_the_text_is_compared(hall):
    assert set(re.findall(r"COST (\d)", (await hall.alice.slash("cards", text="cost 0")).text)) == {"0"}
    assert "PROJECT:WAIFUR cards" in (await hall.alice.slash("cards", text="pp 3")).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"filter": "hp>3", "game": "vcard"}, "VCard cards have PL, number and PL bonus, but no stat “hp”"),
        ({"filter": "weapon cost<"}, "“cost <” needs a whole number"),
        ({"text": "cost<"}, "“cost <” needs a whole number"),
        ({"sort": "cuteness"}, "not by “cuteness”"),
        ({"filter": " or ".join(["hp 10"] * 16)}, "too many parts"),
    ],
)
async def test_a_bad_filter_is_told_its_cause(hall, options, cause):
    assert cause in (await hall.alice.slash("cards", **options)).text


async def test_an_evolution_shows_the_ability_keywords_and_rulings_of_its_pl8(hall):
    await (judge := hall.manager()).slash("staff ruling", card="Camila PL8")
    await judge.fill(text="Count the Coins aloud.")

    card = await hall.alice.slash("card", name="camila 10")

    assert "From Camila PL8: Lock" in card.text
    assert all(words in card.text for words in ("Coins (rulebook)", "Camila has to be Backstage", "aloud"))
    assert "From Camila PL8: Lock" in (await hall.bob.look_up_cards_in("[[camila 9]]")).text
    assert "From Vesper" not in (await hall.alice.slash("card", name="vesper 2")).text


async def test_a_name_inside_longer_ones_offers_those_too_and_an_extra_word_is_passed_over(hall):
    card = await hall.alice.slash("card", name="pup")
    assert card.text.startswith("### Pup\n")
    assert {"Orca Pup", "Pyro Pup"} < set(card.buttons)
    assert (await hall.alice.slash("card", name="the reaper")).text.startswith("### Reaper\n")
