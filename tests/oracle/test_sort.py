import numpy as np
from cases import Case, topic

SIDES = ["left", "right"]


def sort(a, axis, descending):
    """NumPy 2.5's unstable sort of float16 leaves some negative numbers out of order on AVX-512."""
    return np.sort(a, axis, stable=a.dtype == np.float16, descending=descending)


def along(d, **keywords):
    return (a := d.array(**keywords)), d.axis(a.ndim)


def directed(d):
    return *along(d), d.boolean()


def with_kth(d):
    a, axis = along(d)
    length = a.shape[axis] if -a.ndim <= axis < a.ndim else 1
    return a, d.indices(d.choice((), (1,), (2,), (5,), (0,), (40,)), length), axis


def partitioned(result, a, kth, axis):
    """The order between one kth and the next is open."""
    cuts = np.unique(np.add.outer(kth % max(result.shape[axis], 1), [0, 1]))
    return np.concatenate([np.sort(part, axis) for part in np.split(result, cuts, axis)], axis)


def picked(positions, a, axis):
    """The order of equal elements is open, so long as each is named once."""
    return np.take_along_axis(np.atleast_1d(a), positions, axis), np.sort(positions, axis)


def picked_and_partitioned(positions, a, kth, axis):
    values, each = picked(positions, a, axis)
    return partitioned(values, a, kth, axis), each


def stacked_keys(d):
    shape = d.shape(0, 3)
    return d.array((d.choice(2, 1, 3, 0), *shape), values=d.choice("gaps", "any")), d.axis(len(shape))


def mixed_keys(d):
    shape = d.shape(1, 3)
    return d.array(shape), d.array(d.shape() if d.rarely() else shape, np.int64), d.axis(len(shape))


def in_order(d, dtype=None, root=1):
    a = d.array(d.shape(2, 2) if d.rarely() else (d.length(root),), dtype, writable=True)
    a.sort(stable=True)
    return a


def with_sorter(d):
    a = d.array((d.length(),))
    return a, d.array(), d.choice(0, 1), np.argsort(a)[d.rarely() :]


def with_bins(d):
    bins = in_order(d, np.float64, root=3)
    if d.rarely():
        bins = np.roll(bins[~np.isnan(bins)], 1)
    elif d.boolean():
        bins = bins[~np.isnan(bins)][::-1]
    return d.array(), bins, d.boolean()


test_sort = topic(
    "sort",
    [
        Case("sort", sort, directed, signed_zeros=False),
        Case("sort/stable", lambda a, axis, down: np.sort(a, axis, stable=True, descending=down), directed),
        Case("sort/in_place", lambda a, axis: a.sort(axis, stable=True), lambda d: along(d, writable=True)),
        Case("argsort", np.argsort, along, signed_zeros=False, normal=picked),
        Case("argsort/stable", lambda a, axis, down: np.argsort(a, axis, stable=True, descending=down), directed),
        Case("partition", np.partition, with_kth, signed_zeros=False, normal=partitioned),
        Case("argpartition", np.argpartition, with_kth, signed_zeros=False, normal=picked_and_partitioned),
        Case("lexsort", np.lexsort, stacked_keys),
        Case("lexsort/mixed", lambda a, b, axis: np.lexsort((a, b), axis), mixed_keys),
        Case(
            "searchsorted",
            lambda a, values, side: np.searchsorted(a, values, SIDES[side]),
            lambda d: (in_order(d), d.array(), d.choice(0, 1)),
        ),
        Case("searchsorted/scalar", np.searchsorted, lambda d: (in_order(d), float(d.choice(0.1, d.scalar())))),
        Case("searchsorted/sorter", lambda a, v, side, by: np.searchsorted(a, v, SIDES[side], by), with_sorter),
        Case("digitize", np.digitize, with_bins),
    ],
)
