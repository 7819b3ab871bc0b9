import numpy as np
from cases import Case, topic


def maximum_at(a, indices, values):
    """For a vector and indices of two axes, NumPy 2.5 reads past the end of values that need broadcasting."""
    np.maximum.at(a, indices, np.broadcast_to(values, indices.shape + a.shape[1:]))


def repeated(d, rank):
    a = d.array(d.shape(1, rank), writable=True)
    indices = d.indices(d.shape(0, rank, root=rank * rank), len(a))
    return a, indices, d.array(d.choice(shape := indices.shape + a.shape[1:], (), shape[1:]))


test_scan = topic(
    "scan",
    [
        Case("cumsum", np.cumsum, lambda d: (d.array(),)),
        Case("cumsum/axis", np.cumsum, lambda d: (a := d.array(d.shape(1)), d.axis(a.ndim))),
        Case("cumsum/down", lambda a: np.cumsum(a, 0), lambda d: (d.array(d.shape(1)),)),
        Case(
            "cumprod",
            np.cumprod,
            lambda d: (a := d.array(d.shape(1), values=d.choice((0.9, 1.1), "any")), d.axis(a.ndim)),
        ),
        Case(
            "cumulative_sum",
            lambda a, axis, initial: np.cumulative_sum(a, axis=axis, include_initial=initial),
            lambda d: (a := d.array(d.shape(1)), d.axis(a.ndim), d.boolean()),
        ),
        Case(
            "cumulative_prod",
            lambda a, initial: np.cumulative_prod(a, include_initial=initial),
            lambda d: (d.array(d.shape(0, 1 + d.rarely())), d.boolean()),
        ),
        Case("nancumsum", np.nancumsum, lambda d: (a := d.array(d.shape(1)), d.axis(a.ndim))),
        Case("nancumprod", np.nancumprod, lambda d: (d.array(values=d.choice((0.9, 1.1), "any")),)),
        Case("add/reduce", np.add.reduce, lambda d: (a := d.array(), d.axes(a.ndim))),
        Case("maximum/reduce", np.maximum.reduce, lambda d: (d.array(d.shape(1)),), signed_zeros=False),
        Case(
            "subtract/reduce",
            lambda a, axes, keep: np.subtract.reduce(a, axes, keepdims=keep),
            lambda d: (a := d.array(values="whole"), d.choice((d.axis(a.ndim),), d.axes(a.ndim)), d.boolean()),
        ),
        Case("gcd/reduce", np.gcd.reduce, lambda d: (a := d.array(values="finite"), d.axes(a.ndim))),
        Case("bitwise_and/reduce", np.bitwise_and.reduce, lambda d: (a := d.array(), d.axes(a.ndim))),
        Case("logical_xor/reduce", np.logical_xor.reduce, lambda d: (a := d.array(), d.axes(a.ndim))),
        Case(
            "maximum/accumulate",
            np.maximum.accumulate,
            lambda d: (a := d.array(d.shape(1)), d.axis(a.ndim)),
            signed_zeros=False,
        ),
        Case("logical_or/accumulate", np.logical_or.accumulate, lambda d: (d.array(d.shape(1)),)),
        Case(
            "multiply/outer",
            np.multiply.outer,
            lambda d: (d.array(d.shape(0, 3, root=2)), d.array(d.shape(0, 2, root=2))),
        ),
        Case("less/outer", np.less.outer, lambda d: (d.array(d.shape(0, 1, root=2)), d.array(d.shape(0, 1, root=2)))),
        Case("add/at", np.add.at, lambda d: (*repeated(d, 1),)),
        Case("maximum/at", maximum_at, lambda d: (*repeated(d, 2),)),
        Case(
            "diff",
            lambda a, axis, n: np.diff(a, n, axis),
            lambda d: (a := d.array(d.shape(1)), d.axis(a.ndim), d.integer(-d.rarely(), 4, 1)),
        ),
        Case(
            "diff/edges",
            lambda a, first, last: np.diff(a, prepend=first, append=last),
            lambda d: (a := d.array(d.shape(1)), d.scalar(), d.array((*a.shape[d.rarely() : -1], d.integer(0, 2)))),
        ),
        Case(
            "gradient",
            lambda a, distance, order: np.gradient(a, distance, edge_order=order),
            lambda d: (d.array(d.shape(1, 3), values="finite"), d.choice(1, 0.5, 3), d.choice(1, 2)),
            scaled=16,
            signed_zeros=False,
        ),
        Case(
            "gradient/uneven",
            lambda a, positions, axis, order: np.gradient(a, positions, axis=axis, edge_order=order),
            lambda d: (
                a := d.array(d.shape(1), values="finite"),
                np.cumsum(d.array([a.shape[k := d.integer(0, a.ndim - 1)] + d.rarely()], values=(0.5, 2))),
                k,
                d.choice(1, 2),
            ),
            scaled=16,
            signed_zeros=False,
        ),
        Case(
            "trapezoid",
            lambda y, axis, dx: np.trapezoid(y, dx=dx, axis=axis),
            lambda d: (a := d.array(d.shape(1), values="gaps"), d.axis(a.ndim), d.choice(1, 0.25)),
            signed_zeros=False,
        ),
        Case(
            "trapezoid/x",
            lambda y, x, axis: np.trapezoid(y, x, axis=axis),
            lambda d: (
                a := d.array(d.shape(1), values="gaps"),
                d.array(d.choice([a.shape[k := d.integer(0, a.ndim - 1)]], a.shape), values="whole"),
                k,
            ),
            signed_zeros=False,
        ),
        Case(
            "unwrap",
            lambda a, axis, discont, period: np.unwrap(a, discont, axis, period=period),
            lambda d: (
                a := d.array(d.shape(1), values="nan"),
                d.axis(a.ndim),
                d.choice(np.pi, 0, 4.5),
                d.choice(2 * np.pi, 4.0),
            ),
            signed_zeros=False,
        ),
    ],
)
