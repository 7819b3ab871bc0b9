"""Text files: short, full and exponent forms and integers, in narrow and wide tables, small and large."""

import tempfile

import numpy as np

from harness.calls import Call

FOLDER = tempfile.TemporaryDirectory()
PATH = f"{FOLDER.name}/table.txt"


def values(dtype: str, rows: int, columns: int) -> np.typing.NDArray[np.generic]:
    return np.random.default_rng(0).normal(0, 1000, (rows, columns)).astype(dtype)


def load(dtype: str, fmt: str, rows: int, columns: int, delimiter: str = ",") -> Call:
    def arguments() -> tuple[object, ...]:
        np.savetxt(PATH, values(dtype, rows, columns), fmt, delimiter)
        return PATH, dtype, delimiter.strip()

    return Call("loadtxt", dtype, f"loadtxt {fmt} {rows}x{columns}", arguments, 3)


def save(dtype: str, fmt: str, rows: int, columns: int) -> Call:
    title = f"savetxt {fmt or 'exact'} {rows}x{columns}"
    if not fmt:
        return Call("savetxt", dtype, title, lambda: (PATH, values(dtype, rows, columns)), 5)
    return Call("savetxt/fmt", dtype, title, lambda: (PATH, values(dtype, rows, columns), [fmt], ",", ""), 5)


CALLS = [
    *(load("float64", "%.2f", *shape) for shape in [(10, 3), (1000, 10), (100_000, 3), (1_000_000, 3), (30, 10_000)]),
    *(load("float64", "%.17g", *shape) for shape in [(100_000, 3), (300, 1000)]),
    load("float64", "%.18e", 30_000, 10, " "),
    load("float64", "%d", 30_000, 10),
    *(load("int64", "%d", *shape) for shape in [(100_000, 2), (300, 1000)]),
    *(save("float64", "", *shape) for shape in [(10, 3), (1000, 10), (50_000, 3), (150, 1000)]),
    *(save("float64", fmt, 15_000, 10) for fmt in ["%.2f", "%.17g", "%.18e"]),
    *(save("int64", "", *shape) for shape in [(100_000, 3), (300, 1000)]),
]
