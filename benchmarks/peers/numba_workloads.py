"""The workloads as loops for Numba. `prange` is a plain range here, and threads in numba_parallel_workloads.py."""

from collections.abc import Callable

import numba
import numpy as np
from numba import prange

from peers import numpy_workloads
from peers.numpy_workloads import Array


def prepare(workload: Callable[..., object], parallel: bool = False) -> Callable[..., object]:
    return numba.njit(workload, parallel=parallel, fastmath=True, error_model="numpy", cache=True)


def multiply_add(a: Array, b: Array, c: Array, d: Array) -> Array:
    result = np.empty_like(a)
    for i in prange(a.size):
        result[i] = a[i] * b[i] + c[i] * d[i] - a[i]
    return result


def damped_wave(a: Array, b: Array) -> Array:
    return np.exp(-a * a) * np.sin(b)


def haversine(lat1: Array, lon1: Array, lat2: Array, lon2: Array) -> Array:
    result = np.empty_like(lat1)
    for i in prange(lat1.size):
        across = np.cos(lat1[i]) * np.cos(lat2[i]) * np.sin((lon2[i] - lon1[i]) * 0.5) ** 2
        result[i] = 12742.0 * np.arcsin(np.sqrt(np.sin((lat2[i] - lat1[i]) * 0.5) ** 2 + across))
    return result


def standardize(x: Array, mean: Array, sd: Array) -> Array:
    result = np.empty_like(x)
    for i in prange(x.shape[0]):
        for j in range(x.shape[1]):
            result[i, j] = (x[i, j] - mean[j]) / sd[j]
    return result


