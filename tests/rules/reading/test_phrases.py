"""What the bot says that it will do, for each text in vcard.txt and waifur.txt."""

from pathlib import Path

import pytest

from tests.rules.reading.reading import card_of


def cases():
    for game in ("vcard", "waifur"):
        lines = Path(__file__).with_name(f"{game}.txt").read_text(encoding="utf-8").splitlines()
        lines = [line for line in lines if line and not line.startswith("#")]
        for written, reading in zip(lines[::2], lines[1::2], strict=True):
            kind, timing, text = map(str.strip, written.split("|", 2))
            yield pytest.param(game, kind, timing, text, reading.strip(), id=f"{game}: {text}")


@pytest.mark.parametrize(("game", "kind", "timing", "text", "reading"), list(cases()))
def test_a_text_is_read_rightly_or_left_by_hand(game, kind, timing, text, reading):
    card = card_of(game, kind, text.replace(" ¶ ", "\n"), timing)
    assert ("by hand" if card.by_hand else card.text.replace("\n", " ¶ ")) == reading
    assert bool(card.unread) == card.by_hand
