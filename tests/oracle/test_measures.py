"""The expected values are computed in long double, whose range no square of a double leaves."""

import math

import numpy as np
from cases import Case, topic
from scipy.special import entr

CLOSE = {"ulps": 8, "signed_zeros": False, "timed": False}


def result_type(a):
    return a.real.dtype if a.dtype.kind in "fc" else np.dtype(float)


def wide(a):
    return a.astype(np.clongdouble if a.dtype.kind == "c" else np.longdouble)


def measure(reduce):
    return lambda a, axes=None, keep=False: np.asarray(reduce(wide(a), axis=axes, keepdims=keep)).astype(result_type(a))


def of_magnitudes(reduce):
    return measure(lambda a, **keywords: reduce(np.abs(a), **keywords))


def euclidean(a, **keywords):
    return np.sqrt(np.sum(a.real**2 + a.imag**2, **keywords))


def entropy(a, **keywords):
    return np.sum(np.where(a < 0, np.nan, wide(np.asarray(entr(a.astype(float))))), **keywords)


def distance(of_difference):
    def difference(a, b):
        return a - b if a.dtype.kind == "f" else np.asarray(wide(a) - wide(b)).astype(float)

    return lambda a, b, axes: of_difference(np.asarray(difference(a, b)), axes)


def reduced(d, values="any"):
    a = d.array(values=values)
    return a, d.axes(a.ndim), d.boolean()


def scaled(d):
    """Each vector of the last axis may be near one end of the type's range, or zero."""
    a, axes, keep = reduced(d)
    if a.dtype.kind in "fc" and d.boolean():
        info = np.finfo(a.dtype)
        scales = np.array(
            [1, 0, info.tiny, info.smallest_subnormal, info.tiny**0.55, info.max**0.5, info.max / 1e4], info.dtype
        )
        a = np.asarray(a * d.rng.choice(scales, (*a.shape[:-1], 1)[: a.ndim]))
    return a, axes, keep


def chances(d):
    a, axes, keep = reduced(d, (0, 1))
    return np.asarray(np.where(a < d.choice(0, 0.5), d.choice(0, 0, 0, 1, -1, np.nan), a)), axes, keep


def pair(d, values="any"):
    a = d.array(values=values)
    return a, d.array(d.broadcastable(a.shape), values=values), d.axes(a.ndim)


def argmax(a, axes):
    last = np.moveaxis(a, sorted(np.lib.array_utils.normalize_axis_tuple(axes, a.ndim)), range(-len(axes), 0))
    kept = last.shape[: a.ndim - len(axes)]
    return last.reshape(*kept, math.prod(last.shape[len(kept) :])).argmax(-1)


def remainder(a, b):
    def one(x, y):
        return math.nan if y == 0 or math.isinf(x) else math.remainder(x, y)

    return np.vectorize(one, [a.dtype])(a, b)


test_measures = topic(
    "measures",
    [
        Case("norm1", of_magnitudes(np.sum), reduced, **CLOSE),
        Case("norm2", measure(euclidean), scaled, **CLOSE),
        Case("norm2/all", measure(euclidean), lambda d: scaled(d)[:1], **CLOSE),
        Case("norm_max", of_magnitudes(lambda a, **keywords: np.max(a, initial=0, **keywords)), reduced, timed=False),
        Case("abs_min", of_magnitudes(np.min), reduced, timed=False),
        Case("abs_max", of_magnitudes(np.max), reduced, timed=False),
        Case("abs_mean", of_magnitudes(np.mean), lambda d: reduced(d, "nan"), **CLOSE),
        Case("entropy", measure(entropy), chances, ulps=16, signed_zeros=False, timed=False),
        Case("shannon_entropy", measure(lambda a, **keywords: entropy(a, **keywords) / np.log(2)), chances, **CLOSE),
        Case("log_entropy", measure(lambda a, **keywords: np.log(entropy(a, **keywords))), chances, scaled=16, **CLOSE),
        Case("distance1", distance(of_magnitudes(np.sum)), pair, **CLOSE),
        Case("distance2", distance(measure(euclidean)), pair, **CLOSE),
        Case(
            "squared_distance",
            distance(measure(lambda a, **keywords: np.sum(a * a, **keywords))),
            lambda d: pair(d, "nan"),
            **CLOSE,
        ),
        Case("argmax/axes", argmax, lambda d: reduced(d)[:2], timed=False),
        Case("ieee_remainder", remainder, lambda d: pair(d)[:2], timed=False),
    ],
)
