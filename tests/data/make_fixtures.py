"""Writes the files in this folder with NumPy: `python make_fixtures.py`."""

from pathlib import Path

import numpy as np
from numpy.lib.format import write_array
from numpy.typing import ArrayLike, NDArray

FOLDER = Path(__file__).parent
TYPES = ["b1", "u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f4", "f8", "c8", "c16"]


def write(name: str, *arrays: ArrayLike) -> None:
    """Saves the arrays one after another, as repeated calls of np.save on an open file do."""
    with (FOLDER / name).open("wb") as file:
        for array in arrays:
            np.save(file, array)


def sample(code: str) -> NDArray[np.generic]:
    """0 to 5 in two rows, with 1 as the imaginary part."""
    values = np.arange(6).reshape(2, 3)
    return (values + 1j if code[1] == "c" else values).astype(code)


def main() -> None:
    write("little_endian.npy", *(sample("<" + code) for code in TYPES))
    write("big_endian.npy", *(sample(">" + code) for code in TYPES))
    write("safe_casts.npy", [[np.can_cast(source, target) for target in TYPES] for source in TYPES])

    cube = np.arange(24, dtype=np.int16).reshape(2, 3, 4)
    write("cube.npy", cube)
    write("fortran.npy", np.asfortranarray(cube))
    write(
        "layouts.npy",
        cube.T,
        cube.transpose(1, 0, 2),
        cube[:, ::-1, 1::2],
        cube[:, :, 1:2],
        cube[:1, :1].T,
        np.broadcast_to(cube[0, 0], (3, 4)),
        cube + cube,
        np.array(2.5),
        np.zeros((0, 3), order="F"),
    )
    # Each axis adds three characters to the header, so these ranks reach every length modulo its alignment.
    write("ranks.npy", *(np.zeros((1,) * rank, np.uint8) for rank in range(65)))
    with (FOLDER / "versions.npy").open("wb") as file:
        for major in (1, 2, 3):
            write_array(file, cube, version=(major, 0))

    write("object.npy", np.array([None]))
    write("structured.npy", np.zeros(1, [("x", "<f4"), ("y", "<i2")]))
    write("str.npy", ["text"])
    write("float16.npy", np.zeros(1, np.float16))
    write("datetime.npy", np.zeros(1, "M8[s]"))
    np.savez(FOLDER / "archive.npz", cube=cube)
    np.savetxt(FOLDER / "table.txt", cube[0], fmt="%d")


if __name__ == "__main__":
    main()