def add_transposed(a: Array, b: Array) -> Array:
    tile = 16
    rows, columns = a.shape
    result = np.empty_like(a)
    for band in prange((rows + tile - 1) // tile):
        for left in range(0, columns, tile):
            for i in range(band * tile, min((band + 1) * tile, rows)):
                for j in range(left, min(left + tile, columns)):
                    result[i, j] = a[i, j] + b[j, i]
    return result


def image_to_planes(image: Array) -> Array:
    height, width, channels = image.shape
    result = np.empty((channels, height, width), np.float32)
    for i in prange(height):
        for channel in range(channels):
            for j in range(width):
                result[channel, i, j] = np.float32(image[i, j, channel]) / np.float32(255)
    return result


def stencil(u: Array) -> Array:
    result = np.empty((u.shape[0] - 2, u.shape[1] - 2), u.dtype)
    for i in prange(result.shape[0]):
        for j in range(result.shape[1]):
            result[i, j] = u[i, j + 1] + u[i + 2, j + 1] + u[i + 1, j] + u[i + 1, j + 2] - 4.0 * u[i + 1, j + 1]
    return result


def where_greater(a: Array, b: Array) -> Array:
    result = np.empty_like(a)
    for i in prange(a.size):
        x, y = a[i], b[i]
        result[i] = x - y if x > y else x * y
    return result


def outer_wave(x: Array, y: Array) -> Array:
    wave = np.sin(y)
    result = np.empty((x.size, y.size), x.dtype)
    for i in prange(x.size):
        growth = np.exp(x[i])
        for j in range(y.size):
            result[i, j] = growth * wave[j]
    return result


def sum_all(a: Array) -> np.generic:
    total = np.float32(0)
    for i in prange(a.size):
        total += a[i]
    return total


def sum_axis0(a: Array) -> Array:
    bands = 8
    totals = np.zeros((bands, a.shape[1]), a.dtype)
    for band in prange(bands):
        for i in range(band * a.shape[0] // bands, (band + 1) * a.shape[0] // bands):
            for j in range(a.shape[1]):
                totals[band, j] += a[i, j]
    return totals.sum(0)


def sum_axis1(a: Array) -> Array:
    result = np.empty(a.shape[0], a.dtype)
    for i in prange(a.shape[0]):
        total = np.float32(0)
        for j in range(a.shape[1]):
            total += a[i, j]
        result[i] = total
    return result


def var_axis0(a: Array) -> Array:
    bands = 2
    count = np.float32(a.shape[0])
    result = np.empty(a.shape[1], a.dtype)
    for band in prange(bands):
        left, right = band * a.shape[1] // bands, (band + 1) * a.shape[1] // bands
        mean, squares = np.zeros(right - left, a.dtype), np.zeros(right - left, a.dtype)
        for i in range(a.shape[0]):
            row = a[i, left:right]
            for j in range(row.size):
                mean[j] += row[j]
        mean /= count
        for i in range(a.shape[0]):
            row = a[i, left:right]
            for j in range(row.size):
                squares[j] += (row[j] - mean[j]) * (row[j] - mean[j])
        result[left:right] = squares / count
    return result


def argmax_axis1(a: Array) -> Array:
    result = np.empty(a.shape[0], np.int64)
    for i in prange(a.shape[0]):
        result[i] = a[i].argmax()
    return result


def norm2_all(a: Array) -> np.generic:
    total = np.float32(0)
    for i in prange(a.size):
        total += a[i] * a[i]
    return np.float32(np.sqrt(total))


def norm2_axis1(a: Array) -> Array:
    result = np.empty(a.shape[0], a.dtype)
    for i in prange(a.shape[0]):
        total = np.float32(0)
        for j in range(a.shape[1]):
            total += a[i, j] * a[i, j]
        result[i] = np.sqrt(total)
    return result


def norm1_axis0(a: Array) -> Array:
    bands = 8
    totals = np.zeros((bands, a.shape[1]), a.dtype)
    for band in prange(bands):
        for i in range(band * a.shape[0] // bands, (band + 1) * a.shape[0] // bands):
            for j in range(a.shape[1]):
                totals[band, j] += abs(a[i, j])
    return totals.sum(0)


def abs_max_axis1(a: Array) -> Array:
    result = np.empty(a.shape[0], a.dtype)
    for i in prange(a.shape[0]):
        total = np.float32(0)
        for j in range(a.shape[1]):
            total = max(total, abs(a[i, j]))
        result[i] = total
    return result


def distance2_axis1(a: Array, b: Array) -> Array:
    result = np.empty(a.shape[0], a.dtype)
    for i in prange(a.shape[0]):
        total = np.float32(0)
        for j in range(a.shape[1]):
            total += (a[i, j] - b[j]) * (a[i, j] - b[j])
        result[i] = np.sqrt(total)
    return result


def entropy_axis1(a: Array) -> Array:
    result = np.empty(a.shape[0], a.dtype)
    for i in prange(a.shape[0]):
        total = np.float32(0)
        for j in range(a.shape[1]):
            total -= a[i, j] * np.log(a[i, j] if a[i, j] != 0 else np.float32(1))
        result[i] = total
    return result


def pairwise_distances(a: Array, b: Array) -> Array:
    columns = np.ascontiguousarray(b.T)
    result = np.zeros((a.shape[0], b.shape[0]), a.dtype)
    for i in prange(a.shape[0]):
        for k in range(a.shape[1]):
            x = a[i, k]
            for j in range(b.shape[0]):
                result[i, j] += (x - columns[k, j]) * (x - columns[k, j])
    return result


cumsum = numpy_workloads.cumsum
select_mask = numpy_workloads.select_mask
sort = numpy_workloads.sort
argsort = numpy_workloads.argsort


def take_rows(a: Array, rows: Array) -> Array:
    result = np.empty((rows.size, a.shape[1]), a.dtype)
    for i in prange(rows.size):
        row = a[rows[i]]
        for j in range(row.size):
            result[i, j] = row[j]
    return result


def median_axis1(a: Array) -> Array:
    result = np.empty(a.shape[0], a.dtype)
    for i in prange(a.shape[0]):
        result[i] = np.median(a[i])
    return result


def stacked_matmul(a: Array, b: Array) -> Array:
    result = np.zeros((a.shape[0], a.shape[1], b.shape[2]), a.dtype)
    for n in prange(a.shape[0]):
        for i in range(a.shape[1]):
            for k in range(a.shape[2]):
                for j in range(b.shape[2]):
                    result[n, i, j] += a[n, i, k] * b[n, k, j]
    return result
