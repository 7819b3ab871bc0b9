import itertools
import math

import numpy as np
from cases import Case, topic
from draw import Typical

# Lengths on both sides of the kernels' blocks.
SIDES = [2, 3, 1, 4, 5, 6, 7, 8, 9, 13, 16, 17, 31, 33, 48, 49, 64, 65, 100, 130, 257, 520]


def side(d):
    return d.length(root=2) if isinstance(d, Typical) else 0 if d.rarely() else d.choice(*SIDES)


def exact(d, shape):
    """Small integers, whose sums are the same in any order. Integer types get any values, since they wrap."""
    return d.array(shape, values="any" if d.dtype.kind in "iu" else "whole")


def factors(d, left=2, right=2):
    """The shapes of stacks of matrices or vectors."""
    m, k, n = side(d), side(d), side(d)
    if d.rarely():
        m, k, n = d.choice(1, 3, 20), 20_011, d.choice(1, 2, 9)
    batch = () if isinstance(d, Typical) else d.shape(0, 3)
    while batch and math.prod(batch) * (m + 1) * (k + 1) * (n + 1) > 10**6:
        batch = batch[1:]
    a, b = (m, k)[-left:], (k + d.rarely(), n)[:right]
    return d.broadcastable(batch) + a, d.broadcastable(batch) + b


def matmul(d):
    a, b = factors(d)
    return exact(d, d.choice(a, a, a, a[-1:])), exact(d, d.choice(b, b, b, b[-2:-1]))


def kept(d, high=2):
    return d.shape(0, 1 if isinstance(d, Typical) else high, root=2 if isinstance(d, Typical) else 3)


def last_axes(d, place):
    k, b = side(d), kept(d)
    shapes = (*kept(d), k), (*b[: len(b) - place], k + d.rarely(), *b[len(b) - place :])
    return tuple(exact(d, () if d.rarely() else shape) for shape in shapes)


def tensordot(d):
    summed = kept(d)
    return exact(d, kept(d) + summed), exact(d, summed + kept(d)), len(summed) + d.rarely()


def tensordot_axes(d):
    a, b, count = tensordot(d)
    left, right = (d.rng.permutation(x.ndim) for x in (a, b))
    a_axes = np.argsort(left)[a.ndim - min(count, a.ndim) :] - d.choice(0, a.ndim)
    return a.transpose(left), b.transpose(right), a_axes.tolist(), np.argsort(right)[:count].tolist()


def vecdot(d):
    shape = d.shape(1)
    return exact(d, shape), exact(d, d.choice(shape, d.broadcastable(shape))), d.axis(len(shape))


def cross(d):
    shape, count = d.shape(0, 3), d.choice(3, 3, 3, 3, 3, 3, 2)
    a, b = d.array((*shape, count)), d.array((*d.broadcastable(shape), 3))
    axisa, axisb = (d.integer(-x.ndim, x.ndim - 1, typical=-1) for x in (a, b))
    return np.moveaxis(a, -1, axisa), np.moveaxis(b, -1, axisb), axisa, axisb, d.axis(a.ndim)


def einsum(d):
    if isinstance(d, Typical):
        return "ij,jk->ki", [exact(d, (side(d),) * 2) for _ in range(2)]
    extents = {letter: 0 if d.rarely() and d.boolean() else d.choice(2, 3, 1, 4, 5) for letter in "ijkAzB"}
    extents["j"] = d.choice(3, 17, 40)
    count = d.choice(2, 1, 3, 2, 4, 10)
    spread = tuple(d.choice(2, 1, 3) for _ in range(d.choice(0, 0, 1, 2)))
    terms, operands = [], []
    for _ in range(count):
        letters = [d.choice(*extents) for _ in range(d.choice(2, 3, 1, 0, 2, 4))]
        shape = [
            d.choice(1, extents[letter] + 1) if d.rarely() and count < 3 else extents[letter] for letter in letters
        ]
        if spread and d.boolean():
            place = d.integer(0, len(letters))
            letters.insert(place, "...")
            shape[place:place] = spread[d.integer(0, len(spread)) :]
        terms.append("".join(letters))
        operands.append(exact(d, shape))
    text = d.choice(",", " , ").join(terms)
    if d.boolean():
        output = [letter for letter in d.rng.permutation(list(extents)) if letter in text and d.boolean()]
        if "..." in text and not d.rarely():
            output.insert(d.integer(0, len(output)), "...")
        text += "->" + "".join(output)
    if d.rarely():
        place = d.integer(0, len(text))
        text = text[:place] + d.choice("i", ".", ",", "-", ">", "...", "1", "->", "q") + text[place:]
    return text, operands


