"""The speed targets: ndarray against the best peer of each row."""

import statistics

from harness.contestants import COMPILED_PEERS, OURS, PYTHON_PEERS, Times, peer_times, time_contestant
from harness.report import count_cores, table, verdict
from harness.rows import BY_NAME, Group, Row

ROW_FLOOR = 0.9
MEAN_FLOOR = 1.3
MEAN_GOAL = {1: 1.6, 2: 2.0}  # by the number of cores
ORDERING_MEAN_GOAL = 2.0

# A column shows the best of its contestants.
COLUMNS = {
    "NumPy": ["numpy"],
    "numexpr": ["numexpr"],
    "PyTorch": ["torch"],
    "JAX": ["jax"],
    "Numba": ["numba", "numba_parallel"],
    "Eigen": ["eigen"],
    "xtensor": ["xtensor"],
}


def by_column(row: Row, peers: dict[str, Times]) -> dict[str, float]:
    found = {column: [peers[p][row.name] for p in group if row.name in peers[p]] for column, group in COLUMNS.items()}
    return {column: min(times) for column, times in found.items() if times}


def microseconds(time: float | None) -> str:
    return "-" if time is None else f"{float(f'{time:.3g}'):g}"


def summary(groups: dict[Group, dict[str, float]], cores: int) -> str:
    mean_targets: dict[Group, list[float | None]] = {
        Group.FUSED: [MEAN_FLOOR, MEAN_GOAL.get(cores)],
        Group.ORDERING: [ORDERING_MEAN_GOAL],
    }
    lines = []
    for group, ratios in groups.items():
        if group is Group.SMALL:
            lines += [(f"{name} against xtensor", ratio, 1.0) for name, ratio in ratios.items()]
        elif group in (Group.NUMERICS, Group.MEASURES):
            lines += [(name, ratio, BY_NAME[name].target) for name, ratio in ratios.items()]
        elif ratios:
            mean = statistics.geometric_mean(ratios.values())
            worst = min(ratios, key=ratios.__getitem__)
            for target in filter(None, mean_targets.get(group, [])):
                lines.append((f"Geometric mean of {len(ratios)} {group.value} against the best peer", mean, target))
            lines.append((f"Worst of the {group.value}, {worst}", ratios[worst], ROW_FLOOR))
    cells = [[what, f"{ratio:.2f}x", f"{target:g}x", verdict(ratio >= target)] for what, ratio, target in lines]
    return table(["What", "Ratio", "Target", "Verdict"], cells)


def report(rows: list[Row], cores: int, reuse_peers: bool) -> str:
    stored = {peer: peer_times(peer, rows, cores, rerun=False) for peer in COMPILED_PEERS + PYTHON_PEERS if reuse_peers}
    ours = time_contestant(OURS, rows, cores)
    peers = stored or {peer: peer_times(peer, rows, cores, rerun=True) for peer in COMPILED_PEERS + PYTHON_PEERS}

    lines = []
    groups: dict[Group, dict[str, float]] = {group: {} for group in Group}
    for row in rows:
        times = by_column(row, peers)
        small = row.group is Group.SMALL
        opponent = "xtensor" if small else min(times, key=times.__getitem__)
        ratio = times[opponent] / ours[row.name]
        groups[row.group][row.name] = ratio
        cells = [microseconds(time) for time in (ours[row.name], *map(times.get, COLUMNS))]
        shown = f"{ratio:.2f}x" if ratio >= (1 if small else row.target) else f"**{ratio:.2f}x**"
        lines.append([row.title, row.size.replace("x", " x "), *cells, opponent, shown])

    note = " The peers' times are from an earlier run." if reuse_peers else ""
    return "\n\n".join(
        [
            f"## Speed on {count_cores(cores)}",
            f"Median microseconds. A ratio is the opponent's time over ndarray's.{note}",
            table(["Workload", "Size", OURS, *COLUMNS, "Opponent", "Ratio"], lines),
            summary(groups, cores),
        ]
    )
