import math

import numpy as np
from cases import Case, topic
from draw import Typical

METHODS = [
    "inverted_cdf",
    "averaged_inverted_cdf",
    "closest_observation",
    "interpolated_inverted_cdf",
    "hazen",
    "weibull",
    "linear",
    "median_unbiased",
    "normal_unbiased",
    "lower",
    "higher",
    "midpoint",
    "nearest",
]


def samples(d, values="any", looped=False):
    """Where NumPy loops in Python it is slow, and it drops the axes of q for an empty array."""
    shape = d.shape(1, 3, empty=False) if looped else d.shape()
    if looped and math.prod(shape) > 300 and not isinstance(d, Typical):
        shape = d.choice((300,), (3, 100), (100, 3), (4, 5, 15))
    # NumPy's difference of two integers can overflow.
    return (a := d.array(shape, values="finite" if d.dtype.kind == "i" else values)), d.axes(a.ndim)


def fraction(d, whole=1):
    if d.rarely():
        return d.choice(-0.1, 1.1, np.nan) * whole
    return whole * d.choice(float(d.rng.random()), 0.0, 1.0, 0.5, 0.25, d.integer(0, 12) / 12)


def fractions(d, whole=1, rank=2):
    shape = d.choice((3,), (), (1,), (20,), (2, 2)[:rank])
    return np.reshape([fraction(d, whole) for _ in range(3)] + list(whole * d.rng.random(20)), -1)[
        : math.prod(shape)
    ].reshape(shape)


def method(d):
    return d.integer(0, len(METHODS) - 1, typical=METHODS.index("linear"))


def quantile_case(function, whole):
    looped = function.__name__.startswith("nan")

    def arguments(d):
        a, axes = samples(d, looped=looped)
        # For a q of two axes NumPy puts them first in quantile, but can part them in nanquantile.
        return a, fractions(d, whole, 1 if looped else 2), axes, method(d), d.boolean()

    def reference(a, q, axes, method, keepdims):
        # The method is no part of a C++ type, so those that pick an element give the type of those that interpolate.
        return np.asarray(function(a, q, axes, method=METHODS[method], keepdims=keepdims), np.float64)

    return Case(function.__name__, reference, arguments, signed_zeros=False)


def weighted_case(function):
    looped = function is np.nanquantile

    def arguments(d):
        a, axes = samples(d, looped=True)
        valid = all(-a.ndim <= axis < a.ndim for axis in axes)
        shape = d.choice(a.shape, [a.shape[axis] for axis in axes]) if valid and not looped else a.shape
        weights = d.array(shape, np.int64, (d.choice(1, 1, 0) - d.rarely(), 5)) / 4
        return a, fractions(d, rank=1), axes, weights

    def reference(a, q, axes, weights):
        return function(a, q, axes, method="inverted_cdf", weights=weights)

    return Case(f"{function.__name__}/weights", reference, arguments, signed_zeros=False)


def scalar_quantile(a, q, method):
    return np.quantile(a, q, method=METHODS[method]).astype(np.result_type(a, 1.0))


def median_case(function, values):
    return Case(
        function.__name__,
        lambda a, axes, keepdims: function(a, axes, keepdims=keepdims),
        lambda d: (a := d.array(values="nan" if d.dtype.kind == "c" else values), d.axes(a.ndim), d.boolean()),
        signed_zeros=False,
    )


test_quantile = topic(
    "quantile",
    [
        median_case(np.median, "any"),
        Case("median/all", np.median, lambda d: (d.array(),), signed_zeros=False),
        # On a short axis NumPy adds the middle element to itself, which can overflow.
        median_case(np.nanmedian, "nan"),
        quantile_case(np.quantile, 1),
        quantile_case(np.percentile, 100),
        quantile_case(np.nanquantile, 1),
        quantile_case(np.nanpercentile, 100),
        Case("quantile/scalar", scalar_quantile, lambda d: (samples(d)[0], fraction(d), method(d)), signed_zeros=False),
        weighted_case(np.quantile),
        weighted_case(np.nanquantile),
    ],
)
