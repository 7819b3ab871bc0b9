"""The workloads in JAX, under jit. Those that use only operators and methods are NumPy's, unchanged."""

from collections.abc import Callable

import jax
import jax.numpy as jnp
from jax import Array

from peers import numpy_workloads

jax.config.update("jax_enable_x64", True)
jax.config.update("jax_cpu_enable_async_dispatch", False)

convert = jnp.array


def prepare(workload: Callable[..., Array]) -> Callable[..., object]:
    compiled = jax.jit(workload)
    return lambda *inputs: compiled(*inputs).block_until_ready()


multiply_add = numpy_workloads.multiply_add
standardize = numpy_workloads.standardize
add_transposed = numpy_workloads.add_transposed
stencil = numpy_workloads.stencil
sum_all = numpy_workloads.sum_all
sum_axis0 = numpy_workloads.sum_axis0
sum_axis1 = numpy_workloads.sum_axis1
var_axis0 = numpy_workloads.var_axis0
argmax_axis1 = numpy_workloads.argmax_axis1
cumsum = numpy_workloads.cumsum
take_rows = numpy_workloads.take_rows


def damped_wave(a: Array, b: Array) -> Array:
    return jnp.exp(-a * a) * jnp.sin(b)


def haversine(lat1: Array, lon1: Array, lat2: Array, lon2: Array) -> Array:
    h = jnp.sin((lat2 - lat1) * 0.5) ** 2 + jnp.cos(lat1) * jnp.cos(lat2) * jnp.sin((lon2 - lon1) * 0.5) ** 2
    return 12742.0 * jnp.arcsin(jnp.sqrt(h))


def image_to_planes(image: Array) -> Array:
    return image.transpose(2, 0, 1).astype(jnp.float32) / 255


def where_greater(a: Array, b: Array) -> Array:
    return jnp.where(a > b, a - b, a * b)


def outer_wave(x: Array, y: Array) -> Array:
    return jnp.exp(x[:, None]) * jnp.sin(y)


def pairwise_distances(a: Array, b: Array) -> Array:
    return jnp.square(a[:, None] - b).sum(2)


def norm2_all(a: Array) -> Array:
    return jnp.linalg.norm(a)


def norm2_axis1(a: Array) -> Array:
    return jnp.linalg.norm(a, axis=1)


def norm1_axis0(a: Array) -> Array:
    return jnp.abs(a).sum(0)


def abs_max_axis1(a: Array) -> Array:
    return jnp.abs(a).max(1)


def distance2_axis1(a: Array, b: Array) -> Array:
    return jnp.linalg.norm(a - b, axis=1)


def entropy_axis1(a: Array) -> Array:
    return -(a * jnp.log(jnp.where(a == 0, 1, a))).sum(1)


def sort(a: Array) -> Array:
    return jnp.sort(a, stable=False)


def argsort(a: Array) -> Array:
    return jnp.argsort(a, stable=False)


def median_axis1(a: Array) -> Array:
    return jnp.median(a, 1)


def matmul(a: Array, b: Array) -> Array:
    return a @ b


stacked_matmul = matmul


def standard_normal(like: Array) -> Array:
    """The key depends on the input, so that the compiler cannot draw the numbers."""
    return jax.random.normal(jax.random.key((like[0] * 1000).astype(int)), like.shape, like.dtype)
