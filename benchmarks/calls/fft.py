"""Fourier transforms: single ones of each kind of length, many short rows, an outer axis, and several axes."""

from harness.calls import Call, normal


def along(case: str, dtype: str, *shape: int, axis: int = -1) -> Call:
    """`shape` is that of the samples, so `irfft` gets half a spectrum."""
    n = shape[axis]
    given = list(shape)
    if case == "irfft":
        given[axis] = n // 2 + 1
    title = f"{case} {'x'.join(map(str, shape))}" + (f" axis {axis}" if axis >= 0 else "")
    return Call(case, dtype, title, lambda: (normal(dtype, *given), n, axis, 0))


def over(case: str, dtype: str, *shape: int) -> Call:
    given = (*shape[:-1], shape[-1] // 2 + 1) if case.startswith("ir") else shape
    return Call(case, dtype, f"{case} {'x'.join(map(str, shape))}", lambda: (normal(dtype, *given), None, None, 0))


POWERS_OF_TWO = [16, 256, 1024, 4096, 65_536, 1_048_576, 4_194_304]
SMOOTH = [100, 1000, 2187, 44_100, 1_000_000]
PRIMES = [127, 1009, 65_537, 1_000_003]

CALLS = [
    *(along("fft", "complex128", n) for n in POWERS_OF_TWO + SMOOTH + PRIMES),
    *(along("fft", "complex64", n) for n in [1024, 44_100, 65_537, 1_048_576]),
    *(along("rfft", "float64", n) for n in [256, 1009, 4096, 44_100, 59_049, 65_537, 1_048_576]),
    *(along("rfft", "float32", n) for n in [1024, 1_048_576]),
    *(along("irfft", "complex128", n) for n in [4096, 59_049, 1_048_576]),
    *(along("fft", "complex128", 262_144 // n, n) for n in [4, 16, 17, 64, 100, 251, 1024]),
    along("fft", "complex64", 4096, 64),
    *(along("rfft", "float64", 262_144 // n, n) for n in [8, 63, 512]),
    along("rfft", "float32", 1000, 400),
    along("irfft", "complex64", 1000, 400),
    along("fft", "complex128", 1024, 1024, axis=0),
    along("fft", "complex128", 1009, 256, axis=0),
    along("fft", "complex128", 131_072, 8, axis=0),
    along("rfft", "float32", 44_100, 2, axis=0),
    over("fft2", "complex128", 32, 32),
    over("fft2", "complex128", 1024, 1024),
    over("fft2", "complex64", 480, 640),
    over("rfft2", "float32", 1080, 1920),
    over("irfft2", "complex128", 512, 512),
    over("fftn", "complex128", 64, 64, 64),
    over("rfftn", "float64", 128, 128, 128),
]
