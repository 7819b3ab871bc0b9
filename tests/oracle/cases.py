"""Runs a call in the library and in NumPy, and compares values, result types, shapes, writes and errors."""

import importlib
import os
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest
from draw import Draw
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

EXAMPLES = int(os.environ.get("ORACLE_EXAMPLES", "60"))
SEED = int(os.environ.get("ORACLE_SEED", "0"))

counts = Counter()


@dataclass(frozen=True)
class Case:
    name: str  # of the binding
    reference: Callable  # takes the binding's arguments
    arguments: Callable  # takes a Draw, and gives a tuple
    ulps: float = 0  # of each expected value
    scaled: float = 0  # ULPs of the largest finite value that is expected or given: for sums, which cancel
    signed_zeros: bool = True  # off only where NumPy leaves the sign open
    view: bool = False  # the result shares memory with the first argument wherever NumPy's does
    normal: Callable | None = None  # takes a result and the arguments, and removes what NumPy leaves open
    timed: bool = True  # off for what is no function of arrays


def from_library(result):
    if isinstance(result, list | tuple):
        return [from_library(part) for part in result]
    if not isinstance(result, dict):
        return result
    dtype = np.dtype(result["dtype"])
    if 0 in result["shape"]:
        return np.empty(result["shape"], dtype)
    interface = {**result, "typestr": f"|V{dtype.itemsize}", "version": 3}
    return np.asarray(SimpleNamespace(__array_interface__=interface)).view(dtype)


def leaves(value):
    if isinstance(value, list | tuple):
        return [leaf for part in value for leaf in leaves(part)]
    return [] if value is None else [value]


def arrays(arguments):
    return [leaf for leaf in leaves(arguments) if isinstance(leaf, np.ndarray)]


def largest(values):
    return max((np.abs(x[np.isfinite(x)].astype(complex)).max(initial=0) for x in values), default=0)


def agree(case, ours, theirs, inputs):
    """Element by element."""
    if theirs.dtype.kind not in "fcV":
        return ours == theirs
    if theirs.dtype.kind == "c":
        same = agree(case, ours.real, theirs.real, inputs) & agree(case, ours.imag, theirs.imag, inputs)
    else:
        same = (ours == theirs) & ((np.signbit(ours) == np.signbit(theirs)) | (not case.signed_zeros))
        same |= np.isnan(ours) & np.isnan(theirs)
    if case.ulps or case.scaled:
        info = np.finfo(theirs.dtype)
        allowed = case.ulps * np.maximum(np.abs(theirs) * info.eps, info.smallest_subnormal)
        if case.scaled:
            allowed = allowed + case.scaled * info.eps * largest([theirs, *inputs])
        same |= np.isfinite(theirs) & (ours != theirs) & (np.abs(ours - theirs) <= allowed)
    return same


def compare(case, ours, theirs, inputs):
    ours, theirs = leaves(ours), leaves(theirs)
    assert len(ours) == len(theirs)
    for a, b in zip(map(np.asarray, ours), map(np.asarray, theirs), strict=True):
        assert (a.dtype, a.shape) == (b.dtype, b.shape)
        wrong = ~np.asarray(agree(case, a, b, inputs))
        assert not wrong.any(), f"{a[wrong][:4]} for {b[wrong][:4]} at {np.argwhere(wrong)[:4].tolist()}"


def memory(arguments):
    return [x if x.base is None else memory([x.base])[0] for x in arrays(arguments)]


def check(module, case, dtype, tape):
    ours, theirs = (case.arguments(Draw(dtype, tape)) for _ in range(2))
    module.set_num_threads(1 + tape[-1] % 3)
    try:
        try:
            expected = case.reference(*theirs)
        except (ValueError, IndexError, TypeError, OverflowError, ZeroDivisionError) as error:
            counts["errors"] += 1
            try:
                module.call(case.name, dtype, ours, 0)
            except ValueError:
                compare(case, memory(ours), memory(case.arguments(Draw(dtype, tape))), [])
                return False
            raise AssertionError(f"only NumPy throws: {error}") from None
        actual = from_library(module.call(case.name, dtype, ours, 0))
        if case.view:
            for a, b in zip(arrays(actual), arrays(expected), strict=False):
                assert np.may_share_memory(a, arrays(ours)[0]) or not np.may_share_memory(b, arrays(theirs)[0])
        if case.normal:
            actual, expected = case.normal(actual, *ours), case.normal(expected, *theirs)
        compare(case, actual, expected, arrays(theirs))
        compare(case, memory(ours), memory(theirs), [])
        return True
    except Exception as error:
        with np.printoptions(threshold=40, precision=17):
            error.add_note(f"{case.name} for {dtype}: {case.arguments(Draw(dtype, tape))}")
        raise


def topic(name, cases):
    """The test of the module oracle_NAME, which must have a binding for each case and a case for each binding."""
    module = importlib.import_module(f"oracle_{name}")
    assert {case.name for case in cases} == {bound for bound, _ in module.bindings}

    @pytest.mark.parametrize("case", cases, ids=lambda case: case.name)
    def test(case):
        dtypes = [dtype for bound, dtype in module.bindings if bound == case.name]
        outcomes = []

        @seed(SEED)
        @settings(
            max_examples=EXAMPLES,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
            report_multiple_bugs=False,
            phases=[Phase.generate, Phase.shrink],
        )
        @given(st.sampled_from(dtypes), st.binary(min_size=96, max_size=96))
        def run(dtype, tape):
            counts["cases"] += 1
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                outcomes.append(check(module, case, dtype, tape))

        run()
        assert sum(outcomes) > len(outcomes) / 4, "NumPy refuses most of these arguments"

    test.library, test.cases = module, cases
    return test
