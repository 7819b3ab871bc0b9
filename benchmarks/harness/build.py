"""Where things live under build/, and how the peers' environment and the C++ programs get there."""

import shutil
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
ROOT = SOURCE.parent
BUILD = ROOT / "build" / "benchmark"
PROGRAMS = BUILD / "benchmarks"
DATA = BUILD / "data"
PEERS = ROOT / "build" / "peers"

PACKAGES = [
    "python=3.12",
    "numpy=2.5",
    "numexpr=2.14",
    "numba=0.68",
    "jax=0.10",
    "pytorch-cpu=2.10=cpu_mkl*",
    "xtensor=0.27",
    "xsimd=13",
    "eigen=5.0",
]


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*command: str | Path, env: dict[str, str] | None = None) -> str:
    """Returns what a command prints. If it fails, so does this program, with its output."""
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}{command[0]} failed with status {done.returncode}")
    return done.stdout


def install_peers() -> None:
    stamp = PEERS / "installed"
    if stamp.exists() and stamp.read_text().split() == PACKAGES:
        return
    conda = shutil.which("micromamba") or shutil.which("conda")
    if not conda:
        sys.exit("The peers come from conda-forge: put micromamba or conda on PATH.")
    progress(f"Installing the peers in {PEERS}")
    shutil.rmtree(PEERS, ignore_errors=True)
    run(conda, "create", "--yes", "--prefix", PEERS, "--override-channels", "--channel", "conda-forge", *PACKAGES)
    stamp.write_text("\n".join(PACKAGES))


def build(targets: list[str]) -> None:
    run("cmake", "--preset", "benchmark", f"-DNDARRAY_PEERS={PEERS}")
    if targets:
        progress(f"Building {', '.join(targets)}")
        run("cmake", "--build", "--preset", "benchmark", "--target", *targets)
