"""The generator: its forms against NumPy, its stream against another Philox, and its distributions against SciPy."""

import itertools
import math
import zlib

import numpy as np
import philox
import pytest
from cases import SEED, from_library, topic
from random_cases import CASES
from scipy import special, stats

test_random = topic("random", CASES)

COUNT = 400_000
# About 250 fits are made, so a right library fails on about one seed in 400.
LEVEL = 1e-5
KEYS = [0, 42, 0x299F31D0A4093822]


def call(name, *arguments, dtype="float64"):
    return from_library(test_random.library.call(name, dtype, arguments, 0))


def sample(name, *arguments, dtype="float64"):
    """From a seed of its own."""
    return call(name, zlib.crc32(repr((name, arguments, dtype)).encode()) + (SEED << 32), *arguments, dtype=dtype)


def fit_counts(observed, probabilities):
    """Pearson's test. Cells that expect little are pooled, and an impossible one must be empty."""
    observed, expected = np.asarray(observed), np.asarray(probabilities) * np.sum(observed)
    assert not observed[expected == 0].any()
    rare = expected < 20
    observed, expected = (np.append(x[~rare], x[rare].sum()) for x in (observed, expected))
    if expected[-1] < 20:
        assert observed[-1] <= stats.poisson(expected[-1]).isf(LEVEL) if expected[-1] > 0 else observed[-1] == 0
        observed, expected = observed[:-1], expected[:-1]
    assert len(observed) > 1
    assert stats.chi2(len(observed) - 1).sf(((observed - expected) ** 2 / expected).sum()) > LEVEL


def fit(values, law, edges=None):
    """Counts between quantiles, which crowd towards both tails, and looks for a link between neighbours."""
    if edges is None:
        tail = np.geomspace(1e-4, 0.01, 8)
        edges = law.ppf(np.concatenate([tail, np.linspace(0.02, 0.98, 97), 1 - tail]))
    edges = np.unique(np.asarray(edges)[np.isfinite(edges)])
    assert not np.isnan(values).any()
    cells = np.searchsorted(edges, values)
    fit_counts(np.bincount(cells, minlength=len(edges) + 1), np.diff([0, *law.cdf(edges), 1]))
    for lag in (1, 8, 16, 256):
        unrelated(cells[lag:], cells[:-lag])


def unrelated(a, b):
    for x, y in ((a, b), (np.abs(a - a.mean()), np.abs(b - b.mean()))):
        assert abs(np.corrcoef(x, y)[0, 1]) * math.sqrt(len(x)) < 5.5


def test_philox_known_answers():
    """From tests/kat_vectors of Random123, by D. E. Shaw Research."""
    assert philox.philox([0] * 4, [0] * 2) == (0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8)
    assert philox.philox([2**32 - 1] * 4, [2**32 - 1] * 2) == (0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD)
    pi = philox.philox([0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344], [0xA4093822, 0x299F31D0])
    assert pi == (0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1)


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("bits", [32, 64])
def test_stream_of_reals(key, bits):
    dtype = f"float{bits}"
    assert call("random", key, 700, dtype=dtype).tolist() == philox.uniforms(key, 700, bits)
    assert call("random/number", key, dtype=dtype) == philox.uniforms(key, 1, bits)[0]
    # Rounding a uniform u moves the radius by eps / radius.
    expected = philox.normals(key, 700, bits)
    assert call("standard_normal", key, 700, dtype=dtype) == pytest.approx(expected, abs=32 * np.finfo(dtype).eps)


@pytest.mark.parametrize("key", KEYS)
def test_stream_of_choices(key):
    assert call("uniform", key, 0.1, 0.8, 700).tolist() == [0.1 + u * (0.8 - 0.1) for u in philox.uniforms(key, 700)]
    for low, high in [(0, 9), (-5, 2**40), (-(2**63), 0), (-(2**63), 2**63 - 1)]:
        expected = [low + x for x in philox.below(key, [high - low + 1] * 700)]
        assert call("integers", key, low, high, 700, True, dtype="int64").tolist() == expected
    for dtype, bits, low, high in [
        ("bool", 16, 0, 1),
        ("int8", 16, -120, 120),
        ("uint8", 16, 0, 255),
        ("uint16", 32, 0, 65535),
        ("int16", 32, -9, 999),
        ("uint32", 64, 0, 2**32 - 1),
        ("uint32", 64, 1, 2**32 - 1),
    ]:
        expected = [low + x for x in philox.below(key, [high - low + 1] * 3000, bits)]
        assert call("integers", key, low, high, 3000, True, dtype=dtype).tolist() == expected
    for population, count in [(1500, 1500), (1500, 200), (1500, 90), (40_000, 2400), (2**62 + 1, 50)]:
        chosen = call("choice", key, population, count, False, dtype="int64")
        assert chosen.tolist() == philox.shuffled(key, population, count)
    assert call("permutation", key, 1500, dtype="int64").tolist() == philox.shuffled(key, 1500, 1500)
    for number, values in enumerate(call("spawn", key, 3, 20)):
        child, draw = philox.block(key, number, 15 << 60)
        assert values.tolist() == philox.uniforms(child, 20, draw=draw)


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("view", [np.s_[...], np.s_[::-1, ::2], np.s_[..., ::-3], np.s_[..., :2]], ids=str)
def test_shuffle_moves_whole_parts(view, axis):
    x = np.arange(5 * 1100 * 19.0).reshape(5, 1100, 19)[view]
    expected = x.take(philox.shuffled(3, x.shape[axis], x.shape[axis]), axis)
    assert np.array_equal(call("permutation/array", 3, x, axis), expected)
    call("shuffle", 3, x, axis)
    assert np.array_equal(x, expected)


