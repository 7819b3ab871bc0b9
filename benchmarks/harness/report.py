"""Markdown for the reports."""

import os
import re
from pathlib import Path

from harness.build import PACKAGES, PROGRAMS, run


def table(header: list[str], lines: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *lines])


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def count_cores(cores: int) -> str:
    return "1 core" if cores == 1 else f"{cores} cores"


def toolchain() -> list[str]:
    """The compiler of the benchmarks, then the library's include directories."""
    return (PROGRAMS / "toolchain.txt").read_text().splitlines()


def machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    compiler = run(toolchain()[0], "--version").splitlines()[0]
    versions = ", ".join(" ".join(package.split("=")[:2]) for package in PACKAGES)
    return f"{model[1] if model else os.uname().machine}; {compiler}, `-O3 -march=native -DNDEBUG`.\nPeers: {versions}."
