"""Creation functions."""

from ._library import Array, apply, call, from_python
from ._types import astype, float64, int64, promoted

__all__ = """arange asarray empty empty_like eye full full_like linspace meshgrid ones ones_like tril triu zeros
    zeros_like""".split()


def arange(start, /, stop=None, step=1, *, dtype=None, device=None):
    bounds = (0, start, step) if stop is None else (start, stop, step)
    if all(isinstance(bound, int) for bound in bounds):
        return call("arange/int", dtype or int64, *bounds)
    return call("arange/float", dtype or float64, *bounds)


def asarray(obj, /, *, dtype=None, device=None, copy=None):
    if copy is False and not (isinstance(obj, Array) and dtype in (None, obj.dtype)):
        raise ValueError("asarray: this needs a copy")
    return astype(obj, dtype or obj.dtype, copy=bool(copy)) if isinstance(obj, Array) else from_python(obj, dtype)


def factories(name):
    def of_shape(shape, *, dtype=None, device=None):
        return call(name, dtype or float64, shape)

    def like(x, /, *, dtype=None, device=None):
        return call(name, dtype or x.dtype, x.shape)

    return of_shape, like


empty, empty_like = factories("empty")
ones, ones_like = factories("ones")
zeros, zeros_like = factories("zeros")


def eye(n_rows, n_cols=None, /, *, k=0, dtype=None, device=None):
    return call("eye", dtype or float64, n_rows, n_rows if n_cols is None else n_cols, k)


def full(shape, fill_value, *, dtype=None, device=None):
    value = from_python(fill_value, dtype)
    return call("full", value.dtype, shape, value)


def full_like(x, /, fill_value, *, dtype=None, device=None):
    return full(x.shape, fill_value, dtype=dtype or x.dtype)


def linspace(start, stop, /, num, *, dtype=None, device=None, endpoint=True):
    return call("linspace", dtype or float64, start, stop, num, endpoint)


def meshgrid(*arrays, indexing="xy"):
    arrays = arrays and promoted(*arrays)
    return call("meshgrid", arrays[0].dtype if arrays else float64, arrays, ["xy", "ij"].index(indexing))


def tril(x, /, *, k=0):
    return apply("tril", x, k)


def triu(x, /, *, k=0):
    return apply("triu", x, k)
