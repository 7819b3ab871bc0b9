"""The compile-time target: the sample program builds in half the time that xtensor needs for it."""

import time

from harness.build import BUILD, PEERS, SOURCE, progress, run
from harness.report import table, toolchain, verdict

FLAGS = ["-std=c++20", "-O2", "-march=native"]
REPETITIONS = 3
TARGET = 0.5


def seconds(compiler: str, library: str, flags: list[str]) -> float:
    start = time.perf_counter()
    run(compiler, *FLAGS, *flags, "-c", SOURCE / "compile" / f"{library}.cpp", "-o", BUILD / "sample.o")
    return time.perf_counter() - start


def report() -> str:
    progress("Timing the compile samples")
    compiler, *includes = toolchain()
    flags = {
        "ndarray": [f"-I{folder}" for folder in includes],
        "xtensor": [f"-I{PEERS / 'include'}", "-DXTENSOR_USE_XSIMD"],
    }
    rounds = [[seconds(compiler, library, own) for library, own in flags.items()] for _ in range(REPETITIONS)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    line = [f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}", f"{TARGET:g}", verdict(ours <= TARGET * theirs)]
    text = f"Seconds to compile the sample with `{' '.join(FLAGS)}`, best of {REPETITIONS}. Both use xsimd."
    return f"## Compile time\n\n{text}\n\n{table([*flags, 'Share', 'Target', 'Verdict'], [line])}"
