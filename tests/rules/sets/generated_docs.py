"""The docs that come from the code. `make docs` runs this to write them again."""

import json
from pathlib import Path

from rules.games import GAMES
from rules.sets import schema
from tests.rules.sets.guide_examples import with_current_text
from tests.rules.sets.vocabulary_pages import pages

DOCS = Path(__file__).parents[3] / "docs"
GUIDE = DOCS / "card-authors" / "effects.md"


def current():
    """What each file should hold."""
    schemas = {key: json.dumps(schema(game), indent=2, ensure_ascii=False) for key, game in GAMES.items()}
    return {
        **{DOCS / "schemas" / f"{key}.json": f"{text}\n" for key, text in schemas.items()},
        **{GUIDE.with_name(name): text for name, text in pages().items()},
        GUIDE: with_current_text(GUIDE.read_text(encoding="utf-8")),
    }


if __name__ == "__main__":
    for path, text in current().items():
        path.write_text(text, encoding="utf-8", newline="\n")
