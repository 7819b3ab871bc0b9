import numpy as np
from cases import Case, topic


def one(d):
    return (d.array(),)


def two(d):
    return d.array(), d.array()


def along(d):
    return (a := d.array(d.shape(0, 3), values=d.choice("whole", "gaps", "any"))), d.axis(a.ndim)


def perhaps_unique(d):
    if d.boolean():
        return *(d.rng.permutation(np.unique(a)) for a in two(d)), True
    return *two(d), False


def everything(a, axis=None):
    return np.unique(a, True, True, True, axis)


def one_nan(result, a, equal_nan):
    """Which complex NaN stands for them all is open."""
    return np.where(np.isnan(result), np.nan, result) if equal_nan and a.dtype.kind == "c" else result


def nan_numbers_sorted(result, a):
    """NumPy numbers distinct NaNs in any order."""
    values, inverse = result[0], np.array(result[1])
    inverse[np.isnan(a)] = np.sort(inverse[np.isnan(a)])
    return values, inverse


def widened(a):
    """NumPy 2.5's sort of float16 leaves some negative numbers out of order on AVX-512."""
    return a.astype(np.float32) if a.dtype == np.float16 else a


def unique(a, equal_nan):
    return np.unique(widened(a), equal_nan=equal_nan).astype(a.dtype, copy=False)


def isin(a, members, invert):
    return np.isin(widened(a), widened(members), invert=invert)


def case(name, reference, arguments, normal=None):
    """Which zero stands for both is open."""
    return Case(name, reference, arguments, signed_zeros=False, normal=normal)


test_sets = topic(
    "sets",
    [
        case("unique", unique, lambda d: (d.array(), not d.boolean()), one_nan),
        case("unique/axis", lambda a, axis: np.unique(a, axis=axis), along),
        Case("unique/axis_all", everything, along),
        Case("unique/all", everything, one),
        case("unique_values", np.unique_values, one, lambda result, a: np.sort(result)),
        case("unique_counts", np.unique_counts, one),
        case("unique_inverse", np.unique_inverse, one, nan_numbers_sorted),
        Case("unique_all", np.unique_all, one),
        case("intersect1d", np.intersect1d, perhaps_unique),
        case("intersect1d/indices", lambda a, b: np.intersect1d(a, b, return_indices=True), two),
        case("union1d", np.union1d, two),
        case("setxor1d", np.setxor1d, perhaps_unique),
        case("setdiff1d", np.setdiff1d, perhaps_unique),
        # NumPy drops two large integers that round to one double, as if the second array held it.
        case("setdiff1d/mixed", np.setdiff1d, lambda d: (d.array(values="finite"), d.array(dtype=np.float64))),
        Case("isin", isin, lambda d: (*two(d), d.boolean())),
        Case("isin/few", isin, lambda d: (d.array(), d.array((d.integer(0, 20),)), d.boolean())),
    ],
)
