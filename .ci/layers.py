"""Checks that the library's headers include one another in layer order. Usage: layers.py include/ndarray"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = ("core", "loop", "engine", "array", "ops", "linalg", "fft", "random", "io", "interop")
MAIN_HEADER = "ndarray.hpp"
LAST_MAIN_LAYER = "ops"
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


def includes(root: Path, header: Path) -> Iterator[tuple[str, Path | None]]:
    """Yields each include as it is written, with its path below root if it is the library's own."""
    for name in INCLUDE.findall((root / header).read_text(encoding="utf-8")):
        candidates = ((root / header).parent / name, root.parent / name)
        found = next((path.resolve() for path in candidates if path.is_file()), None)
        yield name, found.relative_to(root) if found and found.is_relative_to(root) else None


def rank(header: Path) -> int:
    """The position of a header's folder in LAYERS. Headers outside them come after them all."""
    return LAYERS.index(header.parts[0]) if header.parts[0] in LAYERS else len(LAYERS)


def order_faults(root: Path) -> Iterator[str]:
    for header in sorted(path.relative_to(root) for path in root.rglob("*.hpp")):
        if len(header.parts) > 1 and header.parts[0] not in LAYERS:
            yield f"{header}: its folder is not one of the layers"
        for name, included in includes(root, header):
            if included and rank(included) > rank(header):
                yield f"{header}: includes {name}, from a later layer"


def main_header_faults(root: Path) -> Iterator[str]:
    """Finds what the main header must not reach, directly or not: Eigen and the opt-in parts."""
    reached = [Path(MAIN_HEADER)]
    for header in reached:
        for name, included in includes(root, header):
            if "Eigen/" in name or (included and rank(included) > LAYERS.index(LAST_MAIN_LAYER)):
                yield f"{header}: brings {name} into {MAIN_HEADER}"
            elif included and included not in reached:
                reached.append(included)


if __name__ == "__main__":
    library = Path(sys.argv[1]).resolve()
    sys.exit("\n".join([*order_faults(library), *main_header_faults(library)]) or None)