LAWS = {
    "uniform": (lambda low, high: stats.uniform(low, high - low), [(-2.0, 5.0)]),
    "normal": (stats.norm, [(3.0, 0.5)]),
    "lognormal": (lambda mean, sigma: stats.lognorm(sigma, scale=math.exp(mean)), [(1.0, 0.3), (-2.0, 4.0)]),
    "exponential": (lambda scale: stats.expon(scale=scale), [(2.5,)]),
    "gamma": (
        lambda k, scale: stats.gamma(k, scale=scale),
        [(k, 2.0) for k in (0.02, 0.5, 0.999, 1.0, 1.001, 3.0, 1e5)],
    ),
    "beta": (stats.beta, [(0.5, 0.5), (1.0, 1.0), (0.05, 3.0), (4.0, 0.6), (2.0, 5.0), (1.0, 0.7), (1e4, 3e4)]),
    "chisquare": (stats.chi2, [(0.3,), (2.0,), (7.0,)]),
    "standard_t": (stats.t, [(0.2,), (1.0,), (2.0,), (5.0,), (1e12,)]),
    "binomial": (
        stats.binom,
        [
            (1, 0.3),
            (5, 0.5),
            (19, 0.5),
            (20, 0.5),
            (21, 0.52),
            (30, 0.9),
            (100, 0.1),
            (1000, 0.0101),
            (1000, 0.7),
            (10**12, 3e-12),
            (10**12, 2e-11),
            (10**12, 0.3),
        ],
    ),
    "poisson": (stats.poisson, [(0.01,), (1.0,), (9.99,), (10.0,), (14.5,), (100.0,), (1e5,)]),
    "geometric": (stats.geom, [(0.95,), (0.3,), (1e-4,), (1e-15,)]),
}
REGIMES = [(name, parameters) for name, (_, regimes) in LAWS.items() for parameters in regimes]


@pytest.mark.parametrize(("name", "parameters"), REGIMES, ids=str)
def test_fit(name, parameters):
    fit(sample(name, *parameters, COUNT), LAWS[name][0](*parameters))


