"""Files over 4 GiB, to and from live NumPy. `.ci/full large` runs this, with 9 GiB of memory and 9 GiB of disk."""

import filecmp
from pathlib import Path

import numpy as np
import pytest
from cases import from_library
from test_npy import TARGET, call, stored

COUNT = 2**32 + 1001  # of bytes, so that neither the size nor the number of elements fits in 32 bits
PLACES = [0, 2**31 - 1, 2**31, 2**32 - 1, 2**32, COUNT - 1]


@pytest.fixture(scope="module")
def array():
    values = np.zeros(COUNT, np.uint8)
    values[PLACES] = range(1, 7)
    return values


def check(values):
    assert values.shape == (COUNT,)
    assert values[PLACES].tolist() == [1, 2, 3, 4, 5, 6]
    assert np.count_nonzero(values) == len(PLACES)


def test_npy_over_4_gib(array):
    path = stored(array)
    check(from_library(call("load", "uint8", (path,), 0)))
    call("save", "uint8", (TARGET, array), 0)
    assert filecmp.cmp(path, TARGET, shallow=False)
    Path(path).unlink()
    call("save", "uint8", (TARGET, array[::-1]), 0)
    check(np.load(TARGET, "r")[::-1])
    Path(TARGET).unlink()
