"""Times one Python peer, and prints the microseconds of each row as JSON. Runs in the peers' environment.

python -m harness.python_peer PEER RESULT_FOLDER ROW...

The module peers/PEER_workloads.py has a function for each workload that the peer can run. It may also have
`convert(array)`, which gives the peer's own kind of input, and `prepare(function)`, which compiles a workload.
"""

import importlib
import json
import math
import statistics
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType

import numpy as np

from harness.data import load_inputs
from harness.rows import BY_NAME, Row

# As in support/main.cpp.
MINIMUM_SECONDS = 0.03
REPETITIONS = 7


def median_microseconds(call: Callable[[], object]) -> float:
    calls = 1
    while (seconds := timeit.timeit(call, number=calls)) < MINIMUM_SECONDS:
        calls = math.ceil(calls * min(10, 1.2 * MINIMUM_SECONDS / seconds))
    return statistics.median(timeit.repeat(call, number=calls, repeat=REPETITIONS)) / calls * 1e6


def time_row(peer: ModuleType, row: Row, results: Path) -> float:
    convert = getattr(peer, "convert", lambda array: array)
    prepare = getattr(peer, "prepare", lambda function: function)
    call = partial(prepare(getattr(peer, row.workload)), *map(convert, load_inputs(row)))
    result = call()
    # Numba hands back a float32 scalar as a Python float.
    np.save(results / f"{row.name}.npy", np.asarray(result, row.inputs[0].dtype if type(result) is float else None))
    del result
    return median_microseconds(call)


def main(peer_name: str, results: str, *names: str) -> None:
    peer = importlib.import_module(f"peers.{peer_name}_workloads")
    rows = [BY_NAME[name] for name in names if hasattr(peer, BY_NAME[name].workload)]
    print(json.dumps({row.name: time_row(peer, row, Path(results)) for row in rows}))


if __name__ == "__main__":
    main(*sys.argv[1:])
