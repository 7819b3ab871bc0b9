"""The loops of numba_workloads.py, on threads."""

from collections.abc import Callable

from peers import numba_workloads


def prepare(workload: Callable[..., object]) -> Callable[..., object]:
    return numba_workloads.prepare(workload, parallel=True)


def __getattr__(name: str) -> object:
    return getattr(numba_workloads, name)
