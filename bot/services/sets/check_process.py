"""The part of a set check that runs in a `Worker`. It permanently limits that process's CPU and memory."""

import resource
import signal
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, NoReturn

from rules.core.game import AnyGame
from rules.games import GAMES
from rules.sets import BadSetError, ParsedSet, Trial

OUT_OF_MEMORY = "Reading that file ran past the memory limit."

MakeSet = Callable[[AnyGame], ParsedSet]
"""Reads a file or makes an edit. It is sent to another process, so it is a `partial` of a plain function."""


class Limits(NamedTuple):
    trial_seconds: float
    seconds: float
    memory: int


class CheckResult(NamedTuple):
    source: str = ""
    notes: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()


def _time_is_up(*_: object) -> NoReturn:
    raise TimeoutError


def _limit(seconds: float, memory: int) -> None:
    # Processor time, so that a busy machine refuses nothing that an idle one accepts.
    signal.signal(signal.SIGPROF, _time_is_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # The CPU limit holds even if the parent dies. The system may be stricter, or have no memory limit.
    for kind, most in (
        (resource.RLIMIT_CPU, int(time.process_time() + seconds) + 5),
        (resource.RLIMIT_AS, memory),
    ):
        with suppress(ValueError):
            resource.setrlimit(kind, (most, most))


def make_and_try(key: str, sources: list[str], make: MakeSet, limits: Limits) -> CheckResult:
    """Makes the set beside the sets with these sources, and plays trial games with it."""
    warnings.simplefilter("ignore")  # they may quote the file, and would go to the host's log
    try:
        game = GAMES[key]
        built_in = {each.source: each for each in game.pool.sets}
        sets = [built_in.get(source) or game.open_set(source) for source in sources]
        _limit(limits.seconds, limits.memory)  # the sets that are already here are not counted against it
        reading = make(game.with_sets(sets))
        last_start = time.process_time() + limits.trial_seconds
        notes = Trial(reading.game, reading.card_set, reading.changed).run(
            lambda: time.process_time() < last_start
        )
        return CheckResult(reading.card_set.source, (*reading.notes, *notes), reading.changed)
    except BadSetError as error:
        return CheckResult(problems=error.problems)
    except TimeoutError:
        return CheckResult(problems=("Reading that file ran past the time limit.",))
    except MemoryError:
        return CheckResult(problems=(OUT_OF_MEMORY,))
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
