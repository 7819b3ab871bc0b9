import math

import numpy as np
import pytest
from cases import Case, topic
from matrices import (
    check_large,
    each_relative,
    excess,
    noise,
    oblong,
    one_triangle,
    orthonormal,
    placed,
    relative,
    scale,
    spoiled,
    square,
    with_spectrum,
)
from numpy import linalg


def invertible(d, factor=None):
    """Or, now and then, with one row or column of zeros."""
    a = with_spectrum(d, square(d)) * (factor or scale(d))
    if a.ndim > 1 and a.size and d.integer(0, 7, typical=0) == 7:
        (a if d.boolean() else a.mT)[(0,) * (a.ndim - 2) + (d.integer(0, min(a.shape[-2:]) - 1),)] = 0
        return placed(d, a)
    return placed(d, spoiled(d, a, np.nan))


def system(d):
    a = invertible(d, factor := scale(d))
    n = a.shape[-1] + d.rarely()
    batch = d.broadcastable(a.shape[:-2]) if a.ndim > 2 else d.choice((), (3,))
    return a, placed(d, noise(d, d.choice((n,), (*batch, n, d.choice(2, 1, 16, 17, 70)))) * d.choice(1, factor))


def definite(d):
    a = with_spectrum(d, square(d), hermitian=True, signs=d.choice((1,), (1,), (1,), (1, 1, 1, -1))) * scale(d)
    return placed(d, one_triangle(d, a if d.boolean() else spoiled(d, a, np.nan), upper := d.boolean())), upper


def independent(d):
    """Leading columns that are far from dependent, since Q is as sensitive as they are."""
    shape = oblong(d)
    if len(shape) < 2:
        return placed(d, noise(d, shape))
    k = min(shape[-2:])
    a = np.concatenate([with_spectrum(d, (*shape[:-1], k)), noise(d, (*shape[:-1], shape[-1] - k))], -1)
    if d.rarely():
        a = np.triu(a) + 9 * np.eye(*shape[-2:])
    return placed(d, a * scale(d))


def degenerate(d):
    return (d.array(oblong(d), values="whole"),)


def product(result, a):
    q, r = result
    return orthonormal(q), excess((q @ r - a) / 4, r), np.tril(r, -1)


def tensor(d):
    rows = d.choice((4, 6), (2, 3), (5,), (2, 2, 5), (1,), (0, 2))
    columns = d.choice((math.prod(rows),), rows[::-1], (*rows, 1 + d.rarely()))
    return with_spectrum(d, (math.prod(rows), math.prod(columns))).reshape(rows + columns), rows


def tensor_inverse(d):
    a, rows = tensor(d)
    return placed(d, a if a.size else np.eye(1), False), 0 if d.rarely() else len(rows) if a.size else 1


def tensor_system(d):
    a, rows = tensor(d)
    axes = tuple(int(axis) for axis in d.rng.permutation(a.ndim)[: d.integer(0, 2, typical=0)])
    return placed(d, np.moveaxis(a, range(a.ndim - len(axes), a.ndim), axes), False), placed(d, noise(d, rows)), axes


def power(d):
    """NumPy gives floats for a negative power of integers, which are refused here."""
    if d.dtype.kind == "i":
        return d.array(square(d)[-2:] if d.boolean() else (3, 4, 4)), d.integer(0, 13, typical=5)
    return invertible(d, 1), d.integer(-7, 13, typical=5)


test_factor = topic(
    "factor",
    [
        Case("solve", linalg.solve, system, ulps=256, normal=each_relative),
        Case(
            "solve/mixed",
            linalg.solve,
            lambda d: (np.array([[0, 2], [5, 1]], np.int8), d.array((2, d.length()), values="finite")),
            ulps=4,
            normal=each_relative,
        ),
        Case("inv", linalg.inv, lambda d: (invertible(d),), ulps=256, normal=each_relative),
        # NumPy's goes through a logarithm, which costs it as many ULPs as that is large.
        Case(
            "det",
            linalg.det,
            lambda d: (invertible(d),),
            ulps=4096,
            signed_zeros=False,
            normal=lambda x, a: (np.zeros_like(x), np.where(np.isfinite(x), x, np.nan)),
        ),
        Case(
            "slogdet",
            linalg.slogdet,
            lambda d: (invertible(d),),
            ulps=256,
            signed_zeros=False,
            normal=lambda x, a: (np.where(np.isnan(x[1]), np.nan, x[0]), np.where(np.abs(x[1]) < 1, x[1] + 2, x[1])),
        ),
        Case("cholesky", lambda a, upper: linalg.cholesky(a, upper=upper), definite, ulps=16, normal=each_relative),
        Case(
            "qr",
            lambda a, complete: linalg.qr(a, "complete" if complete else "reduced"),
            lambda d: (independent(d), d.boolean()),
            ulps=512,
            normal=each_relative,
        ),
        Case("qr/degenerate", linalg.qr, degenerate, ulps=256, normal=product),
        Case("qr/r", lambda a: linalg.qr(a, "r"), lambda d: (independent(d),), ulps=512, normal=each_relative),
        Case(
            "qr/raw",
            lambda a: linalg.qr(a, "raw"),
            lambda d: (independent(d),),
            ulps=512,
            normal=lambda x, a: [relative(part) for part in (np.tril(x[0]), np.triu(x[0], 1), x[1])],
        ),
        Case("tensorinv", linalg.tensorinv, tensor_inverse, scaled=32),
        Case("tensorsolve", linalg.tensorsolve, tensor_system, scaled=32),
        Case("matrix_power", linalg.matrix_power, power, ulps=256, normal=each_relative),
    ],
)


@pytest.mark.parametrize("dtype", ["float64", "complex128"])
def test_large(dtype):
    check_large(test_factor, "inv", dtype, lambda a: (a,))
    check_large(test_factor, "cholesky", dtype, lambda a: (a, True))
    check_large(test_factor, "qr", dtype, lambda a: (a, False))
