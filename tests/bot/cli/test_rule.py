import json

from bot.cli import main


def rule(capsys, *arguments):
    status = main(["rule", *arguments])
    return status, *capsys.readouterr()


def test_json_has_the_best_answer_first(capsys):
    status, out, _ = rule(capsys, "burn", "--game", "vcard", "--json")

    best = json.loads(out)["answers"][0]
    assert status == 0
    assert list(best) == ["id", "title", "text", "source", "game"]
    assert (best["id"], best["source"]) == ("burn", "rulebook")


def test_json_is_empty_when_nothing_fits(capsys):
    assert rule(capsys, "best pizza topping", "--game", "waifur", "--json") == (0, '{"answers": []}\n', "")


def test_the_readable_form_says_when_nothing_fits(capsys):
    assert rule(capsys, "pizza", "--game", "vcard") == (0, "Nothing in the VCard rules fits that.\n", "")


def test_the_readable_form_marks_what_is_unofficial(capsys):
    _, out, _ = rule(capsys, "does", "decay", "stack", "--game", "vcard")

    assert out.startswith("VCard: Decay adds up (a Duelhall ruling, unofficial)\n")
    assert "Decay (from the rulebook, in our words)\n" in out


def test_house_rules_change_the_answer(capsys):
    _, out, _ = rule(capsys, "timeout", "--game", "waifur", "--house-rules", "timeout", "--json")
    assert "TIMEOUT is on." in json.loads(out)["answers"][0]["text"]


def test_an_unknown_house_rule_is_refused(capsys):
    status, out, errors = rule(capsys, "tie", "--game", "vcard", "--house-rules", "max_tie=3")

    assert (status, out) == (1, "")
    assert "Did you mean max_ties?" in errors


def test_with_no_game_each_that_fits_answers_and_keeps_its_own_house_rules(capsys):
    def found(*arguments):
        return json.loads(rule(capsys, *arguments, "--json")[1])["answers"]

    assert {each["game"] for each in found("does burn stack")} == {"vcard"}
    both = found("what if i run out of cards")[:2]
    assert {(each["game"], each["id"]) for each in both} == {
        ("vcard", "empty-deck"),
        ("waifur", "empty-deck"),
    }
    assert "TIMEOUT is on." in found("timeout", "--house-rules", "timeout")[0]["text"]
    assert "Did you mean max_ties?" in rule(capsys, "tie", "--house-rules", "max_tie=3")[2]
