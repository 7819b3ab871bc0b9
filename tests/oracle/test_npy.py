""".npy and raw files, written by NumPy and read by the library, and the other way."""

import atexit
import io
import itertools
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
from cases import Case, counts, from_library, topic
from numpy.lib.format import write_array

NUMBERS = ["b1", "u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8", "c8", "c16"]
WORDS = ["", "a", "naïve", "日本語", "\U0001f600 ", "in\0side", "\ufeff\uffff", "x" * 40]
FOLDER = Path(tempfile.mkdtemp(prefix="ndarray-"))
atexit.register(shutil.rmtree, FOLDER)
SOURCE, TARGET = str(FOLDER / "source"), str(FOLDER / "target")
TARGETS = itertools.cycle([TARGET + "1", TARGET + "2"])  # The library and NumPy each write a file of their own.


def stored(array, version=None, path=SOURCE):
    """A new file each time, since the last may still be mapped."""
    Path(path).unlink(missing_ok=True)
    with Path(path).open("wb") as file:
        write_array(file, array, version)
    return path


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def any_file(d, dtype=None, values="any"):
    array = d.array(dtype=dtype or d.choice(d.dtype, d.dtype, *NUMBERS), values=values)
    return stored(array.astype(array.dtype.newbyteorder(d.choice("<", ">"))), (d.choice(1, 2, 3), 0))


def strings(d):
    words = np.array(WORDS)[d.array(dtype="i8", values=(0, len(WORDS)))]
    return stored(np.asarray(words).astype(d.choice("<U40", ">U41", "<U3")))


def save(path, array):
    with Path(path).open("wb") as file:
        np.save(file, array)


def native(array):
    return array.astype(array.dtype.newbyteorder("="))


def utf8(path):
    words = np.load(path)
    return np.array([word.encode() for word in words.flat], "S").reshape(words.shape)


def file_bytes(path):
    return np.fromfile(path, np.uint8)


CASES = [
    Case(
        "load",
        lambda path, dtype: np.load(path).astype(dtype, casting="safe", copy=False),
        lambda d: (any_file(d, d.choice(d.dtype, d.choice(*NUMBERS))), d.dtype),
        timed=False,
    ),
    Case(
        "load/astype",
        lambda path, dtype: np.load(path).astype(dtype),
        lambda d: (any_file(d, d.choice(*NUMBERS), (0, 100)), d.dtype),
        timed=False,
    ),
    Case("open_memmap", lambda path: np.load(path, "r"), lambda d: (stored(d.array()),), timed=False),
    Case(
        "fromfile",
        lambda path, count, offset, dtype: np.fromfile(path, dtype, count, offset=offset),
        lambda d: (stored(d.array()), d.choice(-1, 0, 3), d.choice(0, 8, 64), d.dtype),
        timed=False,
    ),
    Case("save", save, lambda d: (next(TARGETS), d.array()), normal=lambda _, path, a: file_bytes(path), timed=False),
    Case(
        "tofile",
        lambda path, a: a.tofile(path),
        lambda d: (next(TARGETS), d.array()),
        normal=lambda _, path, a: file_bytes(path),
        timed=False,
    ),
    Case(
        "load/save",
        lambda source, target: save(target, native(np.load(source))),
        lambda d: (any_file(d, d.choice(*NUMBERS)), next(TARGETS)),
        normal=lambda _, source, path: file_bytes(path),
        timed=False,
    ),
    Case(
        "load/utf8",
        lambda source, target: save(target, utf8(source)),
        lambda d: (strings(d), next(TARGETS)),
        normal=lambda _, source, path: np.load(path),
        timed=False,
    ),
]

test_npy = topic("npy", CASES)
call = test_npy.library.call


def sample(code, shape, order):
    """Numbers of random bits, so that NaN payloads and subnormals are among them."""
    rng = np.random.default_rng(0)
    size = int(np.prod(shape))
    if code in "US":
        words = np.array(WORDS if code == "U" else [word.encode() + b"\xff" for word in WORDS])
        flat = words[::-1][np.arange(size) % len(words)] if size else np.zeros(0, code + "1")
    else:
        flat = rng.integers(0, 2 if code == "b1" else 256, size * int(code[1:]), np.uint8).view(code)
    return np.array(flat.reshape(shape), order=order)


@pytest.mark.parametrize("code", [*NUMBERS, "U", "S"])
def test_every_type_order_and_version_comes_back_bit_for_bit(code):
    for shape, order, byte_order, major in itertools.product([(), (0, 3), (7,), (3, 4, 5)], "CF", "<>", (1, 2, 3)):
        array = sample(code, shape, order)
        swapped = array.byteswap().view(array.dtype.newbyteorder(">")) if byte_order == ">" else array
        path = stored(swapped, (major, 0))
        call("load/save", "uint8", (path, TARGET), 0)
        assert Path(TARGET).read_bytes() == saved(array)
        if code in NUMBERS:
            ours = from_library(call("load", array.dtype.name, (path,), 0))
            assert saved(ours) == saved(array)
        counts["cases"] += 1
