import re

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


def restored(key, step):
    game = tables.with_blanks(GAMES[key])
    return Match.restore(game, game.pool, step.snapshot)


@pytest.mark.parametrize(
    ("key", "names", "says", "otherwise"),
    [
        ("vcard", ("bolster", "Butcher's Blade"), "Bolster protects", "−2 PL"),
        ("vcard", ("Ollie", "Coqui PL8"), "Bolster protects", "gets Decay 1"),
        ("vcard", ("Reaper", "Double Down"), "Double Down is cancelled", "+1 PL"),
        ("vcard", ("Reaper", "Reaper"), "Reaper is cancelled", None),
        ("vcard", ("Fire Shield", "Shylily PL8"), "against", "advantage +1"),
        ("vcard", ("Grass Shield", "advantage"), "combat", "advantage +1"),
        ("vcard", ("White Knight", "CottontailVA PL8"), "CottontailVA gets +1 PL", None),
        ("vcard", ("submerge", "Battle Cry"), "not Submerged", None),
        ("vcard", ("Laimu PL8", "Coqui PL8"), "Round 1: combat", None),
        ("vcard", ("Orca Pup", "Benson"), "plays the Mascot Benson", "comes into play"),
        ("vcard", ("Haze", "circuit"), "unlocks", None),
        (
            "waifur",
            ("Riposte", "Twin Fangs"),
            "misses",
            "A's Stand-in takes 1 CDMG. A's Stand-in takes 1 CDMG.",
        ),
        ("waifur", ("cancel", "Stinger"), "Stinger is cancelled. B's Stinger triggers", None),
        ("waifur", ("Buckler", "remote"), "Buckler installs on", None),
        ("waifur", ("Bloatware", "Cold Storage"), "−2 MB from Bloatware and +2 MB from Cold Storage", None),
    ],
)
def test_two_cards_meet_and_the_report_is_the_sandboxs_own_log(key, names, says, otherwise):
    result = played(key, *names)
    assert says in told(each.public for each in result.lines)
    assert otherwise in told(result.otherwise[1]) if otherwise else result.otherwise is None
    logged = [without_owners(each) for step in result.steps for each in step.events]
    assert (
        len([each for each in result.lines if without_owners(each) not in logged]) <= 1
    )  # a refusal or a sum


def without_owners(event):
    return re.sub(r"\b[AB]'s ", "", told([event.public]))


def test_the_step_before_the_last_is_the_response():
    steps = played("waifur", "Riposte", "Twin Fangs").steps
    assert restored("waifur", steps[0]).state.player == 1
    choices = restored("waifur", steps[-2]).view(0).decision.choices
    assert any(each.label.startswith("Download Riposte") for each in choices)


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("vcard", ("Electric Shield", "Tob PL8")),
        ("vcard", ("Froglodyte", "Double Down")),
        ("waifur", ("Firewall", "Spam Flood")),
        ("waifur", ("Intercept", "Riposte")),
    ],
)
def test_a_coincidence_is_no_meeting(monkeypatch, key, names):
    monkeypatch.setattr("rules.sandbox.interactions.MOST_TRIES", 60)
    assert played(key, *names) is None


@pytest.mark.parametrize(
    ("key", "title", "choice"),
    [
        ("vcard", "Reaper", "Play Reaper"),
        ("vcard", "Nihmune PL10", "Evolve Nihmune PL10"),
        ("vcard", "Shylily PL10", "Evolve Shylily PL10"),
        ("vcard", "Chabbit", "Play Chabbit"),
        ("vcard", "Bradley", "Play Bradley"),
        ("waifur", "Riposte", "Download Riposte"),
        ("waifur", "Quill LV3", "Upgrade Quill"),
        ("waifur", "Purge", "Download Purge"),
    ],
)
def test_a_card_to_try_is_offered_at_once_with_no_warning(key, title, choice):
    game = GAMES[key]
    ready = ready_to_use(game, game.house_rules(), game.pool.titled(title).id)
    assert ready.has_effect
    assert "locks" not in told(each.public for each in ready.step.events)
    match = restored(key, ready.step)
    (offered,) = [each for each in match.view(0).decision.choices if each.label.startswith(choice)]
    assert not offered.warning


def test_a_card_whose_text_was_never_at_work_is_not_said_to_be(monkeypatch):
    monkeypatch.setattr("rules.sandbox.interactions.TRIES_WITH_A_SECOND_CARD", 0)
    monkeypatch.setattr("rules.vcard.sandbox.props._Position._plays", lambda self, seat: ())
    game = GAMES["vcard"]
    assert not ready_to_use(game, game.house_rules(), game.pool.titled("Chabbit").id).has_effect


def test_a_servers_card_that_replaces_a_deletion_says_so():
    own = {
        "name": "Foundry",
        "program": [
            {
                "id": "P806-Fuse",
                "name": "Safety Fuse",
                "type": "support",
                "level": 2,
                "cost": 2,
                "mb": 1,
                "pp": 2,
                "global": [{"prevent": "deletion", "to": "host", "instead": {"delete": "this"}}],
            }
        ],
    }
    game = GAMES["waifur"]
    game = game.with_sets([*game.pool.sets, game.compile_set(own)])
    topics = [Topic(game.pool.titled(each).id) for each in ("Safety Fuse", "Spam Flood")]
    lines = play_out(game, game.house_rules(), topics).lines
    assert "Safety Fuse replaces the deletion." in told(each.public for each in lines)
