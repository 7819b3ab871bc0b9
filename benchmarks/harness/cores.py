"""Holds this process to some of the processors."""

import os


def pin(count: int) -> None:
    """Call it before NumPy loads, so that its BLAS starts no more threads than that."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-count:])
