import numpy as np
from cases import Case, topic

tricks = np.lib.stride_tricks


def regrouped(d, shape):
    """The same size, with neighbouring axes merged or in another order, and perhaps one -1."""
    result = []
    for n in d.choice(shape, shape[::-1]):
        if result and not d.boolean():
            result[-1] *= n
        else:
            result.append(n + d.rarely())
    if result and d.boolean():
        result[d.integer(0, len(result) - 1)] = -1
    return result


def as_strided(a, shape, strides):
    """NumPy's, where it stays within the array."""
    view = tricks.as_strided(a, shape, [8 * stride for stride in strides])
    (low, high), (least, most) = map(np.lib.array_utils.byte_bounds, (view, a))
    if view.size and (not a.size or low < least or high > most):
        raise IndexError
    return view


def two_parts(d):
    a = d.array(d.shape(1))
    return [
        a[tuple(slice(d.integer(0, 2), d.choice(None, 1, 3), d.choice(2, 1, 3)) for _ in a.shape)] for _ in range(2)
    ]


def cuts(d):
    return np.array(d.integer(0, 3)) if d.boolean() else d.array([d.integer(0, 3)], np.int64, (-3, 8))


def sparse(d):
    a = d.array(d.shape(1), writable=True)
    a[~d.array(a.shape, bool)] = 0
    return a


test_shape = topic(
    "shape",
    [
        Case("transpose", np.transpose, lambda d: (a := d.array(), d.rng.permutation(a.ndim).tolist()), view=True),
        Case("swapaxes", np.swapaxes, lambda d: (a := d.array(), d.axis(a.ndim), d.axis(a.ndim)), view=True),
        Case(
            "moveaxis",
            np.moveaxis,
            lambda d: (a := d.array(), axes := d.axes(a.ndim), tuple(d.rng.permutation(a.ndim)[: len(axes)].tolist())),
            view=True,
        ),
        Case("matrix_transpose", np.matrix_transpose, lambda d: (d.array(),), view=True),
        Case("ravel", lambda a, order: a.ravel("CF"[order]), lambda d: (d.array(), d.choice(0, 1)), view=True),
        Case(
            "reshape",
            lambda a, shape, order: a.reshape(shape, order="CF"[order]),
            lambda d: (a := d.array(), regrouped(d, a.shape), d.choice(0, 1)),
            view=True,
        ),
        Case("squeeze", np.squeeze, lambda d: (d.array(),), view=True),
        Case(
            "squeeze/axes",
            np.squeeze,
            lambda d: (
                a := d.array(),
                tuple(k for k, n in enumerate(a.shape) if (n == 1 and d.boolean()) or d.rarely()),
            ),
            view=True,
        ),
        Case("expand_dims", np.expand_dims, lambda d: (a := d.array(), d.axes(a.ndim + 1)), view=True),
        Case("atleast_1d", np.atleast_1d, lambda d: (d.array(),), view=True),
        Case("atleast_2d", np.atleast_2d, lambda d: (d.array(),), view=True),
        Case("atleast_3d", np.atleast_3d, lambda d: (d.array(),), view=True),
        Case(
            "broadcast_to", np.broadcast_to, lambda d: (d.array(d.broadcastable(shape := d.shape())), shape), view=True
        ),
        Case(
            "broadcast_arrays",
            np.broadcast_arrays,
            lambda d: (d.array(d.broadcastable(shape := d.shape())), d.array(d.broadcastable(shape), bool)),
        ),
        Case(
            "broadcast_shapes",
            np.broadcast_shapes,
            lambda d: (d.broadcastable(shape := d.shape()), d.broadcastable(shape)),
        ),
        Case("flip", np.flip, lambda d: (d.array(d.shape(1)),), view=True),
        Case("flip/axes", np.flip, lambda d: (a := d.array(d.shape(1)), d.axes(a.ndim)), view=True),
        Case("fliplr", np.fliplr, lambda d: (d.array(),), view=True),
        Case("flipud", np.flipud, lambda d: (d.array(),), view=True),
        Case(
            "rot90",
            np.rot90,
            lambda d: (a := d.array(d.shape(2)), d.integer(-5, 5, 1), (d.integer(0, a.ndim - 1, 0), d.axis(a.ndim))),
            view=True,
        ),
        Case(
            "diagonal",
            np.diagonal,
            lambda d: (a := d.array(d.shape(2)), d.integer(-4, 4), d.integer(0, a.ndim - 1, 0), d.axis(a.ndim)),
            view=True,
        ),
        Case(
            "sliding_window_view",
            tricks.sliding_window_view,
            lambda d: (a := d.array(d.shape(1, 3)), [d.integer(0, min(n, 3) + d.rarely()) for n in a.shape]),
            view=True,
        ),
        Case(
            "sliding_window_view/axes",
            tricks.sliding_window_view,
            lambda d: (a := d.array(d.shape(1)), [d.integer(1, 3), d.integer(1, 2)], (d.axis(a.ndim), d.axis(a.ndim))),
            view=True,
        ),
        Case(
            "as_strided",
            as_strided,
            lambda d: (
                d.array([d.integer(0, 40, 40)]),
                [d.integer(0, 4), d.integer(1, 3)],
                [d.integer(-1, 4), d.integer(-1, 3)],
            ),
            view=True,
        ),
        Case("may_share_memory", np.may_share_memory, lambda d: (*two_parts(d),)),
        Case("shares_memory", np.shares_memory, lambda d: (*two_parts(d),)),
        Case("split", np.split, lambda d: (a := d.array(d.shape(1)), cuts(d), d.axis(a.ndim)), view=True),
        Case("array_split", np.array_split, lambda d: (a := d.array(), cuts(d), d.axis(a.ndim)), view=True),
        Case("hsplit", np.hsplit, lambda d: (d.array(), cuts(d)), view=True),
        Case("vsplit", np.vsplit, lambda d: (d.array(d.shape(1)), cuts(d)), view=True),
        Case("dsplit", np.dsplit, lambda d: (d.array(d.shape(2 if d.rarely() else 3)), cuts(d)), view=True),
        Case(
            "unstack",
            lambda a, axis: np.unstack(a, axis=axis),
            lambda d: (a := d.array(d.shape(root=2)), d.axis(a.ndim)),
            view=True,
        ),
        Case(
            "trim_zeros",
            lambda a, trim: np.trim_zeros(a, ["fb", "f", "b"][trim]),
            lambda d: (sparse(d), d.choice(0, 1, 2)),
            view=True,
        ),
        Case(
            "trim_zeros/axes",
            lambda a, axes: np.trim_zeros(a, axis=axes),
            lambda d: (a := sparse(d), d.axes(a.ndim)),
            view=True,
        ),
    ],
)
