#!/usr/bin/env python3
"""Builds and runs the benchmarks beside their peers, checks each result against NumPy's, and prints Markdown.

It fails if a result is wrong. A missed target is only reported, since timings are noisy.
"""

import argparse
import os
import re

from harness import build, compile_time, contestants, memory, report, speed
from harness.rows import ROWS

PARTS = ["speed", "memory", "compile"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", default="", metavar="REGEX", help="only the rows whose names match; see --list")
    parser.add_argument("--cores", type=int, nargs="+", default=[1, 2], metavar="N", help="core counts (default: 1 2)")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="only these parts")
    parser.add_argument("--reuse-peers", action="store_true", help="time only ndarray, against the peers' stored times")
    parser.add_argument("--list", action="store_true", help="print the names of the rows")
    options = parser.parse_args()

    rows = [row for row in ROWS if re.search(options.rows, row.name)]
    if not rows:
        parser.error(f"no row matches {options.rows}")
    if options.list:
        print("\n".join(row.name for row in rows))
        return
    available = len(os.sched_getaffinity(0))
    if not all(1 <= cores <= available for cores in options.cores):
        parser.error(f"--cores takes counts from 1 to {available} on this machine")

    programs = ["measure_memory"] if "memory" in options.only else []
    if "speed" in options.only:
        compiled = [contestants.OURS, *([] if options.reuse_peers else contestants.COMPILED_PEERS)]
        programs += [f"time_{contestant}" for contestant in compiled]
    build.install_peers()
    build.build(programs)
    contestants.make_inputs(rows)

    print(report.machine(), end="\n\n", flush=True)
    if "speed" in options.only:
        for cores in options.cores:
            print(speed.report(rows, cores, options.reuse_peers), end="\n\n", flush=True)
    if "memory" in options.only:
        print(memory.report(rows, options.cores), end="\n\n", flush=True)
    if "compile" in options.only:
        print(compile_time.report())


if __name__ == "__main__":
    main()
