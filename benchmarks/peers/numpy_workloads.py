"""The workloads in NumPy, whose results are the ones that every contestant must give."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def multiply_add(a: Array, b: Array, c: Array, d: Array) -> Array:
    return a * b + c * d - a


def damped_wave(a: Array, b: Array) -> Array:
    return np.exp(-a * a) * np.sin(b)


def haversine(lat1: Array, lon1: Array, lat2: Array, lon2: Array) -> Array:
    h = np.sin((lat2 - lat1) * 0.5) ** 2 + np.cos(lat1) * np.cos(lat2) * np.sin((lon2 - lon1) * 0.5) ** 2
    return 12742.0 * np.arcsin(np.sqrt(h))


def standardize(x: Array, mean: Array, sd: Array) -> Array:
    result = x - mean
    result /= sd
    return result


def add_transposed(a: Array, b: Array) -> Array:
    return a + b.T


def image_to_planes(image: Array) -> Array:
    return np.divide(image.transpose(2, 0, 1), np.float32(255), order="C")


def stencil(u: Array) -> Array:
    return u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4.0 * u[1:-1, 1:-1]


def where_greater(a: Array, b: Array) -> Array:
    return np.where(a > b, a - b, a * b)


def outer_wave(x: Array, y: Array) -> Array:
    return np.exp(x[:, None]) * np.sin(y)


def sum_all(a: Array) -> np.generic:
    return a.sum()


def sum_axis0(a: Array) -> Array:
    return a.sum(0)


def sum_axis1(a: Array) -> Array:
    return a.sum(1)


def var_axis0(a: Array) -> Array:
    return a.var(0)


def argmax_axis1(a: Array) -> Array:
    return a.argmax(1)


def pairwise_distances(a: Array, b: Array) -> Array:
    difference = a[:, None] - b
    return np.einsum("ijk,ijk->ij", difference, difference)


def norm2_all(a: Array) -> np.generic:
    return np.float32(np.linalg.norm(a))


def norm2_axis1(a: Array) -> Array:
    return np.sqrt(np.einsum("ij,ij->i", a, a))


def norm1_axis0(a: Array) -> Array:
    return np.abs(a).sum(0)


def abs_max_axis1(a: Array) -> Array:
    return np.abs(a).max(1)


def distance2_axis1(a: Array, b: Array) -> Array:
    return norm2_axis1(a - b)


def entropy_axis1(a: Array) -> Array:
    return -np.einsum("ij,ij->i", a, np.log(np.where(a == 0, 1, a)))


def cumsum(a: Array) -> Array:
    return a.cumsum()


def select_mask(a: Array) -> Array:
    return a[a > 0.5]


def take_rows(a: Array, rows: Array) -> Array:
    return a.take(rows, 0)


def sort(a: Array) -> Array:
    return np.sort(a)


def argsort(a: Array) -> Array:
    return a.argsort()


def median_axis1(a: Array) -> Array:
    return np.asarray(np.median(a, 1))


def matmul(a: Array, b: Array) -> Array:
    return np.asarray(a @ b)


stacked_matmul = matmul

generator = np.random.default_rng(0)


def standard_normal(like: Array) -> Array:
    return generator.standard_normal(like.shape, np.float32)
