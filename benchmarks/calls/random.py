"""Random draws: each sampler's methods, for a few values and for many."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from harness.calls import Call

SIZES = (10, 1000, 1_000_000)
PARAMETERS: dict[str, list[tuple[float, ...]]] = {
    "uniform": [(-1.0, 1.0)],
    "normal": [(1.0, 2.0)],
    "lognormal": [(0.0, 1.0)],
    "exponential": [(2.0,)],
    "gamma": [(0.3, 1.0), (1.0, 1.0), (5.0, 1.0)],
    "beta": [(0.5, 0.5), (1e-3, 1e-3), (2.0, 5.0)],
    "chisquare": [(4.0,)],
    "standard_t": [(5.0,)],
    "binomial": [(1, 0.5), (20, 0.3), (1000, 0.3), (10**12, 0.3)],
    "poisson": [(0.1,), (5.0,), (50.0,), (1e15,)],
    "geometric": [(0.9,), (1e-9,)],
}


def call(case: str, title: str, *arguments: object, dtype: str = "float64") -> Call:
    return Call(case, dtype, f"`{title}`", partial(tuple, (0, *arguments)))


def distributions(size: int) -> Iterator[Call]:
    for name in ("random", "standard_normal", "standard_exponential"):
        for real in (np.float32, np.float64):
            yield call(name, f"{name}({size})", size, real, dtype=real.__name__)
    for name, regimes in PARAMETERS.items():
        for parameters in regimes:
            yield call(name, f"{name}({', '.join(f'{x:g}' for x in parameters)}, {size})", *parameters, size)
        mixed = [np.resize(column, size) for column in zip(*regimes, strict=True)]
        yield call(f"{name}/arrays", f"{name}(arrays of {size})", *mixed, None)
    for dtype, high in [
        ("bool", 1),
        ("uint8", 255),
        ("int16", 999),
        ("int32", 999),
        ("int64", 999),
        ("uint64", 2**63),
        ("uint64", 2**64 - 1),
    ]:
        yield call("integers", f"integers(0, {high:.3g}, {size})", 0, high, size, True, np.dtype(dtype), dtype=dtype)


def selections(size: int) -> Iterator[Call]:
    even = np.full(size, 1 / size)
    rows = size // 10
    yield call("multinomial", f"multinomial(100, 10 chances, {rows})", np.array(100), np.full(10, 0.1), rows)
    for n in (10, 10**9):
        yield call("multinomial", f"multinomial({n:g}, {size} chances)", np.array(n), even, None)
    for low, high in ((1, 1), (0.5, 3), (0.001, 0.01)):
        yield call("dirichlet", f"dirichlet({low} to {high}, {rows})", np.linspace(low, high, 10), rows)
    for population, replace in ((size, True), (size, False), (10**12, False)):
        yield call("choice", f"choice({population:g}, {size}, {replace})", population, size, replace, dtype="int64")
    for count, replace in ((size, True), (3, True), (size // 2, False), (3, False)):
        yield call("choice/weights", f"choice({size}, {count}, {replace}, p)", size, count, replace, even)
    yield call("permutation", f"permutation({size})", size, dtype="int64")
    for shape, axis in (((size,), 0), ((rows, 10), 0), ((10, rows), 0), ((10, rows), 1)):
        yield call("shuffle", f"shuffle({shape}, {axis})", np.ones(shape), axis)
        yield call("permutation/array", f"permutation({shape}, {axis})", np.ones(shape), axis)


CALLS = [
    call("standard_normal", "standard_normal(4000000)", 4_000_000, np.float32, dtype="float32"),
    *(call(f"{name}/number", f"{name}()", *regimes[-1]) for name, regimes in PARAMETERS.items()),
    *(row for size in SIZES for rows in (distributions, selections) for row in rows(size)),
]
