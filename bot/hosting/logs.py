"""The host's log: one JSON object a line, or text on a terminal, with no token and no hidden card.

Any exception's message may quote a hand, so it is left out unless its kind is known to be safe.
Its type and its traceback's lines of source stay.
"""

import json
import logging
import re
import sqlite3
import sys
import threading
import traceback
from datetime import UTC, datetime
from typing import TextIO

import aiohttp
import discord
from pydantic import ValidationError

from bot.runtime.network import is_network_failure
from bot.runtime.workers import WorkerError
from bot.store.files import DatabaseError

_SAFE = (OSError, ImportError, aiohttp.ClientError, discord.ConnectionClosed, DatabaseError)
_INTERACTION_TOKEN = re.compile(r"((?:webhooks|interactions)/\d+/)[^/\s?'\"]+|aW50ZXJhY3Rpb246[\w-]+")
_WORKER_FRAME = re.compile(r'^  File ".+", line \d+, in .+$|^[\w.]+(?:Error|Exception)\b', re.MULTILINE)
_REFUSED_FIELD = re.compile(r"^In ([\w.]+):", re.MULTILINE)
_PUBLIC_PART = {
    "asyncio": re.compile(r"[^\n(<]*"),  # the rest may show a task's exception, or a callback's arguments
    "py.warnings": re.compile(r".*?Warning|"),  # pydantic's warnings quote the value
}
_LONGEST_CHAIN = 10


def _safe_detail(error: BaseException) -> str:
    if isinstance(error, discord.HTTPException):
        return ", ".join(
            [f"status {error.status}", f"code {error.code}", *_REFUSED_FIELD.findall(error.text)]
        )
    if isinstance(error, ValidationError):
        return f"{error.title}: {', '.join(sorted({problem['type'] for problem in error.errors()}))}"
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorname", "")
    if isinstance(error, WorkerError):
        what, _, trace = str(error).partition("\n")
        return "\n".join([what, *_WORKER_FRAME.findall(trace)])
    return str(error) if isinstance(error, _SAFE) else ""


def _summary(error: BaseException) -> str:
    return ": ".join(filter(None, (type(error).__name__, _safe_detail(error))))


def _trace(error: BaseException, depth: int = 0) -> str:
    """Causes first, as Python prints them."""
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    earlier = [*filter(None, [cause]), *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())]
    before = [f"{_trace(each, depth + 1)}\nwhich led to:\n" for each in earlier if depth < _LONGEST_CHAIN]
    return "".join([*before, *traceback.format_tb(error.__traceback__), _summary(error)])


def _message(record: logging.LogRecord) -> str:
    def safe(value: object) -> object:
        return _summary(value) if isinstance(value, BaseException) else value

    text = str(safe(record.msg))
    if record.args:
        text %= tuple(map(safe, record.args)) if isinstance(record.args, tuple) else record.args
    public = _PUBLIC_PART[record.name].match(text) if record.name in _PUBLIC_PART else None
    return public[0] if public else text


def scrubbed(text: str, token: str) -> str:
    return _INTERACTION_TOKEN.sub(r"\1[token]", text.replace(token, "[token]"))


class Formatter(logging.Formatter):
    def __init__(self, token: str, *, readable: bool) -> None:
        super().__init__()
        self._token, self._readable = token, readable

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        # discord.py calls a dropped connection or a late suggestion an error, and then carries on.
        survived = error is not None and record.name.startswith("discord.") and is_network_failure(error)
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": "WARNING" if survived else record.levelname,
            "logger": record.name,
            "message": scrubbed(_message(record), self._token),
        }
        if error is not None:
            entry["exception"] = scrubbed(_trace(error), self._token)
        if not self._readable:
            return json.dumps(entry)
        line = "{time} {level:<7} {logger}: {message}".format_map(entry)
        return f"{line}\n{entry['exception']}" if error is not None else line


def _log_uncaught(error: BaseException | None) -> None:
    logging.getLogger("bot").error("Nothing caught this", exc_info=error)


def start_logging(token: str, stream: TextIO) -> None:
    """Also captures what Python itself would print, such as warnings and uncaught exceptions."""
    handler = logging.StreamHandler(stream)
    handler.setFormatter(Formatter(token, readable=stream.isatty()))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(logging.INFO)
    logging.captureWarnings(capture=True)
    logging.raiseExceptions = False  # or a line that cannot be written is printed raw, with its arguments
    sys.excepthook = lambda _kind, error, _trace: _log_uncaught(error)
    sys.unraisablehook = lambda details: _log_uncaught(details.exc_value)
    threading.excepthook = lambda details: _log_uncaught(details.exc_value)
