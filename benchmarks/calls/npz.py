"""Archives, stored and compressed: one small array, one large, and many. The files stay in the page cache."""

import tempfile
from pathlib import Path

import numpy as np

from harness.calls import Call, normal

FOLDER = tempfile.TemporaryDirectory()
PATH = str(Path(FOLDER.name) / "timed.npz")


def values(kind: str, size: int) -> np.typing.NDArray[np.float64]:
    """Noise hardly compresses, and counts do."""
    noise = normal("float64", size).astype(np.float64)
    return {"noise": noise, "counts": noise.round(), "zeros": np.zeros(size)}[kind]


def rows(kind: str, size: int, copies: int, compress: bool) -> list[Call]:
    def written() -> tuple[object, ...]:
        (np.savez_compressed if compress else np.savez)(PATH, *[values(kind, size)] * copies)
        return (PATH,)

    title = f"{'compressed' if compress else 'stored'}, {copies} x {size} {kind}"
    return [
        Call("load/all", "float64", f"load {title}", written),
        Call("savez", "float64", f"save {title}", lambda: (PATH, values(kind, size), copies, compress)),
    ]


CALLS = [
    *rows("noise", 100, 1, False),
    *rows("noise", 100, 1000, False),
    *rows("noise", 100_000, 1, False),
    *rows("noise", 8_000_000, 1, False),
    *rows("counts", 100, 1, True),
    *rows("counts", 100, 1000, True),
    *rows("noise", 250_000, 1, True),
    *rows("counts", 250_000, 1, True),
    *rows("zeros", 2_000_000, 1, True),
]
