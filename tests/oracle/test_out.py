"""nd::out, on targets of any strides that may overlap the inputs. The memory of each argument is compared."""

import math

import numpy as np
from cases import Case, topic


def into(function):
    def reference(*arguments):
        *inputs, target = arguments
        result = np.array(function(*inputs))
        if result.shape != target.shape:
            raise ValueError("out has another shape")
        target[...] = result

    return reference


def with_target(function, inputs):
    """The target is apart, or on the memory of an input, or rarely of a wrong shape."""

    def arguments(d):
        given = inputs(d)
        try:
            shape = np.shape(function(*given))
        except (ValueError, IndexError):
            shape = ()
        if d.rarely():
            shape = (1, *shape)
        shared = d.choice(*(x for x in given if isinstance(x, np.ndarray)))
        memory = shared.base if shared.base is not None else shared
        start = d.choice(0, 1, 3)
        place = d.integer(0, 3)
        if place == 0 and shared.shape == shape and shared.flags.writeable:
            return *given, shared
        if (
            place <= 1
            and memory.flags.c_contiguous
            and memory.flags.writeable
            and memory.size >= start + math.prod(shape)
        ):
            return *given, memory.reshape(-1)[start : start + math.prod(shape)].reshape(shape)
        return *given, d.array(shape, values="whole", writable=True)

    return arguments


def case(name, function, inputs):
    return Case(
        name,
        into(function),
        with_target(function, inputs),
        timed=False,
        signed_zeros=False,
        ulps=1e3 * (name == "std"),
        scaled=4 * (name == "std"),
    )


def reduction(name, function):
    def inputs(d):
        a = d.array(values="whole")
        return a, d.axes(a.ndim), d.boolean()

    return case(name, lambda a, axes, keep: function(a, axis=axes, keepdims=keep), inputs)


def factors(d):
    rows, depth, columns = (d.choice(3, 1, 0, 3, 9, 40, 70) for _ in range(3))
    a = d.array(d.choice((rows, depth), (depth, depth), (depth,), (2, rows, depth)), values="whole")
    return a, d.choice(d.array(d.choice((depth, columns), (depth, depth), (depth,)), values="whole"), a.T)


test_out = topic(
    "out",
    [
        *(reduction(f.__name__, f) for f in (np.sum, np.mean, np.std, np.max, np.ptp, np.count_nonzero)),
        reduction("norm1", lambda a, **keywords: np.abs(a).sum(**keywords)),
        case("cumsum", np.cumsum, lambda d: (a := d.array(d.shape(1), values="whole"), d.axis(a.ndim))),
        case("cumsum/flat", np.cumsum, lambda d: (d.array(values="whole"),)),
        case("matmul", np.matmul, factors),
        case("dot", np.dot, factors),
        case("outer", np.outer, lambda d: tuple(d.array(d.shape(root=2), values="whole") for _ in range(2))),
    ],
)
