"""Times products, decompositions, transforms and random draws beside NumPy, at the sizes in calls/TOPIC.py.

It needs the oracle's modules and tests/oracle on PYTHONPATH: `.ci/full numerics` builds them and runs it.
"""

import argparse
import importlib
import re
import statistics
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from harness.cores import pin
from harness.report import table, verdict

CALLS = Path(__file__).resolve().parent / "calls"
SPIN_SECONDS = 0.25  # for which the idle threads of NumPy's BLAS may keep a core busy


def seconds_per_call(run: Callable[[int], float]) -> float:
    """The median of five batches of at least 20 ms, or one call if that takes a second. `run(n)` times n calls."""
    if (first := run(1)) > 1:
        return first
    repeats = max(1, int(0.02 / max(run(1), 1e-7)))
    return statistics.median(run(repeats) for _ in range(5)) / repeats


def lines(topic: str, pattern: str, cores: int) -> Iterator[list[str]]:
    test = getattr(importlib.import_module(f"test_{topic}"), f"test_{topic}")
    test.library.set_num_threads(cores)
    references = {case.name: case.reference for case in test.cases}
    for call in importlib.import_module(f"calls.{topic}").CALLS:
        if re.search(pattern, f"{call.title} {call.dtype}"):
            arguments = call.arguments()
            time.sleep(SPIN_SECONDS if cores > 1 else 0)
            ours = seconds_per_call(partial(test.library.call, call.case, call.dtype, arguments))
            numpy = seconds_per_call(timeit.Timer(partial(references[call.case], *arguments)).timeit)
            ratio = numpy / ours
            times = [f"{float(f'{seconds * 1e6:.3g}'):g}" for seconds in (ours, numpy)]
            yield [call.title, call.dtype, *times, f"{ratio:.2f}x", f"{call.target:g}x", verdict(ratio >= call.target)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topics", nargs="+", default=sorted(path.stem for path in CALLS.glob("*.py")))
    parser.add_argument("--rows", default="", metavar="REGEX")
    parser.add_argument("--cores", type=int, default=1)
    options = parser.parse_args()

    pin(options.cores)
    for topic in options.topics:
        found = list(lines(topic, options.rows, options.cores))
        print(table(["Call", "Type", "ndarray, µs", "NumPy, µs", "Ratio", "Target", "Verdict"], found), end="\n\n")


if __name__ == "__main__":
    main()
