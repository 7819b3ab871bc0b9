"""Times every function of the NumPy oracle beside NumPy, small and large, contiguous and strided, worst first.

It needs the oracle's modules and tests/oracle on PYTHONPATH: `.ci/full functions` builds them and runs it.
"""

import argparse
import importlib
import re
import statistics
import timeit
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Protocol

from harness.cores import pin
from harness.report import table

ORACLE = Path(__file__).resolve().parents[1] / "tests" / "oracle"
SIZES = {"small": 100, "large": 250_000}
FLOOR = 0.9


class Case(Protocol):
    name: str
    reference: Callable[..., object]
    arguments: Callable[[object], tuple[object, ...]]


@dataclass(frozen=True)
class Timing:
    name: str
    dtype: str
    inputs: str
    ours: float
    numpy: float

    @property
    def ratio(self) -> float:
        return self.numpy / self.ours


def seconds_per_call(run: Callable[[int], float], batches: int) -> float:
    """The best of some batches of at least a millisecond. `run(n)` gives the seconds of n calls."""
    repeats = max(1, int(1e-3 / max(run(1), 1e-7)))
    return min(run(repeats) for _ in range(batches)) / repeats


def measure(library: ModuleType, case: Case, dtype: str, size: str, strided: bool, batches: int = 3) -> Timing:
    def arguments() -> tuple[object, ...]:
        return case.arguments(importlib.import_module("draw").Typical(dtype, SIZES[size], strided))

    ours, theirs = arguments(), arguments()
    timer = timeit.Timer("call(*arguments)", globals={"call": case.reference, "arguments": theirs})
    timing = Timing(
        case.name,
        dtype,
        f"{size}, {'strided' if strided else 'contiguous'}",
        seconds_per_call(lambda repeats: library.call(case.name, dtype, ours, repeats), batches),
        seconds_per_call(timer.timeit, batches),
    )
    return measure(library, case, dtype, size, strided, 15) if timing.ratio < FLOOR and batches == 3 else timing


def timings(topic: str, pattern: str, threads: int) -> Iterator[Timing]:
    test = getattr(importlib.import_module(f"test_{topic}"), f"test_{topic}", None)
    if test is None:  # The topic has no drawn cases.
        return
    test.library.set_num_threads(threads)
    cases = {case.name: case for case in test.cases if case.timed and re.search(pattern, case.name)}
    for name, dtype in test.library.bindings:
        if name in cases:
            for size in SIZES:
                yield from (measure(test.library, cases[name], dtype, size, strided) for strided in (False, True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topics", nargs="+", default=sorted(path.stem[5:] for path in ORACLE.glob("test_*.py")))
    parser.add_argument("--functions", default="", metavar="REGEX")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--worst", type=int, default=25, metavar="N", help="how many to list, beyond those that miss")
    options = parser.parse_args()

    pin(options.threads)
    warnings.simplefilter("ignore")
    found = [timing for topic in options.topics for timing in timings(topic, options.functions, options.threads)]
    found.sort(key=lambda timing: timing.ratio)
    misses = sum(timing.ratio < FLOOR for timing in found)
    lines = [
        [f"`{t.name}`", t.dtype, t.inputs, f"{t.ours * 1e6:.4g}", f"{t.numpy * 1e6:.4g}", f"{t.ratio:.2f}x"]
        for t in found[: misses + options.worst]
    ]
    print(table(["Function", "Type", "Inputs", "ndarray, µs", "NumPy, µs", "Ratio"], lines))
    mean = statistics.geometric_mean(timing.ratio for timing in found)
    print(f"\n{len(found)} timings, {misses} under {FLOOR}x. Geometric mean {mean:.2f}x.")


if __name__ == "__main__":
    main()
