"""The steps and conditions of VCard that the engine carries out."""

from typing import Any

from rules.core.effects.language import Language
from rules.vcard.effects import conditions
from rules.vcard.effects.verbs import burning, coins, in_play, locks, moves, responses, setting_pl, timing
from rules.vcard.effects.vocabulary import VOCABULARY


def _pieces_or_true(language: Language, written: Any) -> Any:
    return written if written is True else language.parse("pieces", written)


def _side_or_pieces(language: Language, written: Any) -> Any:
    return language.parse(
        "pieces", {"allies": written, "pick": 1} if written in ("own", "enemy") else written
    )


_MODULES = (conditions, coins, in_play, setting_pl, burning, locks, moves, responses, timing)

EFFECTS = Language(VOCABULARY, (term for module in _MODULES for term in module.TERMS)).extended(
    (), **{"pieces or true": _pieces_or_true, "side or pieces": _side_or_pieces}
)
