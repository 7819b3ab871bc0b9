"""Conversions to and from Eigen's sparse matrices, beside SciPy's."""

from functools import partial

import numpy as np

from harness.calls import Call

SIZES = [(100, 0.1), (1000, 0.01), (3162, 0.01), (1000, 0.5)]


def matrix(side: int, density: float) -> tuple[np.typing.NDArray[np.float64]]:
    values = np.random.default_rng(side).random((side, side))
    return (np.where(values < density, values, 0),)


def parts(side: int, density: float) -> tuple[object, ...]:
    """SciPy's `data`, `indices`, `indptr` and `shape`, for either order."""
    (dense,) = matrix(side, density)
    outer, inner = dense.nonzero()
    indptr = np.searchsorted(outer, np.arange(side + 1))
    return dense[outer, inner], inner.astype(np.int32), indptr.astype(np.int32), dense.shape


CALLS = [
    Call(case, "float64", f"{case} {side}x{side}, {density:.0%} full", partial(arguments, side, density))
    for case, arguments in (
        ("csr_array", matrix),
        ("csc_array", matrix),
        ("toarray/csr", parts),
        ("toarray/csc", parts),
    )
    for side, density in SIZES
]
