import numpy as np
from cases import Case, topic

MODES = ["full", "same", "valid"]
RULES = ["auto", "fd", "doane", "scott", "rice", "sturges", "sqrt"]


def edges(d):
    found = np.sort(d.array([d.integer(2, 12, 12)], values="finite"))
    found[[0, -1]] = d.choice(found[[0, -1]], [-np.inf, np.inf])
    return found[::-1] if d.rarely() else found


def signals(d, root, values="gaps"):
    return (
        d.array(d.shape(1, 1, root=1.3), values=values),
        d.array(d.shape(1, 1, root=root), values=values),
        d.choice(0, 1, 2),
    )


test_counting = topic(
    "counting",
    [
        Case(
            "bincount",
            lambda a, least: np.bincount(a, minlength=least),
            lambda d: (d.array(d.shape(1, 1 + d.rarely()), values=(-d.rarely(), 100)), d.integer(-1, 200)),
        ),
        Case(
            "bincount/weights",
            np.bincount,
            lambda d: (
                a := d.array(d.shape(1, 1, empty=False), values=(0, 100)),
                d.array([len(a) + d.rarely()], float),
            ),
        ),
        Case(
            "histogram",
            np.histogram,
            lambda d: (d.array(values="any" if d.rarely() and d.dtype.kind == "f" else "finite"), d.integer(0, 40, 40)),
            signed_zeros=False,
        ),
        Case("histogram/edges", np.histogram, lambda d: (d.array(), edges(d))),
        Case(
            "histogram/weighted",
            lambda a, bins, bounds, density, weights: np.histogram(a, bins, bounds.tolist(), density, weights),
            lambda d: (
                a := d.array(),
                d.integer(1, 20, 20),
                np.array([-2, d.choice(3, -2, -3, 0.7)], float),
                d.boolean(),
                d.array(a.shape, values="whole"),
            ),
            ulps=4,
            signed_zeros=False,
        ),
        Case(
            "histogram_bin_edges",
            lambda a, rule: np.histogram_bin_edges(a, RULES[rule]),
            lambda d: (d.array(values=d.choice((-3, 5), "whole"), writable=True), d.integer(0, 6, 0)),
            signed_zeros=False,
        ),
        Case(
            "histogram2d",
            lambda x, y, bins, density: np.histogram2d(x, y, bins, density=density),
            lambda d: (
                x := d.array(d.shape(1, 1), values="finite"),
                d.array([len(x) + d.rarely()], values="finite"),
                [d.integer(1, 9, 9), d.integer(1, 9, 9)],
                d.boolean(),
            ),
            ulps=4,
            signed_zeros=False,
        ),
        Case(
            "histogramdd",
            lambda points, edges, weights: np.histogramdd(points, edges, weights=weights),
            lambda d: (
                a := d.array([d.length(), d.integer(1, 3)]),
                [edges(d) for _ in range(a.shape[1] + d.rarely())],
                d.array([len(a)], values="whole"),
            ),
            signed_zeros=False,
        ),
        Case(
            "convolve",
            lambda a, b, mode: np.convolve(a, b, MODES[mode]),
            lambda d: (*signals(d, 2),),
            signed_zeros=False,
        ),
        Case(
            "convolve/short",
            np.convolve,
            lambda d: (d.array(d.shape(1, 1), values="gaps"), d.array([d.integer(1, 9, 5)], values="gaps")),
            signed_zeros=False,
        ),
        Case(
            "correlate",
            lambda a, b, mode: np.correlate(a, b, MODES[mode]),
            lambda d: (*signals(d, 3, "whole"),),
            signed_zeros=False,
        ),
        Case(
            "interp",
            np.interp,
            lambda d: (
                d.array(),
                at := np.sort(d.array(d.shape(1, 1, root=2), values="finite")),
                d.array([len(at) + d.rarely()]),
                d.scalar(),
            ),
            scaled=2,
            signed_zeros=False,
        ),
        Case(
            "interp/period",
            lambda x, at, values, period: np.interp(x, at, values, period=period),
            lambda d: (
                d.array(values="finite"),
                at := d.array(d.shape(1, 1, root=2), values=(-9, 9)),
                d.array(at.shape, values="finite"),
                d.choice(6, -2.5, 0),
            ),
            scaled=2,
            signed_zeros=False,
        ),
        Case("polyval", np.polyval, lambda d: (d.array([d.integer(0, 6, 5)]), d.array())),
    ],
)
