import numpy as np
from cases import Case, topic

MODES = ["raise", "wrap", "clip"]


def indexed(d, writable=False):
    """An array, and a mix of every kind of index. The arrays among them mostly broadcast together."""
    a = d.array(writable=writable)
    common = d.choice([min(a.shape[0], 500)] if a.ndim == 2 else [3], [2, 3], [1], [], [0], [2, 1, 2])
    indices, axis, ellipsis = [], 0, False
    while axis < a.ndim + (d.rarely() and d.boolean()) and d.integer(0, 7) < 7:
        extent = a.shape[axis] if axis < a.ndim else 1
        kind = d.choice("array", "array", "slice", "slice", "integer", "mask", "new", "ellipsis")
        if kind == "array":
            indices.append(d.indices(d.broadcastable(tuple(common)), extent))
        elif kind == "slice":
            indices.append(slice(*(d.choice(None, d.integer(-6, 6)) for _ in range(2)), d.choice(None, 2, -1, -3)))
        elif kind == "integer":
            indices.append(int(d.indices((), extent)))
        elif kind == "mask":
            shape = a.shape[axis : axis + d.choice(1, 1, 2, 0)]
            mask = np.zeros([n + d.rarely() for n in shape], bool)
            mask.flat[d.rng.permutation(mask.size)[: (common or [1])[-1]]] = True
            indices.append(mask)
            axis += len(shape) - 1
        elif kind == "new" or ellipsis:
            indices.append(None)
            axis -= 1
        else:
            indices.append(...)
            axis += d.integer(0, max(a.ndim - axis, 0)) - 1
            ellipsis = True
        axis += 1
    return a, tuple(indices)


def written(d):
    a, indices = indexed(d, writable=True)
    try:
        shape = np.shape(a[indices])
    except IndexError:
        shape = ()
    return a, indices, d.array(d.broadcastable(shape))


def write(a, indices, values):
    """Where an element is chosen twice, NumPy leaves open which value stays. Here it is the last, in C order."""
    positions = np.arange(a.size).reshape(a.shape)[indices]
    chosen = np.empty(np.shape(positions), a.dtype)
    chosen[...] = values
    a.flat[np.ravel(positions)] = chosen.ravel()


def update(a, indices, values):
    chosen = np.array(a[indices])
    chosen += values
    write(a, indices, chosen)


def put(a, indices, values, mode):
    np.put(a, indices, values, MODES[mode])


def in_step(d, writable):
    a = d.array(d.shape(1), writable=writable)
    axis = d.integer(0, a.ndim - 1)
    shape = [
        d.choice(n, d.integer(0, 4)) if k == axis else d.choice(n, n, 1) + d.rarely() for k, n in enumerate(a.shape)
    ]
    return a, d.indices(shape, a.shape[axis]), axis


def masked(d):
    a = d.array(writable=True)
    return a, d.array(d.choice(a.shape, [a.size + d.rarely()]), bool), d.array(d.choice(a.shape, (), d.shape()))


def selection(d):
    shape, count = d.shape(), d.integer(0, 3, 3)
    conditions = [d.array(d.broadcastable(shape), bool) for _ in range(count)]
    return conditions, [d.array(d.broadcastable(shape)) for _ in range(count + d.rarely())], d.scalar()


def unravel_index(positions, shape, order):
    """NumPy 2.5 misreads some large views with gaps."""
    return np.unravel_index(np.asarray(positions, order="C"), shape, "CF"[order])


def coordinates(d):
    shape, common, mode = d.shape(1, empty=False), d.shape(), d.choice(0, 1, 2)
    slack = 9 * mode + d.rarely()
    return (
        tuple(d.array(d.broadcastable(common), np.int64, (-slack, n + slack)) for n in shape),
        shape,
        mode,
        d.choice(0, 1),
    )


