"""Runs a contestant in a process of its own, on given cores, and checks its results."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from harness.build import BUILD, DATA, PEERS, PROGRAMS, SOURCE, progress, run
from harness.rows import Row

OURS = "ndarray"
COMPILED_PEERS = ["eigen", "xtensor"]
PYTHON_PEERS = ["numpy", "numexpr", "torch", "jax", "numba", "numba_parallel"]

Times = dict[str, float]  # microseconds, by row name


@contextmanager
def pinned(cores: int) -> Iterator[None]:
    """Pins the processes started inside it, always to the first cores of those allowed."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def python(module: str, *arguments: str, cache: str = "shared") -> str:
    """Runs a module in the peers' environment, with as many threads as there are cores."""
    env = {name: value for name, value in os.environ.items() if name not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")}
    threads = str(len(os.sched_getaffinity(0)))
    env |= {f"{pool}_NUM_THREADS": threads for pool in ("OMP", "MKL", "OPENBLAS", "NUMEXPR", "NUMBA")}
    env |= {"PYTHONPATH": str(SOURCE), "JAX_PLATFORMS": "cpu"}
    # Numba's cache does not tell a function's serial build from its parallel one.
    env["NUMBA_CACHE_DIR"] = str(BUILD / "cache" / cache)
    return run(PEERS / "bin" / "python", "-s", "-m", module, *arguments, env=env)


def make_inputs(rows: list[Row]) -> None:
    python("harness.data", "make", *(row.name for row in rows))


def time_compiled(contestant: str, rows: list[Row], results: str) -> Times:
    output = run(PROGRAMS / f"time_{contestant}", "--benchmark_format=json", results, *(DATA / r.name for r in rows))
    entries = json.loads(output)["benchmarks"] if output else []
    return {e["run_name"].split("/")[0]: e["real_time"] for e in entries if e.get("aggregate_name") == "median"}


def time_python(peer: str, rows: list[Row], results: str) -> Times:
    return dict(json.loads(python("harness.python_peer", peer, results, *(row.name for row in rows), cache=peer)))


def time_contestant(contestant: str, rows: list[Row], cores: int) -> Times:
    """Times the rows that a contestant has a workload for. Ends the program if a result is not NumPy's."""
    progress(f"Timing {contestant} on {cores} of the cores")
    time_rows = time_python if contestant in PYTHON_PEERS else time_compiled
    with tempfile.TemporaryDirectory(dir=BUILD) as results:
        with pinned(cores):
            times = time_rows(contestant, rows, results)
        faults = python("harness.data", "check", results, *times).splitlines()
    if contestant == OURS:
        faults += [f"{row.name}: no such workload" for row in rows if row.name not in times]
    if faults:
        sys.exit("\n".join([f"{contestant} disagrees with NumPy:", *faults]))
    return times


def peer_times(peer: str, rows: list[Row], cores: int, rerun: bool) -> Times:
    """A peer's times, from a new run or from the latest run of each row."""
    store = BUILD / "times" / f"{peer}-{cores}.json"
    stored: dict[str, float | None] = json.loads(store.read_text()) if store.exists() else {}
    if rerun:
        times = time_contestant(peer, rows, cores)
        stored |= {row.name: times.get(row.name) for row in rows}
        store.parent.mkdir(exist_ok=True)
        store.write_text(json.dumps(stored))
    if missing := [row.name for row in rows if row.name not in stored]:
        sys.exit(f"No stored time of {peer} with --cores {cores} for {', '.join(missing)}. Run without --reuse-peers.")
    return {name: time for name, time in stored.items() if time is not None}
