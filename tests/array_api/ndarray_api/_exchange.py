"""DLPack, in both directions."""

from ._library import Array, apply, call
from ._types import astype, float64

CPU = (1, 0)


def from_dlpack(x, /, *, device=None, copy=None):
    result = call("from_dlpack", float64, x.__dlpack__(max_version=(1, 0), copy=False if copy is False else None))
    return astype(result, result.dtype, copy=bool(copy))


def to_dlpack(self, /, *, stream=None, max_version=None, dl_device=None, copy=None):
    if stream is not None or dl_device not in (None, CPU):
        raise BufferError("the elements are on the CPU, which has no streams")
    versioned = max_version is not None and max_version[0] >= 1
    try:
        return apply("to_dlpack", self, versioned, bool(copy))
    except BufferError:
        if copy is not None:
            raise
        return apply("to_dlpack", self, versioned, True)


Array.__dlpack__ = to_dlpack
Array.__dlpack_device__ = lambda self, /: CPU
