"""Tolerances are our 4 ULP and the reference's own error. tests/accuracy measures ours alone."""

import numpy as np
from cases import Case, topic
from scipy import special

ANYWHERE = "cbrt exp exp2 expm1 sin cos tan atan sinh cosh tanh asinh"
DOMAINS = {
    **dict.fromkeys(ANYWHERE.split(), (-5, 5)),
    **dict.fromkeys(("sqrt", "log", "log2", "log10", "log1p", "acosh"), (1, 100)),
    **dict.fromkeys(("asin", "acos", "atanh"), (-1, 1)),
}


def within(domain, otherwise="any"):
    return lambda d: (d.array(values=d.choice(domain, otherwise, otherwise)),)


def whole_nan(result, a):
    """C libraries differ on the other part of a complex NaN."""
    return np.where(np.isnan(a) & np.isnan(result), np.nan, result)


def sinc_arguments(d):
    return (d.array(values=d.choice((-5, 5), "whole" if d.dtype.kind == "c" else "nan")),)


test_transcendental = topic(
    "transcendental",
    [
        *(Case(name, getattr(np, name), within(domain), ulps=6, normal=whole_nan) for name, domain in DOMAINS.items()),
        # NumPy rounds pi * x, so near the roots only its absolute error is small.
        Case(
            "sinc", np.sinc, sinc_arguments, scaled=6, normal=lambda result, a: np.append(result, result.dtype.type(1))
        ),
        # NumPy's exponential overflows a little before the result does.
        Case("i0", np.i0, within((-20, 20), (-88, 88)), ulps=8),
        Case("erf", special.erf, within((-3, 3)), ulps=6),
        # SciPy rounds x * x before its exponential, which costs x * x / 2 ULP.
        Case("erfc", special.erfc, within((-3, 3), (-6, 1)), ulps=4 + 9),
        Case("lgamma", special.gammaln, within((0, 20), (-6, 6)), scaled=6),
    ],
)
