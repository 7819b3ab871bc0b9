"""A call of the NumPy oracle, on arguments that are chosen for timing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Call:
    case: str  # its name in the topic's test_TOPIC.py
    dtype: str
    title: str
    arguments: Callable[[], tuple[object, ...]]
    target: float = 0.9  # the least ratio of NumPy's time to ours


def normal(dtype: str, *shape: int) -> np.typing.NDArray[np.generic]:
    """Seeded values near zero; for a complex type, in both parts."""
    real, imaginary = np.random.default_rng(shape).standard_normal((2, *shape))
    values: np.typing.NDArray[np.generic] = real + 1j * imaginary if dtype.startswith("complex") else real * 10
    return values.astype(dtype)
