"""Data types, promotion and inspection."""

from types import SimpleNamespace

from ._library import DEVICE, DTYPES, Array, apply, call, from_python, numbers

__all__ = "__array_namespace_info__ astype can_cast finfo iinfo isdtype result_type".split()

int64, float64, complex128 = DTYPES["int64"], DTYPES["float64"], DTYPES["complex128"]
inf, nan, pi, MAX_RANK = numbers(call("constants", float64))

# In the order of the binding "promote/scalars".
SCALARS = [bool, int, float, complex]
# The values of nd::detail::Kind.
KINDS = {
    "bool": [0],
    "unsigned integer": [1],
    "signed integer": [2],
    "real floating": [3],
    "complex floating": [4],
    "integral": [1, 2],
    "numeric": [1, 2, 3, 4],
}


def dtype_of(x):
    return x.dtype if isinstance(x, Array) else x


def astype(x, dtype, /, *, copy=True, device=None):
    return apply(f"astype/{dtype}", x) if copy or dtype != x.dtype else x


def result_type(*arrays_and_dtypes):
    result, *others = (dtype_of(x) for x in arrays_and_dtypes if type(x) not in SCALARS)
    for other in others:
        result = DTYPES[call(f"promote/{other}", result)]
    for x in arrays_and_dtypes:
        if type(x) in SCALARS:
            result = DTYPES[call("promote/scalars", result)[SCALARS.index(type(x))]]
    return result


def converted(x, dtype):
    """An array, a Python scalar or None."""
    if x is None:
        return None
    return astype(x, dtype, copy=False) if isinstance(x, Array) else from_python(x, dtype)


def promoted(*operands):
    dtype = result_type(*(x for x in operands if x is not None))
    return [converted(x, dtype) for x in operands]


def can_cast(from_, to, /):
    return result_type(from_, to) == to


def finfo(type, /):
    results = call("finfo", dtype_of(type))
    fields = zip(["bits", "eps", "max", "min", "smallest_normal"], numbers(results), strict=True)
    return SimpleNamespace(**dict(fields), dtype=results[1].dtype)


def iinfo(type, /):
    results = call("iinfo", dtype_of(type))
    return SimpleNamespace(**dict(zip(["bits", "max", "min"], numbers(results), strict=True)), dtype=results[1].dtype)


def isdtype(dtype, kind):
    if isinstance(kind, tuple):
        return any(isdtype(dtype, each) for each in kind)
    return int(call("kind", dtype)) in KINDS[kind] if isinstance(kind, str) else dtype == kind


class Info:
    def capabilities(self):
        return {"boolean indexing": True, "data-dependent shapes": True, "max dimensions": MAX_RANK}

    def default_device(self):
        return DEVICE

    def devices(self):
        return (DEVICE,)

    def default_dtypes(self, *, device=None):
        return {"real floating": float64, "complex floating": complex128, "integral": int64, "indexing": int64}

    def dtypes(self, *, device=None, kind=None):
        return {name: dtype for name, dtype in DTYPES.items() if kind is None or isdtype(dtype, kind)}


def __array_namespace_info__():
    return Info()
