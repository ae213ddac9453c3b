"""Checks one set in a process of its own: a request on standard input, a verdict on standard output."""

import json
import resource
import signal
import sys
import time
from contextlib import suppress
from typing import Any, NoReturn

from rules.games import GAMES
from rules.sets import BadSetError, Trial, read


def _time_is_up(*_: object) -> NoReturn:
    raise TimeoutError


def _limit(seconds: float, memory: int) -> None:
    # Processor time, so that a busy machine refuses nothing that an idle one accepts.
    signal.signal(signal.SIGPROF, _time_is_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # The first outlasts a parent that has died. The system may already be stricter, or lack the second.
    for kind, most in ((resource.RLIMIT_CPU, int(seconds) + 5), (resource.RLIMIT_AS, memory)):
        with suppress(ValueError):
            resource.setrlimit(kind, (most, most))


def _verdict(request: dict[str, Any], content: bytes) -> dict[str, Any]:
    game = GAMES[request["game"]]
    built_in = {each.source: each for each in game.pool.sets}
    sets = [built_in.get(source) or game.compile_set(json.loads(source)) for source in request["sets"]]
    reading = read(game.with_sets(sets), request["filename"], content, request["name"])
    last_start = time.process_time() + request["trial_seconds"]
    notes = Trial(reading.game, reading.card_set).run(lambda: time.process_time() < last_start)
    return {"source": reading.card_set.source, "notes": [*reading.notes, *notes]}


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    content = sys.stdin.buffer.read()
    try:
        _limit(request["seconds"], request["memory"])
        verdict = _verdict(request, content)
    except BadSetError as error:
        verdict = {"problems": error.problems}
    except TimeoutError:
        verdict = {"problems": ["Reading that file ran past the time limit."]}
    except MemoryError:
        verdict = {"problems": ["Reading that file ran past the memory limit."]}
    signal.setitimer(signal.ITIMER_PROF, 0)
    json.dump(verdict, sys.stdout)


if __name__ == "__main__":
    main()
