"""Headings and cells as collectors write them."""

import pytest

from rules.games import GAMES
from rules.sets import BadSetError, read

WAIFUR = GAMES["waifur"]


@pytest.mark.parametrize(("game", "kind"), [("vcard", "Ally"), ("waifur", "skill")])
def test_a_number_sign_makes_a_heading_the_id(game, kind):
    (card,) = read(GAMES[game], "x.csv", f"Card #,Name,Type\nXY-001,Hat,{kind}\n".encode()).card_set.cards
    assert (card.id, card.name) == ("XY-001", "Hat")


@pytest.mark.parametrize("sheet", [b"name,type,Toughness\nHat,support,3\n", b"name,hp,Toughness\nAda,3,3\n"])
def test_a_refusal_names_the_columns_that_were_ignored(sheet):
    with pytest.raises(BadSetError, match="Ignored the column 'Toughness'") as refused:
        read(WAIFUR, "x.csv", sheet)
    assert len(refused.value.problems) == 1


def test_a_number_may_carry_its_unit_and_a_sheet_with_no_text_gets_a_note():
    reading = read(WAIFUR, "x.csv", b"name,type,hp,mb\nAda,waifur,HP 12,6MB\n")
    assert [(card.hp, card.mb) for card in reading.card_set.cards] == [(12, 6)]
    assert [note.partition(",")[0] for note in reading.notes] == ["No card has any text"]


def test_text_may_hold_a_joined_emoji():
    text = "DRAW 1 \U0001f469\u200d\U0001f4bb"
    reading = read(WAIFUR, "x.csv", f"name,type,text\nHat,skill,{text}\n".encode())
    assert (text in reading.card_set.cards[0].text, reading.notes) == (True, ())


def test_a_line_of_dashes_a_level_with_an_exponent_and_full_width_letters_are_taken():
    sheet = "name,type,level,hp,cost\n,,-,-,$\nAda,Ｗａｉｆｕｒ,2E+00,12,\n---,---,---,---,---\n"
    assert [card.title for card in read(WAIFUR, "x.csv", sheet.encode()).card_set.cards] == ["Ada LV2"]

    sheet = "name,type,pl,element,partner\nＡｄａ,ＶＴ,8E+00,Fire,\nTuk,Mascot,,Fire,Ada\n"
    cards = read(GAMES["vcard"], "x.csv", sheet.encode()).card_set.cards
    assert [(card.level, card.line) for card in cards if card.name == "Tuk"] == [(0, cards[0].id)]