test_indexing = topic(
    "indexing",
    [
        Case("index/read", lambda a, indices: a[indices], lambda d: (*indexed(d),)),
        Case("index/write", write, lambda d: (*written(d),)),
        Case("index/update", update, lambda d: (*written(d),)),
        Case("index/mask", lambda a, mask: a[mask], lambda d: (a := d.array(), d.array(a.shape[d.rarely() :], bool))),
        Case(
            "index/mask_fill",
            lambda a, mask: a.__setitem__(mask, 7),
            lambda d: (a := d.array(writable=True), d.array(a.shape, bool)),
        ),
        Case(
            "index/mask_write",
            lambda a, b, mask: a.__setitem__(mask, b[mask]),
            lambda d: (a := d.array(writable=True), d.overlapping(a), d.array(a.shape, bool)),
        ),
        Case(
            "index/vector",
            lambda a, indices: a[indices],
            lambda d: (a := d.array(d.shape(1, 1)), d.indices(d.shape(), len(a))),
        ),
        Case(
            "index/overlap",
            lambda a, order, values: a.__setitem__(order, values.copy()),
            lambda d: (a := d.array(d.shape(1), writable=True), d.rng.permutation(len(a)), d.overlapping(a)),
        ),
        Case(
            "take",
            lambda a, indices, mode: np.take(a, indices, mode=MODES[mode]),
            lambda d: (
                a := d.array(d.shape(empty=False)),
                d.indices(d.shape(), a.size * (1 + (mode := d.choice(0, 1, 2)))),
                mode,
            ),
        ),
        Case(
            "take/axis",
            lambda a, indices, axis, mode: np.take(a, indices, axis, mode=MODES[mode]),
            lambda d: (
                a := d.array(d.shape(1, empty=False)),
                d.indices(
                    d.choice([min(a.shape[k := d.integer(0, a.ndim - 1)], 600)], (), (2, 3), (0,)),
                    a.shape[k] * (1 + (mode := d.choice(0, 1, 2))),
                ),
                k,
                mode,
            ),
        ),
        Case("take_along_axis", np.take_along_axis, lambda d: (*in_step(d, False),)),
        Case(
            "put_along_axis",
            lambda a, indices, axis, value: np.put_along_axis(a, indices, value, axis),
            lambda d: (*in_step(d, True), d.scalar()),
        ),
        Case(
            "put",
            put,
            lambda d: (
                a := d.array(d.shape(empty=False), writable=True),
                d.indices(d.shape(), a.size * (1 + (mode := d.choice(0, 1, 2)))),
                d.array(d.shape(empty=False)),
                mode,
            ),
        ),
        Case("place", np.place, lambda d: (*masked(d),)),
        Case("putmask", np.putmask, lambda d: (*masked(d),)),
        Case(
            "copyto",
            lambda a, b, mask: np.copyto(a, b, where=mask),
            lambda d: (
                a := d.array(writable=True),
                d.array(d.broadcastable(a.shape)),
                d.array(d.broadcastable(a.shape), bool),
            ),
        ),
        Case(
            "fill_diagonal",
            np.fill_diagonal,
            lambda d: (
                d.array(d.choice(d.shape(1, 2), d.shape(2, 2), (3, 3, 3 + d.rarely())), writable=True),
                d.array(d.shape(0, 1, root=2)),
                d.boolean(),
            ),
        ),
        Case(
            "compress", np.compress, lambda d: (d.array([max(0, (a := d.array()).size - d.choice(0, 2, -1))], bool), a)
        ),
        Case(
            "compress/axis",
            np.compress,
            lambda d: (
                d.array(
                    [
                        max(
                            0,
                            (a := d.array(d.shape(1, empty=False))).shape[k := d.integer(0, a.ndim - 1)]
                            - d.choice(0, 2, -1),
                        )
                    ],
                    bool,
                ),
                a,
                k,
            ),
        ),
        Case(
            "extract",
            np.extract,
            lambda d: (c := d.array(values="whole"), d.array(d.choice(c.shape, c.shape[::-1], [c.size + 2]))),
        ),
        Case("flatnonzero", np.flatnonzero, lambda d: (d.array(values="gaps"),)),
        Case("nonzero", np.nonzero, lambda d: (d.array(values="gaps"),)),
        Case("where", np.where, lambda d: (d.array(d.shape(1, 1)),)),
        Case("argwhere", np.argwhere, lambda d: (d.array(values="gaps"),)),
        Case(
            "choose",
            lambda indices, choices, mode: np.choose(indices, choices, mode=MODES[mode]),
            lambda d: (
                d.array(
                    d.broadcastable(shape := d.shape()),
                    np.int64,
                    (-(mode := d.choice(0, 1, 2)) - d.rarely(), (n := d.integer(1, 4, 3)) + mode + d.rarely()),
                ),
                [d.array(d.broadcastable(shape)) for _ in range(n)],
                mode,
            ),
        ),
        Case("select", np.select, lambda d: (*selection(d),)),
        Case("ix_", np.ix_, lambda d: (d.array(d.shape(1, 1 + d.rarely())), d.array(d.shape(1, 1), bool))),
        Case(
            "ravel_multi_index",
            lambda points, shape, mode, order: np.ravel_multi_index(points, shape, MODES[mode], "CF"[order]),
            lambda d: (*coordinates(d),),
        ),
        Case(
            "unravel_index",
            unravel_index,
            lambda d: (
                d.array(None, np.int64, (-d.rarely(), int(np.prod(shape := d.shape(1, empty=False))) + d.rarely())),
                shape,
                d.choice(0, 1),
            ),
        ),
        Case(
            "unravel_index/one",
            lambda position, shape, order: np.unravel_index(position, shape, "CF"[order]),
            lambda d: (d.integer(-1, int(np.prod(shape := d.shape(1)))), shape, d.choice(0, 1)),
        ),
        Case(
            "apply_along_axis",
            lambda a, axis: np.apply_along_axis(lambda v: v[None, :2], axis, a),
            lambda d: (a := d.array(d.shape(root=2)), d.axis(a.ndim)),
        ),
        Case(
            "apply_along_axis/scalar",
            lambda a, axis: np.apply_along_axis(lambda v: v[-1], axis, a),
            lambda d: (a := d.array(d.shape(root=2)), d.axis(a.ndim)),
        ),
    ],
)