@pytest.mark.parametrize("name", LAWS)
def test_fit_with_every_regime_in_one_array(name):
    law, regimes = LAWS[name]
    values = sample(f"{name}/arrays", *map(np.array, zip(*regimes, strict=True)), (COUNT // 4, len(regimes)))
    for column, parameters in zip(values.T, regimes, strict=True):
        fit(column, law(*parameters))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_fit_of_standard_forms(dtype):
    fit(sample("random", COUNT, dtype=dtype), stats.uniform())
    fit(sample("standard_normal", COUNT, dtype=dtype), stats.norm())
    fit(sample("standard_exponential", COUNT, dtype=dtype), stats.expon())
    fit(sample("standard_gamma", 0.7, COUNT, dtype=dtype), stats.gamma(0.7))


def test_tails_of_float_normals():
    """A radius from 24 bits would end at 5.77. Two billion values have 16 beyond it."""
    edges = np.array([4, 4.25, 4.5, 4.75, 5, 5.25])
    draws = (call("standard_normal", seed + (SEED << 32), 10**6, dtype="float32") for seed in range(2000))
    far = np.abs(np.concatenate([x[np.abs(x) > 4] for x in draws]))
    counts = np.bincount(np.searchsorted(edges, far))
    fit_counts([2 * 10**9 - len(far), *counts[1:]], np.diff([0, *stats.halfnorm.cdf(edges), 1]))
    assert far.max() > 5.77


@pytest.mark.parametrize(
    ("name", "parameters", "mean", "variance"),
    [
        ("gamma", (1e12, 1.0), 1e12, 1e12),
        ("gamma", (1e22, 1.0), 1e22, 1e22),
        ("poisson", (1e12,), 10**12, 1e12),
        ("poisson", (1e15,), 10**15, 1e15),
        ("poisson", (9e18,), 9 * 10**18, 9e18),
        ("binomial", (2**63 - 1, 0.75), 3 * 2**61, 2**63 * 0.1875),
    ],
    ids=str,
)
def test_normal_limits(name, parameters, mean, variance):
    """SciPy loses its digits here. The skewness is at most 2e-6, which no sample of this size can show."""
    values = sample(name, *parameters, COUNT)
    fit((values - mean) / math.sqrt(variance), stats.norm())
    if name != "gamma":
        fit(values % 64, stats.randint(0, 64))


def test_tiny_shapes():
    """Most values round to an end of the support, so the cells are set by hand."""
    edges = [1e-300, 1e-200, 1e-100, 1e-30, 1e-5, 0.5]
    fit(sample("gamma", 1e-3, 1.0, COUNT), stats.gamma(1e-3), edges)
    fit(sample("beta", 1e-3, 2e-3, COUNT), stats.beta(1e-3, 2e-3), [*edges, 1 - 1e-9])
    for a in (1e-20, 1e-300, 5e-324):
        assert not sample("gamma", a, 1.0, COUNT).any()
        fit(sample("beta", a, 3 * a, COUNT), stats.bernoulli(0.25))
        rows = sample("dirichlet", np.array([a, 0, 3 * a, 4 * a]), COUNT)
        assert np.isin(rows, (0, 1)).all()
        fit_counts(rows.sum(0), [1 / 8, 0, 3 / 8, 4 / 8])
    assert np.all(sample("geometric", 1e-300, 100) == 2**63 - 1)


@pytest.mark.parametrize(
    ("dtype", "low", "high"),
    [
        ("bool", 0, 1),
        ("int8", -128, 127),
        ("uint16", 3, 9),
        ("uint32", 0, 3 * 2**30),
        ("int64", -(2**63), 2**62),
        ("uint64", 0, 2**64 - 1),
    ],
)
def test_fit_of_integers(dtype, low, high):
    """Without rejection, a span of three quarters of a word would favour every third value."""
    values = sample("integers", low, high, COUNT, True, dtype=dtype).astype(object) - low
    span = high - low + 1
    cells = min(span, 256)
    fit_counts(np.bincount((values * cells // span).astype(int)), np.full(cells, 1 / cells))
    if span > 2**30:
        fit_counts(np.bincount((values % 12).astype(int)), np.full(12, 1 / 12))


@pytest.mark.parametrize("n", [4, 60, 10**12])
def test_fit_of_multinomial(n):
    p = np.array([0.1, 0.55, 0, 0.05, 0.3])
    rows = sample("multinomial", np.array(n), p, COUNT)
    for columns in ([0], [1], [3], [4], [0, 3], [1, 4]):
        fit(rows[:, columns].sum(1), stats.binom(n, p[columns].sum()))


@pytest.mark.parametrize("alpha", [(1, 1, 1), (0.3, 1, 7), (2.5, 2.5, 2.5), (0.01, 0.09, 0.05)], ids=str)
def test_fit_of_dirichlet(alpha):
    rows = sample("dirichlet", np.array(alpha, float), COUNT)
    edges = special.expit(np.linspace(-25, 25, 200))
    for column, a in zip(rows.T, alpha, strict=True):
        fit(column, stats.beta(a, sum(alpha) - a), edges)


def test_fit_of_choices():
    p = np.array([0, 0.1, 0.45, 0, 0.15, 0.3, 0])
    fit_counts(np.bincount(sample("choice/weights", 7, COUNT, True, p), minlength=7), p)
    fit(sample("choice", 1000, COUNT, True, dtype="int64"), stats.randint(0, 1000))
    seeds = range(SEED << 32, (SEED << 32) + 10_000)
    pairs = [call("choice/weights", seed, 7, 2, False, p) @ [7, 1] for seed in seeds]
    fit_counts(np.bincount(pairs, minlength=49), (np.outer(p / (1 - p), p) * (1 - np.eye(7))).ravel())
    slope = np.arange(3000) / (2999 * 1500)
    firsts = [call("choice/weights", seed, 3000, 3, False, slope)[0] // 300 for seed in seeds]
    fit_counts(np.bincount(firsts), slope.reshape(10, -1).sum(1))
    orders = [tuple(call("permutation", seed, 4, dtype="int64")) for seed in seeds]
    fit_counts([orders.count(order) for order in itertools.permutations(range(4))], np.full(24, 1 / 24))


def test_children_and_neighbouring_seeds_are_unrelated():
    streams = [*call("spawn", SEED, 4, COUNT), *(call("random", SEED + i, COUNT) for i in range(2))]
    for a, b in itertools.combinations(streams, 2):
        fit_counts(np.bincount((a * 16).astype(int) * 16 + (b * 16).astype(int)), np.full(256, 1 / 256))
        assert np.intersect1d(a, b).size == 0
    fit(np.concatenate(call("spawn", SEED, 20_000, 1)), stats.uniform())
