"""The generator's methods beside NumPy's. The streams differ, so shapes, types, errors and supports are compared."""

import numpy as np
from cases import Case

RNG = np.random.default_rng(0)
SEED = 7
ODD = (0.0, -0.0, -1.0, np.nan, np.inf, -np.inf, 1.0, 1.5, 1e19)

# The range of each parameter's ordinary values.
METHODS = {
    "uniform": [(-3.0, 1.0), (1.0, 4.0)],
    "normal": [(-3.0, 3.0), (0.1, 4.0)],
    "lognormal": [(-3.0, 3.0), (0.1, 4.0)],
    "exponential": [(0.1, 4.0)],
    "gamma": [(0.1, 9.0), (0.1, 4.0)],
    "beta": [(0.1, 9.0), (0.1, 9.0)],
    "chisquare": [(0.5, 9.0)],
    "standard_t": [(0.5, 9.0)],
    "binomial": [(0, 200), (0.0, 1.0)],
    "poisson": [(0.0, 40.0)],
    "geometric": [(0.01, 1.0)],
}


def odd(d, span):
    return d.choice(-1, 0, 2**62) if isinstance(span[0], int) else d.choice(*ODD)


def number(d, span):
    return odd(d, span) if d.choice(0, 0, 0, 1) else d.values(1, np.array(span).dtype, span)[0].item()


def spoiled(d, array, value):
    """Sometimes, a copy with `value` in one place."""
    if array.size and d.choice(0, 0, 0, 0, 1):
        array = array.copy()
        array.flat[d.integer(0, array.size - 1)] = value
    return array


def parameters(d, spans):
    shape = d.shape(0, 3)
    made = [spoiled(d, d.array(d.broadcastable(shape), np.array(s).dtype, s), odd(d, s)) for s in spans]
    return SEED, *made, d.choice(None, shape, shape[1:] if d.rarely() else (2, *shape))


def size(d):
    return (-1,) if d.rarely() else d.shape(0, 3)


def form(result, *_):
    """Where the values are NaN, in their type and shape."""
    return np.isnan(result).astype(np.asarray(result).dtype)


def cases_of(name, spans):
    method = getattr(RNG, name)

    def reference(_, *arguments):
        return method(*arguments)

    # With an infinite parameter, whether the result is NaN is a matter of chance or of the algorithm.
    def normal(result, _, *arguments):
        return form(result) * all(not np.isinf(a).any() for a in arguments[: len(spans)])

    return [
        Case(name, reference, lambda d: (SEED, *(number(d, s) for s in spans), size(d)), normal=normal),
        Case(f"{name}/arrays", reference, lambda d: parameters(d, spans), normal=normal),
        Case(f"{name}/number", reference, lambda d: (SEED, *(number(d, s) for s in spans)), normal=normal),
    ]


def typed(name, arguments):
    """NumPy takes the element type as a last argument, which the binding does not read."""
    method = getattr(RNG, name)
    return Case(name, lambda _, *a: method(*a), lambda d: (SEED, *arguments(d), size(d), d.dtype.type), normal=form)


def bounds(d):
    least, most = (0, 1) if d.dtype == bool else (int(np.iinfo(d.dtype).min), int(np.iinfo(d.dtype).max))
    low = max(d.choice(0, least, 1, least, 0, least - 1, min(most, 2**63 - 1)), -(2**63))
    high = min(d.choice(min(most, 100), most, most + 1, 1, most, most + 2, 0), 2**64 - 1)
    return SEED, low, high, d.shape(0, 3), d.choice(d.dtype == bool, d.dtype != bool), d.dtype.type


def within(result, _, low, high, size, endpoint, dtype):
    assert result.size == 0 or low <= int(result.min()) <= int(result.max()) < high + endpoint
    return form(result)


def bound_arrays(d):
    return *parameters(d, [(-128, 0), (1, 129)]), d.dtype.type


def integers_between(_, low, high, size, dtype):
    """NumPy's integers, unlike its other methods, lets bounds through that do not broadcast to the size."""
    return RNG.integers(*(x if size is None else np.broadcast_to(x, size) for x in (low, high)), size, dtype)


def between(result, _, low, high, *rest):
    assert np.size(result) == 0 or np.all((low <= result) & (result < high))
    return form(result)


