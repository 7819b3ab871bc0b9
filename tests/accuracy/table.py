"""Joins the output of worst_errors for several instruction sets into a table. Usage: table.py NAME=PROGRAM..."""

import math
import signal
import subprocess
import sys

LIMIT = 4


def measure(program: str) -> dict[str, list[float]]:
    """Empty if this machine lacks the instructions."""
    run = subprocess.run([program], stdout=subprocess.PIPE, text=True, check=False)
    if run.returncode == -signal.SIGILL:
        return {}
    run.check_returncode()
    return {name: [float(error) for error in errors] for name, *errors in map(str.split, run.stdout.splitlines())}


def rounded_up(error: float) -> str:
    return f"{math.ceil(error * 100) / 100:.2f}" if math.isfinite(error) else "wrong"


def main() -> None:
    programs = (argument.split("=", 1) for argument in sys.argv[1:])
    found = {name: errors for name, program in programs if (errors := measure(program))}
    columns = [(name, i, kind) for i, kind in enumerate(("float", "double")) for name in found]
    print("| Function |", " | ".join(f"{kind}, {name}" for name, _, kind in columns), "|")
    print("|---|" + "---:|" * len(columns))
    failed = []
    for function in next(iter(found.values())):
        errors = [found[name][function][i] for name, i, _ in columns]
        print(f"| `{function}` |", " | ".join(map(rounded_up, errors)), "|")
        if not all(error <= LIMIT for error in errors):
            failed.append(function)
    sys.exit(f"above {LIMIT} ULP: {', '.join(failed)}" if failed else None)


if __name__ == "__main__":
    main()
