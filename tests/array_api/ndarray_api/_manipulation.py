"""Manipulation and indexing functions."""

from ._library import apply, call, numbers
from ._types import converted, int64, promoted

__all__ = """broadcast_arrays broadcast_shapes broadcast_to concat expand_dims flip matrix_transpose moveaxis
    permute_dims repeat reshape roll squeeze stack take take_along_axis tile unstack""".split()


def broadcast_arrays(*arrays):
    shape = broadcast_shapes(*(x.shape for x in arrays))
    return tuple(broadcast_to(x, shape) for x in arrays)


def broadcast_shapes(*shapes):
    result = ()
    for shape in shapes:
        result = numbers(call("broadcast_shapes", int64, result, shape))
    return result


def broadcast_to(x, /, shape):
    return apply("broadcast_to", x, shape)


def concat(arrays, /, *, axis=0):
    arrays = promoted(*arrays)
    return call("concat", arrays[0].dtype, arrays, axis)


def expand_dims(x, /, axis):
    return apply("expand_dims", x, axis)


def flip(x, /, *, axis=None):
    return apply("flip", x, axis)


def matrix_transpose(x, /):
    return apply("matrix_transpose", x)


def moveaxis(x, source, destination, /):
    return apply("moveaxis", x, source, destination)


def permute_dims(x, /, axes):
    return apply("permute_dims", x, axes)


def repeat(x, repeats, /, *, axis=None):
    return apply("repeat", x, converted(repeats, int64), axis)


def reshape(x, /, shape, *, copy=None):
    return apply("reshape", x, shape, copy)


def roll(x, /, shift, *, axis=None):
    return apply("roll", x, shift, axis)


def squeeze(x, /, axis):
    return apply("squeeze", x, axis)


def stack(arrays, /, *, axis=0):
    arrays = promoted(*arrays)
    return call("stack", arrays[0].dtype, arrays, axis)


def take(x, indices, /, *, axis=None):
    return apply("take", x, converted(indices, int64), axis)


def take_along_axis(x, indices, /, *, axis=-1):
    return apply("take_along_axis", x, converted(indices, int64), axis)


def tile(x, repetitions, /):
    return apply("tile", x, repetitions)


def unstack(x, /, *, axis=0):
    return apply("unstack", x, axis)