def weights(d, shape):
    p = d.array(shape, values=(0.01, 1)).copy()
    p[..., 1 : d.choice(0, 3)] = 0
    return spoiled(d, p / p.sum(-1, keepdims=True), d.choice(*ODD, 0.9))


def multinomial(d):
    shape = d.shape(0, 2, root=2)
    n = spoiled(d, d.array(d.broadcastable(shape), np.int64, (0, d.choice(100, 3, 10**12))), -1)
    return SEED, n, weights(d, (*d.broadcastable(shape), d.integer(0, 9, typical=5))), d.choice(None, shape)


def totals(result, _, n, pvals, size):
    assert np.all(result >= 0)
    assert not np.any(result[..., :-1] * (pvals[..., :-1] == 0))
    return form(result), result.sum(-1)


def dirichlet(d):
    shape = (2, 2) if d.rarely() else (d.integer(0, 9, typical=5),)
    alpha = d.array(shape, values=d.choice((0.1, 5), (0, 0.1), (0, 0)))
    return SEED, spoiled(d, alpha, d.choice(0.0, -1.0, np.nan)), size(d)


def sample(d):
    population = d.choice(d.length(), 10**6, 0, -1)
    return SEED, population, d.shape(0, 2, root=2), d.choice(True, False)


def weighted(d):
    population = d.length()
    return SEED, population, d.shape(0, 2, root=2), d.choice(True, False), weights(d, (population + d.rarely(),))


def chosen(result, _, population, size, replace, p=None):
    result = np.asarray(result)
    assert np.all((result >= 0) & (result < population))
    assert replace or np.unique(result).size == result.size
    assert p is None or np.all(p[result] > 0)
    return form(result)


def along_axis(d, **options):
    x = d.array(d.shape(1, 4, root=1), values="finite", **options)
    return SEED, x, d.axis(x.ndim)


def parts(d):
    _, a, axis = along_axis(d)
    return SEED, a, d.choice((3,), (), (2, 1), (0,)), d.choice(True, False), axis


def members(result, _, a, *rest):
    assert np.isin(result, a).all()
    return form(result)


def sort_in_place(_, seed, x, axis):
    x.sort(axis)


CASES = [
    *(case for name, spans in METHODS.items() for case in cases_of(name, spans)),
    *(typed(name, lambda d: ()) for name in ("random", "standard_normal", "standard_exponential")),
    typed("standard_gamma", lambda d: (number(d, (0.1, 9.0)),)),
    Case("random/number", lambda _, t: t(RNG.random(None, t)), lambda d: (SEED, d.dtype.type), normal=form),
    Case("integers", lambda _, a, b, size, end, t: RNG.integers(a, b, size, t, end), bounds, normal=within),
    Case("integers/arrays", integers_between, bound_arrays, normal=between),
    Case("integers/number", lambda _, high: RNG.integers(high), lambda d: (SEED, number(d, (1, 99))), normal=form),
    Case("multinomial", lambda _, *a: RNG.multinomial(*a), multinomial, normal=totals),
    Case("dirichlet", lambda _, *a: RNG.dirichlet(*a), dirichlet, normal=lambda x, *_: (form(x), x.sum(-1)), ulps=8),
    Case("choice", lambda _, *a: RNG.choice(*a), sample, normal=chosen),
    Case("choice/weights", lambda _, *a: RNG.choice(*a), weighted, normal=chosen),
    Case(
        "choice/array",
        lambda _, a, size, replace, axis: RNG.choice(a, size, replace, None, axis),
        parts,
        normal=members,
    ),
    Case(
        "permutation",
        lambda _, n: RNG.permutation(n),
        lambda d: (SEED, d.choice(d.length(), 0, -2)),
        normal=lambda x, *_: np.sort(x),
    ),
    Case(
        "permutation/array",
        lambda _, *a: RNG.permutation(*a),
        along_axis,
        normal=lambda y, _, x, axis: np.sort(y, axis),
    ),
    Case("shuffle", lambda _, *a: RNG.shuffle(*a), lambda d: along_axis(d, writable=True), normal=sort_in_place),
    Case(
        "spawn",
        lambda _, n, size: [child.random(size) for child in RNG.spawn(n)],
        lambda d: (SEED, d.integer(0, 4), size(d)),
        normal=lambda draws, *_: [form(x) for x in draws],
    ),
]
