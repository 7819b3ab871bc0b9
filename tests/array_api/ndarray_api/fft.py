"""The fft extension."""

from ._library import apply, call
from ._types import float64

NORMS = ["backward", "ortho", "forward"]


def along_axis(name):
    return lambda x, /, *, n=None, axis=-1, norm="backward": apply(name, x, n, axis, NORMS.index(norm))


def over_axes(name):
    return lambda x, /, *, s=None, axes=None, norm="backward": apply(name, x, s, axes, NORMS.index(norm))


def frequencies(name):
    return lambda n, /, *, d=1.0, dtype=None, device=None: call(name, dtype or float64, n, d)


def shift(name):
    return lambda x, /, *, axes=None: apply(name, x, axes)


fft, ifft, rfft, irfft, hfft, ihfft = map(along_axis, ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"])
fftn, ifftn, rfftn, irfftn = map(over_axes, ["fftn", "ifftn", "rfftn", "irfftn"])
fftfreq, rfftfreq = map(frequencies, ["fftfreq", "rfftfreq"])
fftshift, ifftshift = map(shift, ["fftshift", "ifftshift"])
