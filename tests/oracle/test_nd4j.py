"""Each call in docs/nd4j.md, against the NumPy beside it."""

import math

import numpy as np
import oracle_nd4j
import pytest
import scipy
from cases import counts, from_library
from nd4j_page import NAMES, ROWS


def variables():
    return {
        "math": math,
        "np": np,
        "scipy": scipy,
        "a": np.array([[1.0, -2, 3], [4, 5, -6]]),
        "b": np.array([[2.0, 4, 3], [1, 3, 8]]),
        "r": np.array([1.0, 2, 4]),
        "c": np.array([2.0, 8]),
        "p": np.array([[0.5, 0.5, 0], [0.2, 0.3, 0.5]]),
        "t": np.arange(24.0).reshape(2, 3, 4),
        "i": np.array([7, -7], np.int32),
        "words": np.array(["one", "two"]),
    }


def test_the_page_has_every_name():
    assert len(NAMES) == 218


@pytest.mark.parametrize("number", range(len(ROWS)), ids=[row.cpp for row in ROWS])
def test_row(number):
    row, names = ROWS[number], variables()
    with np.errstate(all="ignore"):
        value = (exec if row.writes else eval)(row.python, names)
    results = from_library(oracle_nd4j.call("row", "float64", (number,), 0))
    for ours, theirs in zip(results, [value, names["a"], names["c"], names["t"]], strict=True):
        if theirs is None or isinstance(theirs, str):
            assert ours == theirs
        else:
            assert np.shape(ours) == np.shape(theirs)
            assert not isinstance(theirs, np.ndarray) or ours.dtype == theirs.dtype
            np.testing.assert_allclose(np.array(ours, float), np.array(theirs, float), rtol=1e-15)
    counts["cases"] += 1
