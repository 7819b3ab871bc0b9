import numpy as np
from cases import Case, topic

# NumPy adds in sequence along an outer axis, so its own error grows with the length.
SPREAD = {"ulps": 1e4, "scaled": 4}


def reduced(d, values="any"):
    a = d.array(values=values)
    return a, d.axes(a.ndim), d.boolean()


def kept(function):
    return lambda a, axes, keep: function(a, axes, keepdims=keep)


def spread(function):
    return lambda a, axes, keep, ddof: function(a, axes, keepdims=keep, ddof=ddof)


def weights(d, shape):
    return d.array(shape, np.int8, (d.choice(1, 0), 5)).astype(float)


test_reduction = topic(
    "reduction",
    [
        Case("sum", np.sum, lambda d: (d.array(values="gaps"),)),
        Case("sum/axes", kept(np.sum), lambda d: (*reduced(d, "gaps"),)),
        Case("prod", kept(np.prod), lambda d: (*reduced(d),)),
        Case("mean", kept(np.mean), lambda d: (*reduced(d, "gaps"),), ulps=1),
        Case("var", spread(np.var), lambda d: (*reduced(d, "gaps"), d.integer(0, 2, 0)), **SPREAD),
        Case("std", spread(np.std), lambda d: (*reduced(d, "gaps"), d.integer(0, 2, 0)), **SPREAD),
        Case("min", kept(np.min), lambda d: (*reduced(d),), signed_zeros=False),
        Case("max", np.max, lambda d: (d.array(),), signed_zeros=False),
        Case("ptp", kept(np.ptp), lambda d: (*reduced(d),), signed_zeros=False),
        Case("argmin", np.argmin, lambda d: (d.array(),)),
        Case("argmax", np.argmax, lambda d: (a := d.array(d.shape(1)), d.axis(a.ndim))),
        Case("all", kept(np.all), lambda d: (*reduced(d),)),
        Case("any", np.any, lambda d: (d.array(),)),
        Case("count_nonzero", kept(np.count_nonzero), lambda d: (*reduced(d),)),
        Case(
            "array_equal", np.array_equal, lambda d: (a := d.array(), d.choice(a.copy(), d.overlapping(a), d.array()))
        ),
        Case(
            "trace",
            np.trace,
            lambda d: (
                a := d.array(d.shape(2), values="gaps"),
                d.integer(-4, 4),
                d.integer(0, a.ndim - 1, 0),
                d.axis(a.ndim),
            ),
        ),
        Case(
            "average",
            lambda a, weights: np.average(a, weights=weights),
            lambda d: (a := d.array(values="gaps"), weights(d, a.shape[d.rarely() :])),
        ),
        Case(
            "average/axes",
            lambda a, axes, keep, weights: np.average(a, axes, weights, keepdims=keep),
            lambda d: (
                a := d.array(d.shape(empty=False), values="gaps"),
                axes := d.axes(a.ndim),
                d.boolean(),
                weights(d, d.choice([a.shape[k % a.ndim] for k in axes] if a.ndim else (), a.shape)),
            ),
        ),
        Case("nansum", kept(np.nansum), lambda d: (*reduced(d, "gaps"),)),
        Case("nanprod", np.nanprod, lambda d: (d.array(d.shape(root=4), values="gaps"),), ulps=8),
        Case("nanmean", kept(np.nanmean), lambda d: (*reduced(d, "gaps"),)),
        Case("nanvar", spread(np.nanvar), lambda d: (*reduced(d, "gaps"), d.integer(0, 2, 0)), **SPREAD),
        Case(
            "nanstd",
            lambda a, ddof: np.nanstd(a, ddof=ddof),
            lambda d: (d.array(values="gaps"), d.integer(0, 2, 0)),
            **SPREAD,
        ),
        Case("nanmin", np.nanmin, lambda d: (d.array(),), signed_zeros=False),
        Case("nanmax", kept(np.nanmax), lambda d: (*reduced(d),), signed_zeros=False),
        Case("nanargmin", np.nanargmin, lambda d: (d.array(),)),
        Case("nanargmax", np.nanargmax, lambda d: (a := d.array(d.shape(1)), d.axis(a.ndim))),
    ],
)
