import numpy as np
from cases import Case, topic
from numpy import linalg as la


def order(d):
    return d.choice(1, 2, np.inf, -np.inf, -1, -2, 1, 2, np.inf, 0, 3, 0.5)


def some(d, low=0, high=4):
    return d.array(d.shape(low, high, root=1), values=d.choice("finite", "finite", "nan"))


def one_or_two_axes(d):
    a = some(d, 1)
    axes = d.axes(a.ndim) if d.rarely() else tuple(int(i) for i in d.rng.permutation(a.ndim)[: d.choice(1, 2)])
    return a, axes


def norm_case(name, reference, arguments, ulps=256):
    """NumPy adds in sequence along outer axes. The least singular value is only as exact as the largest."""
    return Case(name, reference, arguments, ulps=ulps, scaled=16)


test_norms = topic(
    "norms",
    [
        norm_case("norm", la.norm, lambda d: (some(d),)),
        norm_case("norm/axes", lambda a, axes: la.norm(a, axis=axes), one_or_two_axes),
        norm_case("norm/ord", la.norm, lambda d: (some(d, 1 - d.rarely(), 2 + d.rarely()), order(d))),
        norm_case("norm/keepdims", lambda a: la.norm(a, keepdims=True), lambda d: (some(d),)),
        norm_case("norm/all", la.norm, lambda d: ((pair := one_or_two_axes(d))[0], order(d), pair[1], d.boolean())),
        norm_case("matrix_norm", la.matrix_norm, lambda d: (some(d, 2 - d.rarely()),)),
        norm_case(
            "matrix_norm/named",
            lambda a, ord, keep: la.matrix_norm(a, keepdims=keep, ord=ord),
            lambda d: (some(d, 2), "max" if d.rarely() else d.choice("fro", "nuc"), d.boolean()),
        ),
        norm_case("vector_norm", lambda a, ord: la.vector_norm(a, ord=ord), lambda d: (some(d), order(d))),
        norm_case(
            "vector_norm/axes",
            lambda a, axes, keep, ord: la.vector_norm(a, axis=axes, keepdims=keep, ord=ord),
            lambda d: (a := some(d, 1), d.axes(a.ndim), d.boolean(), order(d)),
        ),
    ],
)
