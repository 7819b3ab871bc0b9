"""The workloads in eager PyTorch, working in place on temporaries."""

import torch
from torch import Tensor

from peers.numpy_workloads import Array

torch.set_grad_enabled(False)


def convert(array: Array) -> Tensor:
    return torch.from_numpy(array).clone()


def multiply_add(a: Tensor, b: Tensor, c: Tensor, d: Tensor) -> Tensor:
    return (a * b).addcmul_(c, d).sub_(a)


def damped_wave(a: Tensor, b: Tensor) -> Tensor:
    return (a * a).neg_().exp_().mul_(b.sin())


def haversine(lat1: Tensor, lon1: Tensor, lat2: Tensor, lon2: Tensor) -> Tensor:
    h = (lat2 - lat1).mul_(0.5).sin_().square_()
    h.addcmul_(lat1.cos().mul_(lat2.cos()), (lon2 - lon1).mul_(0.5).sin_().square_())
    return h.sqrt_().asin_().mul_(12742.0)


def standardize(x: Tensor, mean: Tensor, sd: Tensor) -> Tensor:
    return (x - mean).div_(sd)


def add_transposed(a: Tensor, b: Tensor) -> Tensor:
    return b.T.contiguous().add_(a)


def image_to_planes(image: Tensor) -> Tensor:
    return image.permute(2, 0, 1).to(torch.float32, memory_format=torch.contiguous_format).div_(255)


def stencil(u: Tensor) -> Tensor:
    return (u[:-2, 1:-1] + u[2:, 1:-1]).add_(u[1:-1, :-2]).add_(u[1:-1, 2:]).sub_(u[1:-1, 1:-1], alpha=4)


def where_greater(a: Tensor, b: Tensor) -> Tensor:
    return torch.where(a > b, a - b, a * b)


def outer_wave(x: Tensor, y: Tensor) -> Tensor:
    return torch.outer(x.exp(), y.sin())


def sum_all(a: Tensor) -> Tensor:
    return a.sum()


def sum_axis0(a: Tensor) -> Tensor:
    return a.sum(0)


def sum_axis1(a: Tensor) -> Tensor:
    return a.sum(1)


def var_axis0(a: Tensor) -> Tensor:
    return (a - a.mean(0)).square_().mean(0)


def argmax_axis1(a: Tensor) -> Tensor:
    return a.argmax(1)


def pairwise_distances(a: Tensor, b: Tensor) -> Tensor:
    # The matrix-product form is another algorithm, which cancels badly for nearby points.
    return torch.cdist(a, b, compute_mode="donot_use_mm_for_euclid_dist").square_()


def norm2_all(a: Tensor) -> Tensor:
    return a.dot(a).sqrt()


def norm2_axis1(a: Tensor) -> Tensor:
    return torch.linalg.vector_norm(a, dim=1)


def norm1_axis0(a: Tensor) -> Tensor:
    return torch.linalg.vector_norm(a, 1, dim=0)


def abs_max_axis1(a: Tensor) -> Tensor:
    return torch.linalg.vector_norm(a, torch.inf, dim=1)


def distance2_axis1(a: Tensor, b: Tensor) -> Tensor:
    return torch.cdist(a, b[None], compute_mode="donot_use_mm_for_euclid_dist")[:, 0]


def entropy_axis1(a: Tensor) -> Tensor:
    return torch.special.entr(a).sum(1)


def cumsum(a: Tensor) -> Tensor:
    return a.cumsum(0)


def select_mask(a: Tensor) -> Tensor:
    return a[a > 0.5]


def take_rows(a: Tensor, rows: Tensor) -> Tensor:
    return a.index_select(0, rows)


def sort(a: Tensor) -> Tensor:
    return a.sort().values


def argsort(a: Tensor) -> Tensor:
    return a.argsort()


def median_axis1(a: Tensor) -> Tensor:
    # The lower of the two middle elements, which are one in a row of odd length.
    return a.median(1).values


def matmul(a: Tensor, b: Tensor) -> Tensor:
    return a @ b


stacked_matmul = matmul


def standard_normal(like: Tensor) -> Tensor:
    return torch.randn_like(like)