def chain(d):
    sides = [side(d) for _ in range(d.choice(4, 3, 5, 2))]
    shapes = [(m, n + d.rarely()) for m, n in itertools.pairwise(sides)]
    shapes[0] = d.choice(shapes[0], shapes[0][1:])
    shapes[-1] = d.choice(shapes[-1], shapes[-1][:1])
    return ([exact(d, shape) for shape in shapes],)


def observations(d):
    """For no variables NumPy gives float64, whatever the type."""
    rows, columns = (side(d) or int(d.dtype.kind == "c") for _ in range(2))
    shape = d.choice((rows, columns), (rows, columns), (rows,), (2, 2, 2) if d.rarely() else ())
    return d.array(shape, values=d.choice((-1, 1), "gaps"))


def weighted(d):
    count = side(d) + 5
    a, b = (d.array(d.choice((side(d), count), (count,)), values=(-1, 1)) for _ in range(2))
    counts = d.array((count + d.rarely(),), values=(1 - 3 * d.rarely(), 4))
    return a, b, d.choice(1, 0, 2), counts if d.rarely() else np.floor(counts), d.array((count,), values=(0.5, 1))


def weighted_cov(a, b, ddof, counts, weights):
    """NumPy 2.5 multiplies its caller's fweights by the aweights."""
    try:
        return np.cov(a, b, ddof=ddof, fweights=counts.copy(), aweights=weights)
    except RuntimeError as error:
        raise ValueError from error


def varying(d):
    """A constant variable has no correlation, but rounding may give it one."""
    a = observations(d)
    return a + d.values(math.prod(a.shape), d.dtype, (-1, 1)).reshape(a.shape), d.boolean()


def exact_case(name, reference, arguments):
    return Case(name, reference, arguments, signed_zeros=False)


test_products = topic(
    "products",
    [
        exact_case("matmul", np.matmul, matmul),
        Case(
            "matmul/rounded",
            np.matmul,
            lambda d: tuple(d.array(shape, values=(0, 1)) for shape in factors(d)),
            scaled=64,
            timed=False,
        ),
        exact_case(
            "matmul/mixed",
            np.matmul,
            lambda d: tuple(
                d.array(*pair, "gaps" if pair[1] == "f" else "whole") for pair in zip(factors(d), "fi", strict=True)
            ),
        ),
        exact_case("matmul/symmetric", lambda a: a @ a.T, lambda d: (exact(d, (side(d), side(d))),)),
        exact_case("matvec", np.matvec, lambda d: tuple(exact(d, shape) for shape in factors(d, right=1))),
        exact_case("vecmat", np.vecmat, lambda d: tuple(exact(d, shape) for shape in factors(d, left=1))),
        exact_case("dot", np.dot, lambda d: last_axes(d, 1)),
        exact_case("inner", np.inner, lambda d: last_axes(d, 0)),
        exact_case("tensordot", np.tensordot, tensordot),
        exact_case("tensordot/axes", lambda a, b, *axes: np.tensordot(a, b, axes), tensordot_axes),
        exact_case(
            "vdot",
            np.vdot,
            lambda d: (a := exact(d, d.shape()), exact(d, d.choice(a.shape, a.shape[::-1], (a.size + d.rarely(),)))),
        ),
        exact_case("vecdot", lambda a, b, axis: np.vecdot(a, b, axis=axis), vecdot),
        Case("outer", np.outer, lambda d: (d.array(kept(d)), d.array(kept(d)))),
        Case("kron", np.kron, lambda d: (d.array(kept(d, 3)), d.array(kept(d, 3)))),
        Case("cross", np.cross, cross),
        exact_case("einsum", lambda text, operands: np.einsum(text, *operands), einsum),
        exact_case("multi_dot", np.linalg.multi_dot, chain),
        Case(
            "cov",
            lambda a, rowvar, bias: np.cov(a, rowvar=rowvar, bias=bias),
            lambda d: (observations(d), d.boolean(), d.boolean()),
            scaled=32,
            signed_zeros=False,
        ),
        Case(
            "cov/weights",
            weighted_cov,
            weighted,
            scaled=32,
            signed_zeros=False,
        ),
        Case("corrcoef", lambda a, rowvar: np.corrcoef(a, rowvar=rowvar), varying, scaled=32, signed_zeros=False),
    ],
)
