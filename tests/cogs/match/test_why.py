from tests.rules.vcard.scenario import scenario


async def arranged(hall, **options):
    hands = {"hand": ["Double Down", "Reaper", "Vei PL10", "Sinder"], "enemy_hand": ["Harpoon"]}
    await hall.arrange(scenario(hurried=True, own=["Sky", "Tob"], enemy=["Meat"], **hands), **options)
    return await hall.alice.press("Play Double Down")


async def test_it_opens_on_the_last_move_and_explains_a_number_and_a_refusal(hall):
    alice = hall.alice
    await arranged(hall)
    screen = await alice.press("Why?")
    assert "Alice plays Double Down." in screen.text
    assert "Double Down (unofficial card text): Give +1 PL each to 2 of your VTs." in screen.text

    screen = await alice.press("Alice's Tob")
    for words in ("9 PL", "8 PL is printed on it.", "+1 PL from effects", "get +1 PL. (Double Down)"):
        assert words in screen.text
    screen = await alice.press("Vei PL10")
    assert "you have no PL9 of the Vei line in play" in screen.text
    assert "PL9s and PL10s are only evolutions (rulebook)" in screen.text
    assert "End turn" in (await alice.press("Back to my hand")).buttons


async def test_a_spectator_is_told_nothing_of_a_hand(hall):
    await arranged(hall)
    await hall.alice.press("End turn")
    first = await hall.carol.press("Why?", hall.board)
    seen = [first.text, *first.options, *first.options.values()]
    seen += [(await hall.carol.press(label)).text for label in list(first.options)[-11:]]
    assert len(first.options) > 5
    assert [each for each in seen for name in ("Reaper", "Harpoon", "Sinder") if name in each] == []


async def test_it_gives_the_servers_ruling_with_its_judge(hall, staff):
    await staff[2].slash("card", name="Double Down")
    await staff[2].press("Add a ruling")
    await staff[2].fill(text="Never on a Tuesday.")
    await arranged(hall)
    screen = await hall.bob.press("Why?")
    assert "Never on a Tuesday." in screen.text
    assert "This server's ruling, by Judy" in screen.text
