import pytest

from cogs.match.screens.news import digest
from cogs.ui.layout import Screen

PLAYS = [f"**Ann** plays card number {number}." for number in range(30)]
COMBAT = ["-# Round 1: combat", "Sky 10 against Vei 8.", "🏅 **Ann** wins the combat, and leads 1–0."]


def test_news_gets_a_line_each_until_it_has_to_run_together():
    assert digest(PLAYS[:4], 4) == PLAYS[:4]
    assert digest(PLAYS[:8], 4) == [" ".join(PLAYS[:8])]


def test_news_that_cannot_fit_loses_its_oldest_and_shows_it():
    (line,) = digest(PLAYS, 4)

    assert line.startswith("… ")
    assert line.endswith(PLAYS[-1])


def test_a_score_stays_between_whatever_fits_around_it():
    assert digest([*COMBAT, *PLAYS], 5)[:2] == COMBAT[1:]
    before, *combat = digest([*PLAYS, *COMBAT], 5)
    assert before.endswith(PLAYS[-1])
    assert combat == COMBAT[1:]


@pytest.mark.parametrize("letter", ["a", "🃏"])
def test_too_much_text_is_cut_from_the_longest_part(letter):
    screen = Screen()
    screen.text(letter * 3995)
    screen.text("Your turn.")

    long, prompt = (part["content"] for part in screen.view.to_components()[0]["components"])

    assert len((long + prompt).encode("utf-16-le")) // 2 <= 4000
    assert prompt == "Your turn."


def _characters(definition):
    parts = (*definition.get("options", ()), *definition.get("choices", ()))
    own = sum(len(str(definition.get(field, ""))) for field in ("name", "description", "value"))
    return own + sum(map(_characters, parts))


async def test_every_command_tree_is_within_discords_limit(hall):
    tree = hall.env.bot.tree
    assert max(_characters(command.to_dict(tree)) for command in tree.get_commands()) <= 8000
