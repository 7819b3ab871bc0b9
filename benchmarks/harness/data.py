"""Makes the input files, and checks results against NumPy's. Runs in the peers' environment.

python -m harness.data make ROW...
python -m harness.data check RESULT_FOLDER ROW...    prints a line for each wrong result
"""

import shutil
import sys
import zlib
from pathlib import Path

import numpy as np

from harness.build import DATA
from harness.rows import BY_NAME, Input, Row
from peers import numpy_workloads
from peers.numpy_workloads import Array


def draw(generator: np.random.Generator, spec: Input) -> Array:
    values = generator.uniform(spec.low, spec.high, spec.shape).astype(spec.dtype)
    match spec.pattern:
        case "sorted":
            return np.sort(values)
        case "reversed":
            return np.sort(values)[::-1].copy()
        case "constant":
            return np.full_like(values, values[0])
        case "few":
            return generator.choice(values[:16], spec.shape)
    return values


def load_inputs(row: Row) -> list[Array]:
    return [np.load(DATA / row.name / f"{index}.npy") for index in range(len(row.inputs))]


def expected(row: Row) -> Array:
    return np.asarray(getattr(numpy_workloads, row.workload)(*load_inputs(row)))


def make(row: Row) -> None:
    """Writes a row's inputs, unless they are there and up to date, and the size in bytes of its result."""
    folder = DATA / row.name
    stamp = folder / "inputs.txt"
    if stamp.exists() and stamp.read_text() == repr(row.inputs):
        return
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    generator = np.random.default_rng(zlib.crc32(row.name.encode()))
    for index, spec in enumerate(row.inputs):
        np.save(folder / f"{index}.npy", draw(generator, spec))
    (folder / "result_bytes.txt").write_text(str(expected(row).nbytes))
    stamp.write_text(repr(row.inputs))


def fault(row: Row, result: Array) -> str | None:
    """Compares flat, since Eigen has no arrays of three axes."""
    wanted = expected(row)
    if (result.dtype, result.size) != (wanted.dtype, wanted.size):
        return f"{result.size} of {result.dtype}, not {wanted.size} of {wanted.dtype}"
    if not result.flags.c_contiguous:
        return "not in C order"
    if row.normal:
        mean, deviation = result.mean(dtype=float), result.std(dtype=float)
        return None if max(abs(mean), abs(deviation - 1)) < 5 / result.size**0.5 else f"mean {mean}, sd {deviation}"
    if row.positions:
        if np.unique(result).size != result.size:
            return "a position repeats"
        result, wanted = (load_inputs(row)[0][positions] for positions in (result, wanted))
    error = np.abs(result.ravel() - wanted.ravel()).max() / np.abs(wanted).max()
    return None if error <= row.tolerance else f"relative error {error:.2g}, over {row.tolerance:g}"


def check(folder: Path, row: Row) -> None:
    if message := fault(row, np.load(folder / f"{row.name}.npy")):
        print(f"{row.name}: {message}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["make", *names]:
            for name in names:
                make(BY_NAME[name])
        case ["check", results, *names]:
            for name in names:
                check(Path(results), BY_NAME[name])
        case _:
            sys.exit(__doc__)
