"""The memory target: a fused expression or reduction needs its result, plus 1 MiB a thread."""

from harness.build import DATA, PROGRAMS, run
from harness.contestants import pinned
from harness.report import count_cores, table, verdict
from harness.rows import Group, Row

MIB = 1 << 20


def growth(row: Row, cores: int) -> int:
    with pinned(cores):
        return int(run(PROGRAMS / "measure_memory", DATA / row.name))


def report(rows: list[Row], core_counts: list[int]) -> str:
    lines = []
    for row in (row for row in rows if row.group is Group.FUSED):
        result = int((DATA / row.name / "result_bytes.txt").read_text())
        extra = {cores: max(0, growth(row, cores) - result) / MIB for cores in core_counts}
        met = all(mib <= cores for cores, mib in extra.items())
        sizes = [f"{mib:.2f}" for mib in (result / MIB, *extra.values())]
        lines.append([row.title, row.size.replace("x", " x "), *sizes, verdict(met)])

    header = ["Workload", "Size", "Result", *(f"Beyond it, {count_cores(cores)}" for cores in core_counts), "Verdict"]
    text = "Growth of the peak resident memory in a first call, in MiB. The target is the result plus 1 MiB a thread."
    return f"## Memory\n\n{text}\n\n{table(header, lines)}"
