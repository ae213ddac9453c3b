"""How typed dates are read: `python -m tests.benchmarks.dates tests/benchmarks/unseen_dates.toml`."""

import sys
import tomllib
from collections import Counter
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.errors import UserError
from bot.records.dates import AmbiguousTimeError, parse_time


def verdict(case, now):
    expected = case["expect"]
    try:
        reading = parse_time(case["written"], case["zone"], now)
    except AmbiguousTimeError:
        return "as labelled" if expected == "ask" else "asked needlessly"
    except UserError:
        return "as labelled" if expected == "refuse" else "refused though clear"
    if expected in ("ask", "refuse"):
        return "misread"
    local, _, zone = expected.rpartition(" ")
    meant = datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone))
    return "as labelled" if reading.at == meant.timestamp() else "misread"


def main(path):
    batch, counts = tomllib.loads(Path(path).read_text()), Counter()
    now = datetime.fromisoformat(batch["now"]).timestamp()
    for case in batch["time"]:
        counts[found := verdict(case, now)] += 1
        if found != "as labelled":
            print(f"{found}: {case['written']}")
    print(dict(counts))


if __name__ == "__main__":
    main(sys.argv[1])
