"""The sign or phase of a vector is arbitrary, and so is the basis for a repeated value. So vectors are judged by their
residuals and their lengths and angles, which must be as good as NumPy's, and values are compared directly."""

import numpy as np
import pytest
from cases import Case, topic
from matrices import (
    adjoint,
    check_large,
    divided,
    each_relative,
    excess,
    noise,
    oblong,
    one_triangle,
    orthonormal,
    placed,
    relative,
    scale,
    size,
    spoiled,
    square,
    wide,
    with_spectrum,
)
from numpy import linalg


def structured(d, a):
    """Now and then with the patterns on which iterations deflate or stall."""
    if a.ndim < 2:
        return a
    eye = np.eye(*a.shape[-2:])
    band = np.tri(*a.shape[-2:], 1) - np.tri(*a.shape[-2:], -2)
    graded = 0.3 ** np.add.outer(*map(np.arange, a.shape[-2:]))
    ones = np.ones_like(a)
    return d.choice(a, a, a, a, a, a * 0, ones, a * eye, a * band, a * graded, ones * (band - eye), np.round(a * 2))


def symmetric(d, upper=False, factor=None):
    a = with_spectrum(d, square(d), deficient=True, hermitian=True, signs=(1, -1))
    a = (a if factor else structured(d, a)) * (factor or scale(d))
    if a.shape[-1] != 2:  # There NumPy may give finite values for NaN.
        a = spoiled(d, a, np.nan)
    return placed(d, one_triangle(d, a, upper))


def whole(a, upper=False):
    lower = np.tril(adjoint(a) if upper else a)
    return wide(lower + adjoint(np.tril(lower, -1)))


def rectangular(d):
    a = structured(d, with_spectrum(d, oblong(d), deficient=True))
    return placed(d, spoiled(d, a * scale(d), np.nan, np.inf))


def general(d):
    """Eigenvalues that are not sensitive: those of a matrix that is random, or normal, or a permutation."""
    a = noise(d, shape := square(d))
    if len(shape) > 1 and shape[-1] == shape[-2]:
        eye = np.eye(shape[-1])
        a = d.choice(a, a, a, a + adjoint(a), a - adjoint(a), a * eye, a * 0, a * 0 + np.roll(eye, 1, 0))
    return (placed(d, spoiled(d, a * scale(d), np.nan, np.inf)),)


def eigenpairs(result, a, upper):
    values, vectors = result
    a = whole(a, upper)
    unit = size(values[..., None])
    return (
        relative(values, 1),
        orthonormal(vectors),
        excess(divided(a, unit) @ vectors - vectors * divided(values[..., None, :], unit), values),
    )


def matched(values, expected):
    """The order is open. So each expected value takes the nearest, and the sum shows that none is missing."""
    if not values.size:
        return values
    unit = size(expected[..., None])[..., 0]
    values, expected = divided(values, unit), divided(expected, unit)
    nearest = np.abs(values[..., None, :] - expected[..., None]).argmin(-1)
    return np.take_along_axis(values, nearest, -1) + 2, values.mean(-1) + 2


def general_pairs(result, a):
    values, vectors = result
    unit = size(values[..., None])
    residual = divided(wide(a), unit) @ vectors - vectors * divided(values[..., None, :], unit)
    largest = np.abs(vectors).max(-2, initial=0)
    largest_real = np.where(vectors.imag == 0, np.abs(vectors), 0).max(-2, initial=0)
    return (
        matched(values, linalg.eigvals(a)),
        np.zeros_like(vectors),
        excess(residual, values),
        linalg.norm(vectors, axis=-2),
        largest - largest_real + 1,
    )


def triplets(result, a, *_):
    u, s, vh = result
    k = s.shape[-1]
    unit = size(s[..., None])
    rebuilt = (wide(u[..., :k]) * divided(s[..., None, :], unit)) @ vh[..., :k, :]
    return relative(s, 1), orthonormal(u), orthonormal(adjoint(vh)), excess(rebuilt - divided(a, unit), s)


def fitting(d):
    shape = oblong(d)[-2:]
    rcond = d.choice(None, 1e-4, 1e-4, -1.0)
    a = with_spectrum(d, shape, deficient=rcond == 1e-4) * scale(d)
    b = noise(d, (shape[0] + d.rarely(), *d.choice((), (1,), (3,), (40,), (0,))))
    return placed(d, spoiled(d, a, np.nan)), placed(d, b), rcond


def low_rank(d):
    """Exactly so, as a product of small integers."""
    *batch, m, n = (1, *oblong(d))
    k = d.integer(0, 9)
    a = (d.rng.integers(-3, 4, (*batch, m, k)) @ d.rng.integers(-3, 4, (*batch, k, n)))[0]
    return (placed(d, a),)


def cut(d):
    """A matrix with a gap in its spectrum, a tolerance that lies in it, and whether it is Hermitian."""
    hermitian = d.boolean()
    a = with_spectrum(d, square(d) if hermitian else oblong(d), deficient=True, hermitian=hermitian, signs=(1, -1))
    tolerance = d.rng.choice([1e-9, 0.2, 4], d.choice((), a.shape[:-2]))
    return placed(d, a), np.asarray(tolerance), hermitian


def rank(a, tolerance, is_relative, hermitian):
    return linalg.matrix_rank(a, hermitian=hermitian, **{"rtol" if is_relative else "tol": tolerance})


