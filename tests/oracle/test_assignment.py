import numpy as np
from cases import Case, topic

UPDATES = "add subtract multiply divide remainder bitwise_and bitwise_or bitwise_xor left_shift right_shift"


def source(d, target):
    """A separate array, or the target's own memory: as it is, rearranged, or a part of it broadcast."""
    kind = d.choice("separate", "same", "overlapping", "overlapping", "transposed", "part")
    if kind == "separate":
        return d.array(d.broadcastable(target.shape))
    if kind == "part":
        return target[(*(d.choice(slice(1), slice(-1, None), slice(None)) for _ in target.shape), ...)]
    if kind == "transposed" and target.shape == target.shape[::-1]:
        return target.T
    return target if kind == "same" else d.overlapping(target)


def target_and(count):
    def arguments(d):
        target = d.array((d.length(root=2),) * 2 if d.choice(False, False, True) else None, writable=True)
        return target, *(source(d, target) for _ in range(count))

    return arguments


def target_and_other(dtype):
    return lambda d: (a := d.array(writable=True), d.array(d.broadcastable(a.shape), dtype))


def update(function):
    def reference(a, b):
        function(a, b, out=a)

    return reference


def assign(a, b):
    """NumPy misses some overlaps of one axis with different steps."""
    np.copyto(a, b.copy() if np.may_share_memory(a, b) else b)


test_assignment = topic(
    "assignment",
    [
        Case("copyto", assign, target_and(1)),
        Case("copyto/scalar", np.copyto, lambda d: (d.array(writable=True), d.scalar())),
        Case("copyto/int32", np.copyto, target_and_other(np.int32)),
        Case("copyto/expression", lambda a, b, c: np.copyto(a, b * c - a), target_and(2)),
        *(Case(f"{name}/in place", update(getattr(np, name)), target_and(1)) for name in UPDATES.split()),
        Case("add/float64 in place", update(np.add), target_and_other(np.float64)),
        Case("add/scalar in place", update(np.add), lambda d: (d.array(writable=True), d.choice(3, 255, 0, 256, -1))),
    ],
)
