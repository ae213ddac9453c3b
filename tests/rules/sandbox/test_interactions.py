import pytest

from rules.core.engine.events import with_names
from rules.core.match import Match
from rules.games import GAMES
from rules.sandbox import tables
from rules.sandbox.interactions import Topic, play_out, ready_to_use


def played(key, *names):
    game = GAMES[key]
    topics = [Topic(entry=each) if each.islower() else Topic(game.pool.titled(each).id) for each in names]
    return play_out(game, game.house_rules(), topics)


def told(lines):
    return with_names(" ".join(lines), "AB")


@pytest.mark.parametrize(
    ("key", "names", "says", "otherwise"),
    [
        ("vcard", ("bolster", "Butcher's Blade"), "Bolster protects", "−2 PL"),
        ("vcard", ("Ollie", "Coqui PL8"), "Bolster protects", "gets Decay 1"),
        ("vcard", ("Reaper", "Double Down"), "Double Down is cancelled", "+1 PL"),
        ("vcard", ("Fire Shield", "Shylily PL8"), "against", "advantage +1"),
        ("vcard", ("White Knight", "CottontailVA PL8"), "CottontailVA gets +1 PL", ""),
        ("vcard", ("submerge", "Battle Cry"), "not Submerged", ""),
        ("waifur", ("Riposte", "Twin Fangs"), "Twin Fangs misses", "takes 1 CDMG"),
        ("waifur", ("cancel", "Stinger"), "Stinger is cancelled. B's Stinger triggers", ""),
        ("waifur", ("Bloatware", "Cold Storage"), "−2 MB from Bloatware and +2 MB from Cold Storage", ""),
    ],
)
def test_two_cards_meet_and_the_report_is_the_sandboxs_own_log(key, names, says, otherwise):
    result = played(key, *names)
    assert says in told(each.public for each in result.lines)
    assert otherwise in told(result.otherwise[1] if result.otherwise else ())
    logged = [each for step in result.steps for each in step.events]
    assert len([each for each in result.lines if each not in logged]) <= 1  # a refusal or a sum


def test_cards_that_cannot_meet_are_not_said_to(monkeypatch):
    monkeypatch.setattr("rules.sandbox.interactions.MOST_TRIES", 40)
    assert played("vcard", "Electric Shield", "Tob PL8") is None


@pytest.mark.parametrize(
    ("key", "title", "choice"),
    [
        ("vcard", "Reaper", "Play Reaper"),
        ("vcard", "Nihmune PL10", "Evolve Nihmune PL10"),
        ("vcard", "Bradley", "Play Bradley"),
        ("waifur", "Riposte", "Download Riposte"),
        ("waifur", "Quill LV3", "Upgrade Quill"),
        ("waifur", "Purge", "Download Purge"),
    ],
)
def test_a_card_to_try_is_offered_at_once_with_no_warning(key, title, choice):
    game = GAMES[key]
    steps, sandbox = (
        ready_to_use(game, game.house_rules(), game.pool.titled(title).id),
        tables.with_blanks(game),
    )
    match = Match.restore(sandbox, sandbox.pool, steps[-1].snapshot)
    (offered,) = [each for each in match.view(0).decision.choices if each.label.startswith(choice)]
    assert not offered.warning