def conditioned(d, shape):
    a = with_spectrum(d, shape)
    if a.ndim > 1 and a.size and d.rarely():
        a[(0,) * (a.ndim - 2)] = 0
        return placed(d, a)
    return placed(d, spoiled(d, a, np.nan))


def samples(d, least=0):
    """Points that are spread well enough for the degree."""
    count = d.length() + least
    x = np.cos(np.linspace(0.2, 3, count)) + noise(d, (count,)) / (20 * count + 20)
    y = noise(d, (count + d.rarely(), *d.choice((), (), (1,), (3,))))
    return placed(d, x), placed(d, y), -1 if d.rarely() else d.integer(0, 4, typical=3)


def weighted(d):
    x, y, degree = samples(d)
    return x, y, degree, d.array((len(x) + d.rarely(),), values=(0.5, 2)), d.choice(1e-12, 0.3)


def polynomial(d):
    """Of simple roots, with zeros at either end."""
    p = noise(d, (min(d.length(), 40),))
    p = (np.sign(p) + p / 4) * (1000 if d.dtype.kind == "i" else scale(d))
    p = np.pad(p, (d.choice(0, 0, 2), d.choice(0, 0, 1, 3)))
    return (placed(d, p[None] if d.rarely() else p),)


def roots(p):
    """NumPy's are real if they can be, and double if there is nothing to solve."""
    return np.roots(p).astype(np.result_type(p.dtype, np.complex64))


test_spectral = topic(
    "spectral",
    [
        Case(
            "eigh",
            lambda a, upper: linalg.eigh(a, "LU"[upper]),
            lambda d: (symmetric(d, upper := d.boolean()), upper),
            ulps=128,
            normal=eigenpairs,
        ),
        Case(
            "eigvalsh",
            lambda a, upper: linalg.eigvalsh(a, "LU"[upper]),
            lambda d: (symmetric(d, upper := d.boolean()), upper),
            ulps=128,
            normal=lambda x, *_: relative(x, 1),
        ),
        Case("eig", linalg.eig, general, ulps=1024, normal=general_pairs),
        Case("eigvals", linalg.eigvals, general, ulps=1024, normal=lambda x, a: matched(x, linalg.eigvals(a))),
        Case("svd", linalg.svd, lambda d: (rectangular(d), d.boolean()), ulps=128, normal=triplets),
        Case(
            "svd/hermitian",
            lambda a: linalg.svd(a, hermitian=True),
            lambda d: (symmetric(d),),
            ulps=128,
            normal=lambda x, a: triplets(x, whole(a)),
        ),
        Case(
            "svd/values",
            lambda a, hermitian: linalg.svd(a, compute_uv=False, hermitian=hermitian),
            lambda d: (symmetric(d), True) if d.boolean() else (rectangular(d), False),
            ulps=128,
            normal=lambda x, *_: relative(x, 1),
        ),
        Case("svdvals", linalg.svdvals, lambda d: (rectangular(d),), ulps=128, normal=lambda x, a: relative(x, 1)),
        Case(
            "lstsq",
            linalg.lstsq,
            fitting,
            ulps=256,
            normal=lambda x, *_: (relative(x[0]), x[1] + 1, np.int64(x[2]), relative(x[3])),
        ),
        Case("matrix_rank", linalg.matrix_rank, low_rank),
        Case("matrix_rank/tolerance", rank, lambda d: (*(x := cut(d))[:2], d.boolean(), x[2])),
        Case(
            "pinv",
            linalg.pinv,
            lambda d: (placed(d, spoiled(d, with_spectrum(d, oblong(d)) * scale(d), np.nan)),),
            ulps=128,
            normal=each_relative,
        ),
        Case("pinv/cutoff", linalg.pinv, cut, ulps=128, normal=each_relative),
        Case("cond", linalg.cond, lambda d: (conditioned(d, oblong(d)),), ulps=128),
        Case(
            "cond/p",
            linalg.cond,
            lambda d: (
                conditioned(d, square(d)),
                3.0 if d.rarely() else d.choice(1.0, -1.0, 2.0, -2.0, np.inf, -np.inf),
            ),
            ulps=128,
        ),
        Case(
            "cond/named",
            lambda a, nuclear: linalg.cond(a, "nuc" if nuclear else "fro"),
            lambda d: (conditioned(d, square(d)), d.boolean()),
            ulps=128,
        ),
        Case("polyfit", np.polyfit, samples, scaled=256),
        Case(
            "polyfit/full",
            lambda x, y, degree, w, rcond: np.polyfit(x, y, degree, rcond, True, w),
            weighted,
            scaled=256,
            normal=lambda x, *_: (*x[:2], np.int64(x[2]), *x[3:]),
        ),
        Case(
            "polyfit/cov",
            lambda x, y, degree, scaled: np.polyfit(x, y, degree, cov=scaled or "unscaled"),
            lambda d: (*samples(d, 5), d.boolean()),
            scaled=1024,
        ),
        Case("roots", roots, polynomial, ulps=1024, normal=lambda x, p: matched(x, roots(p))),
    ],
)


@pytest.mark.parametrize("dtype", ["float64", "complex128"])
def test_large(dtype):
    check_large(test_spectral, "eigh", dtype, lambda a: (a, False))
    check_large(test_spectral, "svd", dtype, lambda a: (a, True))
    check_large(test_spectral, "eig", dtype, lambda a: (a,))
