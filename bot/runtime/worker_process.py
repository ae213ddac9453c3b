"""A `Worker`'s child: pickled calls on standard input, and their answers on standard output.

It is run by its path, since importing `bot` would load all of discord.py.
"""

import os
import pickle
import signal
import sys
import threading
import time
import traceback


def _die_with(parent: int) -> None:
    """Exits with the parent. An idle child would notice its input closing, but a busy one is not reading."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _answer(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        return pickle.dumps((True, function(*arguments)))
    except Exception:  # noqa: BLE001 - the parent raises it
        return pickle.dumps((False, traceback.format_exc()))


def main() -> None:
    parent, niceness = map(int, sys.argv[1:])
    os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches both, and the parent decides
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing printed is taken for an answer
    while size := calls.readline():
        answer = _answer(calls.read(int(size)))
        answers.write(b"%d\n%b" % (len(answer), answer))
        answers.flush()


if __name__ == "__main__":
    main()
