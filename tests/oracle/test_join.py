import numpy as np
from cases import Case, topic


def alike(d, shape):
    return [d.array(d.shape() if d.rarely() else shape) for _ in range(d.integer(1, 3))]


def joinable(d, shape, axis):
    axis = d.axis(len(shape)) if axis is None else axis
    lengths = [
        [
            d.choice(n, n, d.integer(0, 5)) if k == axis % len(shape) else n + (d.rarely() and d.boolean())
            for k, n in enumerate(shape)
        ]
        for _ in range(d.integer(0, 3))
    ]
    return [d.array(own) for own in lengths], axis


def places(d, extent):
    """None is too far back, since NumPy wraps such a position twice where it should throw."""
    slack = d.rarely()
    return d.array(d.choice([d.integer(0, 6, 6)], ()), np.int64, (-extent, extent + 1 + slack))


def insertion(d):
    a = d.array(d.shape(1))
    axis = d.integer(0, a.ndim - 1)
    at = places(d, a.shape[axis])
    return a, at, d.array(d.broadcastable((*a.shape[:axis], *at.shape, *a.shape[axis + 1 :]))), axis


def counts(d, length):
    return d.array(
        d.choice((), (1,), (length + d.rarely(),)), np.int64, (-1 if d.rarely() and length else d.choice(2, 0), 4)
    )


def padded(d):
    a = d.array(d.shape(1, 3), values="whole")
    return a, d.array(
        d.choice((), (2,), (a.ndim, 2), (a.ndim, 1)), np.int64, (d.choice(3, 0, 0) - 4 * d.rarely(), d.choice(4, 14))
    )


def reflected(mode):
    return lambda a, widths, kind: np.pad(a, widths, mode, reflect_type=["even", "odd"][kind])


test_join = topic(
    "join",
    [
        Case("concatenate", np.concatenate, lambda d: (*joinable(d, d.shape(), None),)),
        Case(
            "concatenate/flat",
            lambda parts: np.concatenate(parts, None),
            lambda d: ([d.array() for _ in range(d.integer(0, 3))],),
        ),
        Case(
            "concatenate/mixed",
            lambda a, b: np.concatenate([a, -a, b]),
            lambda d: (a := d.array(), d.array(a.shape, np.int32)),
            signed_zeros=False,
        ),
        Case("stack", np.stack, lambda d: (parts := alike(d, d.shape()), d.axis(parts[0].ndim + 1))),
        Case("hstack", np.hstack, lambda d: (joinable(d, shape := d.shape(), int(len(shape) > 1))[0],)),
        Case("vstack", np.vstack, lambda d: (alike(d, d.shape()),)),
        Case("dstack", np.dstack, lambda d: (alike(d, d.shape()),)),
        Case(
            "column_stack",
            np.column_stack,
            lambda d: ([*alike(d, shape := d.shape()), d.array(shape[:1])][: d.choice(2, 4)],),
        ),
        Case(
            "block",
            lambda a, b, c: np.block([[a, b], [c]]),
            lambda d: (
                a := d.array(),
                d.array(a.shape),
                d.array((*a.shape[:-1], 2 * (a.shape or [1])[-1] + d.rarely())),
            ),
        ),
        Case("block/row", lambda a, b: np.block([a, b]), lambda d: (a := d.array(), d.array(a.shape[d.rarely() :]))),
        Case("append", np.append, lambda d: (d.array(), d.array())),
        Case("append/axis", np.append, lambda d: (a := d.array(), d.array(a.shape[d.rarely() :]), d.axis(a.ndim))),
        Case("insert", np.insert, lambda d: (a := d.array(), at := places(d, a.size), d.array(d.choice(at.shape, ())))),
        Case("insert/axis", np.insert, lambda d: (*insertion(d),)),
        Case(
            "remove",
            np.delete,
            lambda d: (
                a := d.array(d.shape(1)),
                d.indices(d.shape(0, 2, root=2), a.shape[k := d.integer(0, a.ndim - 1)]),
                k,
            ),
        ),
        Case("remove/one", np.delete, lambda d: (a := d.array(), int(d.indices((), a.size)))),
        Case(
            "remove/slice",
            lambda a, start, stop, step, axis: np.delete(a, slice(start, stop, step), axis),
            lambda d: (
                a := d.array(d.shape(1)),
                d.integer(-6, 6),
                d.integer(-6, 9, 9),
                d.choice(1, 2, -1, -2),
                d.axis(a.ndim),
            ),
        ),
        Case("remove/mask", np.delete, lambda d: (a := d.array(), d.array([a.size + d.rarely()], bool))),
        Case("repeat", np.repeat, lambda d: (a := d.array(), counts(d, a.size))),
        Case(
            "repeat/axis",
            np.repeat,
            lambda d: (a := d.array(d.shape(1)), counts(d, a.shape[k := d.integer(0, a.ndim - 1)]), k),
        ),
        Case("repeat/each", np.repeat, lambda d: (a := d.array(), d.array([a.size], np.int64, (0, d.choice(4, 12))))),
        Case("tile", np.tile, lambda d: (d.array(), [d.integer(0, 3) for _ in range(d.integer(0, 3))])),
        Case("resize", np.resize, lambda d: (d.array(), d.shape())),
        Case("roll", np.roll, lambda d: (d.array(), d.integer(-20, 20))),
        Case(
            "roll/axes",
            np.roll,
            lambda d: (
                a := d.array(d.shape(1)),
                [d.integer(-9, 9) for _ in range(d.integer(1, 2, 1))],
                [d.axis(a.ndim) for _ in range(d.integer(1, 3, 1))],
            ),
        ),
        Case(
            "pad/constant",
            lambda a, widths, values: np.pad(a, widths, constant_values=values),
            lambda d: (*padded(d), d.array(d.choice((), (2,), (1, 1)), values="whole")),
        ),
        Case("pad/edge", lambda a, widths: np.pad(a, widths, "edge"), lambda d: (*padded(d),)),
        Case("pad/wrap", lambda a, widths: np.pad(a, widths, "wrap"), lambda d: (*padded(d),)),
        Case("pad/reflect", reflected("reflect"), lambda d: (*padded(d), d.choice(0, 1)), signed_zeros=False),
        Case("pad/symmetric", reflected("symmetric"), lambda d: (*padded(d), d.choice(0, 1)), signed_zeros=False),
        Case(
            "pad/linear_ramp",
            lambda a, widths, end: np.pad(a, widths, "linear_ramp", end_values=end),
            lambda d: (*padded(d), d.integer(-3, 3)),
            scaled=2,
            signed_zeros=False,
        ),
        Case(
            "pad/statistics",
            lambda a, widths, mode, length: np.pad(
                a, widths, ["maximum", "mean", "median", "minimum"][mode], stat_length=length
            ),
            lambda d: (*padded(d), d.integer(0, 3, 1), d.integer(1, 9)),
        ),
    ],
)
