import numpy as np
from cases import Case, topic

NORMS = ["backward", "ortho", "forward"]

# Each radix, primes on both sides of the largest, and twice those, which real transforms halve.
LENGTHS = [1, 2, 3, 4, 5, 7, 8, 11, 12, 30, 49, 64, 121, 127, 131, 210, 254, 256, 262, 1001, 1024]


def signal(d, lowest_rank):
    return d.array(d.shape(0 if d.rarely() else lowest_rank, 4), values="finite")


def along_axis(name):
    def arguments(d):
        a = signal(d, 1)
        axis = d.axis(a.ndim)
        extent = a.shape[axis] if -a.ndim <= axis < a.ndim else 1
        other = d.choice(*LENGTHS) if a.size < 1000 * extent else 3
        n = d.choice(0, -1) if d.rarely() else d.choice(None, None, extent + 1, 2 * extent - 1, other)
        # NumPy 2.5 reads the first term of an empty half spectrum.
        return a, None if extent == 0 and name in ("irfft", "hfft") else n, axis, d.integer(0, 2, 0)

    function = getattr(np.fft, name)
    return Case(name, lambda a, n, axis, norm: function(a, n, axis, NORMS[norm]), arguments, **TOLERANCE)


def over_axes(name):
    def arguments(d):
        a = d.array(d.shape(2 if "2" in name and not d.rarely() else 1, 4), values="finite")
        axes = d.choice(None, tuple(d.axis(a.ndim) for _ in range(d.integer(1, 3))))
        count = (len(axes) if axes else 2 if "2" in name else d.integer(1, a.ndim)) + d.rarely()
        s = d.choice(None, tuple(0 if d.rarely() else d.choice(-1, -1, 1, 2, 5, 8, 9) for _ in range(count)))
        return a, None if a.size == 0 and name.startswith("ir") else s, axes, d.integer(0, 2, 0)

    def reference(a, s, axes, norm):
        return getattr(np.fft, name)(a, s, norm=NORMS[norm], **({"axes": axes} if axes else {}))

    return Case(name, reference, arguments, **TOLERANCE)


def frequencies(name):
    return Case(name, getattr(np.fft, name), lambda d: (d.length(), 0.0 if d.rarely() else d.choice(1.0, 0.1, -3.0)))


def shift(name):
    return Case(
        name,
        getattr(np.fft, name),
        lambda d: (a := d.array(d.shape(1)), d.choice(None, d.axis(a.ndim), (*d.axes(a.ndim), d.axis(a.ndim)))),
    )


TOLERANCE = {"scaled": 16, "signed_zeros": False}

test_fft = topic(
    "fft",
    [
        *map(along_axis, ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"]),
        *map(over_axes, ["fft2", "ifft2", "fftn", "ifftn", "rfft2", "irfft2", "rfftn", "irfftn"]),
        *map(frequencies, ["fftfreq", "rfftfreq"]),
        *map(shift, ["fftshift", "ifftshift"]),
    ],
)
