"""The line that names a deck."""

import json
import re

from rules.decklists.lines import uncommented, without_markup

_STATED = re.compile(r"\"?(?:deck(?: ?(?:name|title|list))?|title|name) ?:[\s,;]*(.*)", re.IGNORECASE)
_SIZE = re.compile(r"\(?\d+(?: cards)?\)?", re.IGNORECASE)
_PLAIN = re.compile(r"[^\W_][\w '’&!?.,:()+-]*")


def stated_title(text: str) -> str | None:
    """The name in "Deck: Wildfire". In double quotes it is taken literally."""
    if not (stated := _STATED.fullmatch(without_markup(text))):
        return None
    if stated[1].startswith('"'):
        try:
            return str(json.loads(stated[1].rstrip(",;")))
        except ValueError:
            pass
    name = bare_title(stated[1])
    return name if name and not _SIZE.fullmatch(name) else None


def bare_title(text: str) -> str:
    return uncommented(text, keep_numbers=True).strip(' \t,;|"=-')


def title_line(name: str) -> str:
    if _PLAIN.fullmatch(name) and stated_title(line := f"Deck: {name}") == name:
        return line
    # Escaped too: what would end a code fence or a line, or pass for emphasis.
    quoted = json.dumps(name, ensure_ascii=False)
    safe = (each if each.isprintable() and each not in "`*" else _escaped(each) for each in quoted)
    return f"Deck: {''.join(safe)}"


def _escaped(character: str) -> str:
    return f"\\u{ord(character):04x}" if character.isascii() else json.dumps(character)[1:-1]
