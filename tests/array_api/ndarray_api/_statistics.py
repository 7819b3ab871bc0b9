"""Statistical, searching, sorting, set and utility functions."""

from collections import namedtuple

from ._library import apply
from ._types import converted, int64, promoted

__all__ = """all any argmax argmin argsort count_nonzero cumulative_prod cumulative_sum diff isin max mean min nonzero
    prod searchsorted sort std sum unique_all unique_counts unique_inverse unique_values var""".split()


def apply_in(dtype, name, x, *arguments):
    return apply(f"{name}/dtype", converted(x, dtype), *arguments) if dtype else apply(name, x, *arguments)


def reduction(name):
    return lambda x, /, *, axis=None, keepdims=False: apply(name, x, axis, keepdims)


def total(name):
    return lambda x, /, *, axis=None, dtype=None, keepdims=False: apply_in(dtype, name, x, axis, keepdims)


def cumulative(name):
    return lambda x, /, *, axis=None, dtype=None, include_initial=False: apply_in(dtype, name, x, axis, include_initial)


def spread(name):
    return lambda x, /, *, axis=None, correction=0.0, keepdims=False: apply(name, x, axis, keepdims, correction)


def ordering(name):
    return lambda x, /, *, axis=-1, descending=False, stable=True: apply(name, x, axis, descending, stable)


def with_fields(name, fields):
    result = namedtuple(name, fields)
    return lambda x, /: result(*apply(name, x))


all, any, count_nonzero, mean = map(reduction, ["all", "any", "count_nonzero", "mean"])
argmax, argmin, max, min = map(reduction, ["argmax", "argmin", "max", "min"])
prod, sum = map(total, ["prod", "sum"])
cumulative_prod, cumulative_sum = map(cumulative, ["cumulative_prod", "cumulative_sum"])
std, var = map(spread, ["std", "var"])
argsort, sort = map(ordering, ["argsort", "sort"])
unique_all = with_fields("unique_all", "values indices inverse_indices counts")
unique_counts = with_fields("unique_counts", "values counts")
unique_inverse = with_fields("unique_inverse", "values inverse_indices")


def diff(x, /, *, axis=-1, n=1, prepend=None, append=None):
    return apply("diff", x, axis, n, converted(prepend, x.dtype), converted(append, x.dtype))


def isin(x1, x2, /, *, invert=False):
    return apply("isin", *promoted(x1, x2), invert)


def nonzero(x, /):
    return apply("nonzero", x)


def searchsorted(x1, x2, /, *, side="left", sorter=None):
    return apply("searchsorted", *promoted(x1, x2), ["left", "right"].index(side), converted(sorter, int64))


def unique_values(x, /):
    return apply("unique_values", x)
