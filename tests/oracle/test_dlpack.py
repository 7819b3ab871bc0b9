"""DLPack with NumPy at the other end. torch_dlpack.py has PyTorch there."""

import weakref

import numpy as np
import pytest
from cases import Case, topic
from oracle_dlpack import AnyArray, Doubles, counted, live_buffers


def array(d):
    return d.array(dtype=np.int16, values=(0, 1000)).view(np.float16) if d.dtype == np.float16 else d.array()


test_dlpack = topic(
    "dlpack",
    [
        Case("from_dlpack", np.from_dlpack, lambda d: (array(d),), view=True, timed=False),
        Case(
            "from_dlpack/exported",
            lambda a, copy: np.from_dlpack(a, copy=copy),
            lambda d: (array(d), d.choice(None, False, True)),
            view=True,
            timed=False,
        ),
    ],
)


class Legacy:
    """A producer from before DLPack 1.0."""

    def __init__(self, source):
        self.source = source

    def __dlpack__(self, stream=None):
        return self.source.__dlpack__()


@pytest.mark.parametrize("legacy", [False, True])
def test_a_view_keeps_a_numpy_array_alive(legacy):
    a = np.arange(6.0)
    watch = weakref.ref(a)
    view = Doubles(a.__dlpack__() if legacy else a)
    assert view.address == a.ctypes.data
    a[0] = 10
    del a
    assert watch() is not None
    assert view.sum() == 25
    del view
    assert watch() is None


@pytest.mark.parametrize("legacy", [False, True])
def test_numpy_keeps_our_elements_alive(legacy):
    ours = counted()
    a = np.from_dlpack(Legacy(ours) if legacy else ours)
    assert a.ctypes.data == ours.address
    del ours
    assert live_buffers() == 1
    assert a.tolist() == [[0, 1, 2], [3, 4, 5]]
    del a
    assert live_buffers() == 0


def test_a_capsule_that_nobody_takes_frees_its_tensor():
    capsules = [counted().__dlpack__(), counted().__dlpack__(max_version=(1, 0))]
    assert live_buffers() == 2
    del capsules
    assert live_buffers() == 0


def test_a_capsule_is_taken_once():
    capsule = np.ones(2).__dlpack__()
    assert Doubles(capsule).sum() == 2
    with pytest.raises(ValueError, match="null"):
        Doubles(capsule)


def test_writes_cross_in_both_directions_and_may_overlap():
    ours = counted()
    np.from_dlpack(ours)[0, 0] = 100
    assert ours.sum() == 115
    a = np.arange(10_000.0).reshape(100, 100)
    expected = a.T[::-1].copy()
    Doubles(a).assign(Doubles(a.T[::-1]))
    assert np.array_equal(a, expected)


def test_read_only_elements_stay_so():
    a = np.ones(3)
    a.flags.writeable = False
    assert not np.from_dlpack(AnyArray(a)).flags.writeable
    assert np.from_dlpack(AnyArray(a), copy=True).flags.writeable
    with pytest.raises(BufferError, match="read-only"):
        AnyArray(a).__dlpack__()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: np.broadcast_to(1.0, 3), "read-only"),
        (lambda: np.lib.stride_tricks.as_strided(np.ones(3), (2, 2), (8, 8)), "twice"),
        (lambda: np.ones(3, np.float32), "holds float32, not float64"),
        (lambda: np.zeros(17, np.uint8)[1:].view(np.float64), "not aligned"),
    ],
)
def test_a_refused_array_is_let_go(make, message):
    a = make()
    watch = weakref.ref(a)
    with pytest.raises(ValueError, match=message):
        Doubles(a)
    del a
    assert watch() is None
