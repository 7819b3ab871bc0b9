""".npy files in the temporary folder, which stay in the system's cache."""

import importlib
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from harness.calls import Call, normal

Array = np.typing.NDArray[np.generic]
files = importlib.import_module("test_npy")


def load(title: str, make: Callable[[], Array], dtype: str) -> Call:
    return Call("load", dtype, f"`load` {title}", lambda: (files.stored(make()), dtype))


def save(title: str, make: Callable[[], Array], dtype: str = "float32") -> Call:
    return Call("save", dtype, f"`save` {title}", lambda: (files.TARGET, make()))


def sizes() -> Iterator[Call]:
    for size in (10, 100_000, 5_000_000, 50_000_000):
        yield load(f"{size:,}", partial(np.full, size, 1, "float64"), "float64")
        yield save(f"{size:,}", partial(np.full, size, 1, "float64"), "float64")


def words() -> tuple[str, str]:
    return files.stored(np.array([f"word {i} é" for i in range(300_000)])), files.TARGET


CALLS = [
    *sizes(),
    load("big-endian 5,000,000", lambda: normal(">f4", 5_000_000), "float32"),
    load("uint8 5,000,000", lambda: normal("uint8", 5_000_000), "float32"),
    load("float16 5,000,000", lambda: normal("float16", 5_000_000), "float32"),
    load("5,000,000", lambda: normal("bool", 5_000_000), "bool"),
    save("transposed 2000 x 2500", lambda: normal("float32", 2000, 2500).T),
    save("3 of 4 columns, 1,000,000 rows", lambda: normal("float32", 1_000_000, 4)[:, :3]),
    save("half of each row, 2000 x 2500", lambda: normal("float32", 2000, 2500)[:, :1250]),
    Call("load/save", "uint8", "`load` and `save` 300,000 strings", words),
    Call("open_memmap", "float64", "`open_memmap` 5,000,000", lambda: (files.stored(np.ones(5_000_000)),)),
]
