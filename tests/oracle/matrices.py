"""Matrices of known condition for the decompositions, and results in forms that can be compared."""

import numpy as np
from cases import compare, from_library, leaves
from draw import Draw


def adjoint(a):
    return np.conj(a).mT


def noise(d, shape):
    real, imaginary = d.rng.standard_normal((2, *shape))
    return real + 1j * imaginary if d.dtype.kind == "c" else real


def stack(d, side):
    """Leading axes, which are long enough for threads now and then."""
    long = 70_000 // max(side, 2) ** 2 + 3
    return d.choice((), (), (3,), (2, 1), (1, 9), (17,), (2, 0), (long,)) if side < 60 else d.choice((), (), (2,))


def square(d):
    """Rarely not square, or no matrix."""
    n = d.length(root=2)
    return d.choice((n, n + 1), (n,)) if d.rarely() else (*stack(d, n), n, n)


def oblong(d):
    m, n = d.length(root=2), d.length(root=2)
    return (n,) if d.rarely() else (*stack(d, max(m, n)), m, n)


def with_spectrum(d, shape, deficient=False, hermitian=False, signs=(1,)):
    """Singular values from 1 to 3, some of which may repeat, or be zero if `deficient`."""
    if len(shape) < 2:
        return noise(d, shape)
    *batch, m, n = shape
    k = min(m, n)
    left, right = (np.linalg.qr(noise(d, (*batch, side, k))).Q for side in (m, n))
    values = d.rng.uniform(1, 3, (*batch, 1, k))
    values = (values.round() if d.choice(False, False, True) else values) * d.rng.choice(signs, values.shape)
    if deficient and d.boolean():
        values *= d.rng.random(values.shape) < 0.6
    return (left * values) @ adjoint(left if hermitian and m == n else right)


def scale(d):
    if d.dtype.kind == "i":
        return 1000
    return d.choice(1, 1, 1, 1, 1e3, *((1e300, 1e-300) if np.finfo(d.dtype).bits == 64 else (1e30, 1e-30)))


def placed(d, values, stacked=True):
    """In the drawn type, with any strides. A stack may be broadcast."""
    array = d.array(values.shape, values="whole", writable=True)
    array[...] = values
    if stacked and array.ndim > 2 and array.size and d.rarely():
        return np.broadcast_to(array[:1], array.shape)
    return array


def spoiled(d, values, *specials):
    """Rarely with one of the special values in the first column of the last row."""
    if d.rarely() and values.ndim > 1 and values.size and d.dtype.kind != "i":
        values[(-1,) * (values.ndim - 1) + (0,)] = d.choice(*specials)
    return values


def one_triangle(d, values, upper):
    """The other triangle, which nothing may read, is rarely left as it is."""
    if values.ndim < 2 or d.rarely():
        return values
    values = np.where(np.tri(*values.shape[-2:], dtype=bool), values, d.choice(7, np.nan))
    return values.mT if upper else values


def relative(x, axes=2):
    """So that ULPs count from the largest element of each matrix. One with any NaN or infinity becomes all NaN."""
    x = np.asarray(x)
    if x.dtype.kind in "iu":
        return x.astype(np.int64)
    top = np.abs(x).max(tuple(range(-min(axes, x.ndim), 0)), initial=0, keepdims=True)
    top = np.where(np.isfinite(top), top, np.nan)
    return top, divided(x, top) + 2


def divided(x, size):
    """NumPy's complex division overflows on a tiny divisor."""
    size = np.where(size == 0, 1, size)
    return x.real / size + 1j * (x.imag / size) if np.iscomplexobj(x) else x / size


def each_relative(result, *_):
    return [relative(part) for part in result] if isinstance(result, list | tuple) else relative(result)


def excess(difference, like):
    """One plus the largest error in each matrix, in the precision of `like`."""
    return (1 + np.abs(difference).max((-2, -1), initial=0)).astype(np.finfo(like.dtype).dtype)


def size(a):
    return np.abs(a).max((-2, -1), initial=0, keepdims=True)


def wide(a):
    return a.astype(np.result_type(a, float))


def orthonormal(q):
    """Its type and shape, and how far its columns are from orthonormal."""
    return np.zeros_like(q), excess(adjoint(wide(q)) @ q - np.eye(q.shape[-1]), q)


def check_large(test, name, dtype, arguments):
    """One matrix that threads share: the same bits on any number of them, and NumPy's result."""
    (case,) = (case for case in test.cases if case.name == name)
    given = arguments(with_spectrum(Draw(dtype, b"\0"), (420, 420), hermitian=name in ("cholesky", "eigh")))
    results = []
    for threads in (1, 3):
        test.library.set_num_threads(threads)
        results.append(from_library(test.library.call(name, dtype, given, 0)))
    assert all(map(np.array_equal, *map(leaves, results)))
    compare(case, case.normal(results[0], *given), case.normal(case.reference(*given), *given), [])
