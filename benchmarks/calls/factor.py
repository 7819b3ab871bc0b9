"""LU, Cholesky and QR: stacks of the smallest matrices, and middling and large ones."""

from collections.abc import Callable
from functools import partial

import numpy as np

from harness.calls import Call, normal

Array = np.typing.NDArray[np.generic]
SHAPES = [(10_000, 4, 4), (4, 4), (64, 64), (1024, 1024)]


def sized(
    case: str, arguments: Callable[[Array], tuple[object, ...]], dtype: str = "float64", largest: int = 1024
) -> list[Call]:
    """A call for each size, on the arguments that are made from a random matrix."""

    def of(shape: tuple[int, ...]) -> tuple[object, ...]:
        return arguments(normal(dtype, *shape))

    headline = case in ("solve", "cholesky", "qr", "eigh", "svd")
    shapes = [(*shape[:-2], min(shape[-2], largest), min(shape[-1], largest)) for shape in SHAPES]
    return [
        Call(
            case,
            dtype,
            f"{case} {'x'.join(map(str, shape))}",
            partial(of, shape),
            2 if headline and len(shape) > 2 else 0.9,
        )
        for shape in shapes
    ]


def gram(a: Array) -> Array:
    product: Array = np.matmul(a, np.conj(a).mT)
    return product


CALLS = [
    *sized("solve", lambda a: (a, a[..., :1].copy())),
    *sized("cholesky", lambda a: (gram(a), False)),
    *sized("qr", lambda a: (a, False)),
    *sized("inv", lambda a: (a,)),
    *sized("slogdet", lambda a: (a,)),
    *sized("solve", lambda a: (a, a[..., :1].copy()), "complex128", 512),
    *sized("cholesky", lambda a: (gram(a), False), "complex128", 512),
    *sized("qr", lambda a: (a, False), "complex128", 512),
    Call("qr", "float64", "qr 100000x32", lambda: (normal("float64", 100_000, 32), False)),
]
