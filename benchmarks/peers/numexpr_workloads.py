"""The workloads in numexpr. It has no var or argmax."""

from collections.abc import Callable

import numexpr
import numpy as np

from peers.numpy_workloads import Array


def expression(text: str, parameters: str) -> Callable[..., Array]:
    """A function of the named parameters, compiled on its first call so that later ones skip evaluate's parsing."""
    names = parameters.split()
    _, uses_vml = numexpr.necompiler.getExprNames(text, {})
    compiled = None

    def call(*inputs: Array | np.generic) -> Array:
        nonlocal compiled
        if compiled is None:
            types = [numexpr.necompiler.getType(np.asarray(each)) for each in inputs]
            compiled = numexpr.NumExpr(text, list(zip(names, types, strict=True)))
        return compiled(*inputs, order="C", ex_uses_vml=uses_vml)

    return call


multiply_add = expression("a * b + c * d - a", "a b c d")
damped_wave = expression("exp(-a * a) * sin(b)", "a b")
haversine = expression(
    "12742 * arcsin(sqrt(sin((lat2 - lat1) * 0.5)**2 + cos(lat1) * cos(lat2) * sin((lon2 - lon1) * 0.5)**2))",
    "lat1 lon1 lat2 lon2",
)
standardize = expression("(x - mean) / sd", "x mean sd")
where_greater = expression("where(a > b, a - b, a * b)", "a b")
sum_all = expression("sum(a)", "a")
sum_axis0 = expression("sum(a, 0)", "a")
sum_axis1 = expression("sum(a, 1)", "a")

add = expression("a + b", "a b")
multiply = expression("a * b", "a b")
divide = expression("a / b", "a b")
laplacian = expression("up + down + left + right - 4 * centre", "up down left right centre")
squared_distance = expression("sum((a - b)**2, 2)", "a b")


def add_transposed(a: Array, b: Array) -> Array:
    return add(a, b.T)


def image_to_planes(image: Array) -> Array:
    return divide(image.transpose(2, 0, 1), np.float32(255))


def stencil(u: Array) -> Array:
    return laplacian(u[:-2, 1:-1], u[2:, 1:-1], u[1:-1, :-2], u[1:-1, 2:], u[1:-1, 1:-1])


def outer_wave(x: Array, y: Array) -> Array:
    return multiply(np.exp(x[:, None]), np.sin(y))


def pairwise_distances(a: Array, b: Array) -> Array:
    return squared_distance(a[:, None], b)
