async def choose_option(person, label):
    await person.press("Options")
    return await person.press(label)


async def concede(person):
    await choose_option(person, "Concede")
    await person.press("Yes, concede")


async def test_conceding_asks_first_and_then_ends_the_match_for_everyone(hall):
    await hall.start()
    await choose_option(hall.bob, "Concede")
    await hall.bob.press("Keep playing")
    assert not hall.over
    old_move = hall.to_move().screen.move_ids[hall.to_move().screen.moves[0]]

    await concede(hall.bob)

    for seen in (hall.board, hall.alice.screen, hall.bob.screen):
        assert "Bob concedes, and Alice wins" in seen.text
    assert "This match is over" in (await hall.alice.press_id(old_move)).text


async def test_a_draw_needs_the_other_players_yes(hall):
    await hall.start()
    await choose_option(hall.alice, "Offer a draw")
    assert "Alice offers a draw" in hall.bob.screen.text

    assert "not offering" in (await hall.alice.press("Accept draw", hall.board)).text
    assert "no seat" in (await hall.carol.press("Accept draw", hall.board)).text
    await hall.restart()
    await hall.bob.press("Accept draw")

    assert "The players agree to a draw" in hall.board.text


async def test_a_draw_offer_can_be_refused(hall):
    await hall.start()
    await choose_option(hall.alice, "Offer a draw")
    await hall.bob.press("No draw")

    assert "offers a draw" not in hall.board.text
    assert not hall.over


async def test_a_rematch_is_one_press_each_and_keeps_the_decks_and_terms(hall):
    await hall.start(pace="slow", house_rules="max_ties=2")
    await concede(hall.alice)

    await hall.bob.press("Rematch")
    assert "already on offer" in (await hall.bob.press("Rematch", hall.board)).text
    await hall.alice.press("Rematch")

    assert len(hall.boards) == 2
    assert "Bob vs Alice" in hall.board.text
    assert "Slow pace: a day a turn · House rules: max_ties=2" in hall.board.text
    assert [deck.name for deck in await hall.env.bot.store.matches.decks(2)] == ["Wildfire", "Undertow"]


async def test_the_computer_always_takes_a_rematch(hall):
    await hall.alice.slash("play", game="vcard", opponent=hall.computer, deck="Undertow")
    await hall.alice.open_hand()
    assert "Offer a draw" not in (await hall.alice.press("Options")).buttons
    await hall.alice.press("Concede")
    await hall.alice.press("Yes, concede")

    assert (await hall.alice.press("Rematch")).has_decision
