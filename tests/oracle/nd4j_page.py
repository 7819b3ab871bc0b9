"""Reads the tables of docs/nd4j.md. As a program, it prints their C++ for nd4j.cpp to include."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

TEXT = (Path(__file__).parents[2] / "docs" / "nd4j.md").read_text(encoding="utf-8")
CELLS = [line[2:-2].split(" | ") for line in TEXT.splitlines() if line.startswith("| `")]
NAMES = {name for cells in CELLS for name in re.findall(r"`(\w+)`", cells[0].partition(":")[0])}


@dataclass(frozen=True)
class Row:
    cpp: str
    python: str

    @property
    def writes(self):
        return not isinstance(ast.parse(self.python).body[0], ast.Expr)


ROWS = [Row(cells[1].strip("`"), cells[2].strip("`")) for cells in CELLS if len(cells) == 3]

if __name__ == "__main__":
    print(re.search(r"```cpp\n(?:#include[^\n]*\n)+(.*?)```", TEXT, re.DOTALL)[1])
    for number, row in enumerate(ROWS):
        print(f"if (row == {number}) " + (f"{row.cpp};" if row.writes else f"result = value_of({row.cpp});"))
