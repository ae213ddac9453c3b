from rules.games import GAMES
from tests.cogs.leagues import Event


async def test_a_ban_tells_nobody_else_whose_deck_it_rules_out(hall):
    game = GAMES["vcard"]
    first, second = game.starters[:2]
    card = game.pool.cards[min(set(first.cards) - set(second.cards))]
    cup = await Event.create(hall, 3, format="ladder")
    ann, ben, cy = cup.people.values()
    await ben.slash("league join", deck=second.name)

    async def seen_by_ben():
        commands = ("league show", "league standings")
        screens = [(await ben.slash(each)).text for each in commands]
        return [*screens, cup.home.text, hall.pings(ann), (await ben.slash("league deck", member=ann)).text]

    before = await seen_by_ben()
    await cup.staff("league limit", card=card.id, to=0)
    assert await seen_by_ben() == before
    assert not any("Ann" in seen.text for seen in cup.notices(""))

    assert "no deck that is legal" in (await ann.slash("league show")).text
    assert "no deck that is legal" in (await cy.slash("league challenge", opponent=ben)).text
    await ben.slash("league challenge", opponent=ann)
    assert "no deck that is legal" in (await ann.slash("league play")).text
    await ann.slash("league join", deck=second.name)
    await ann.slash("league play")
    assert len(hall.boards) == 1
