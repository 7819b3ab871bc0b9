"""The rows of the comparison: which workload runs on which inputs."""

from dataclasses import dataclass
from enum import Enum


class Group(Enum):
    """Rows whose ratios are summarised together."""

    FUSED = "fused expressions and reductions"
    SMALL = "small arrays"  # judged against xtensor, one by one
    ORDERING = "scans, selections and sorts"
    MEASURES = "norms, distances and entropies"  # each with a target of its own
    NUMERICS = "products and random numbers"  # each with a target of its own
    PATTERNED = "sorts of patterned data"  # held only to the floor


@dataclass(frozen=True)
class Input:
    """An array of uniform random values in [low, high)."""

    shape: tuple[int, ...]
    dtype: str = "float32"
    low: float = 0
    high: float = 1
    pattern: str = "random"  # or one of PATTERNS


@dataclass(frozen=True)
class Row:
    workload: str  # the name of each contestant's function
    title: str
    size: str
    inputs: list[Input]
    tolerance: float = 1e-5  # relative to the largest magnitude in NumPy's result
    group: Group = Group.FUSED
    positions: bool = False  # the result indexes the first input, and may order equal elements in any way

    normal: bool = False  # the result is a draw of standard normals, which differs from NumPy's
    target: float = 0.9

    @property
    def name(self) -> str:
        return f"{self.workload}-{self.size}"


def floats(*shape: int) -> Input:
    return Input(shape)


def multiply_add(size: int, group: Group = Group.FUSED) -> Row:
    return Row("multiply_add", "`a*b + c*d - a`", str(size), [floats(size)] * 4, group=group)


def standardize(rows: int, columns: int) -> Row:
    inputs = [floats(rows, columns), floats(columns), Input((columns,), low=0.5, high=1.5)]
    return Row("standardize", "`(x - mean) / sd`, row vectors", f"{rows}x{columns}", inputs)


def reduction(workload: str, title: str, *shape: int) -> Row:
    # The tolerance admits the peers that add in sequence rather than pairwise.
    return Row(workload, title, "x".join(map(str, shape)), [floats(*shape)], tolerance=1e-4)


def measure(workload: str, title: str, *inputs: Input) -> Row:
    return Row(workload, title, "x".join(map(str, inputs[0].shape)), list(inputs), 1e-4, Group.MEASURES, target=2)


def ordering(workload: str, title: str, *inputs: Input, tolerance: float = 0) -> Row:
    return Row(workload, title, "x".join(map(str, inputs[0].shape)), list(inputs), tolerance, Group.ORDERING)


def sorting(workload: str, pattern: str = "random") -> Row:
    size, group = (f"{MILLION}", Group.ORDERING) if pattern == "random" else (f"{MILLION}-{pattern}", Group.PATTERNED)
    inputs = [Input((MILLION,), pattern=pattern)]
    return Row(workload, f"`{workload}(a)`", size, inputs, 0, group, positions=workload == "argsort")


def product(workload: str, title: str, shape: tuple[int, ...], target: float) -> Row:
    return Row(workload, title, "x".join(map(str, shape)), [Input(shape)] * 2, group=Group.NUMERICS, target=target)


MILLION = 1_000_000
PATTERNS = ["sorted", "reversed", "constant", "few"]
PLACES = [Input((MILLION,), "float64", -1.5, 1.5), Input((MILLION,), "float64", -3.1, 3.1)]

ROWS = [
    multiply_add(16, Group.SMALL),
    multiply_add(2000, Group.SMALL),
    multiply_add(60_000),
    multiply_add(10 * MILLION),
    Row("damped_wave", "`exp(-a*a) * sin(b)`", "1000000", [floats(MILLION)] * 2),
    Row("haversine", "haversine distance, f64", "1000000", PLACES * 2, tolerance=1e-11),
    standardize(4096, 1024),
    standardize(MILLION, 3),
    Row("add_transposed", "`a + b.T`", "2048x2048", [floats(2048, 2048)] * 2),
    Row("image_to_planes", "u8 HxWx3 to f32 3xHxW, `/ 255`", "1080x1920", [Input((1080, 1920, 3), "uint8", high=256)]),
    Row("stencil", "5-point stencil by slices, f64", "1024x1024", [Input((1024, 1024), "float64")], tolerance=1e-14),
    Row("where_greater", "`where(a > b, a - b, a * b)`", "1000000", [floats(MILLION)] * 2),
    Row("outer_wave", "`exp(x(_, newaxis)) * sin(y)`", "1024x1024", [floats(1024)] * 2),
    reduction("sum_all", "`sum(a)`", MILLION),
    reduction("sum_axis0", "`sum(a, 0)`", 4096, 1024),
    reduction("sum_axis1", "`sum(a, 1)`", 4096, 1024),
    reduction("sum_axis1", "`sum(a, 1)`", MILLION, 3),
    reduction("var_axis0", "`var(a, 0)`", 4096, 1024),
    Row("argmax_axis1", "`argmax(a, 1)`", "4096x1000", [floats(4096, 1000)], tolerance=0),
    Row(
        "pairwise_distances", "`sum(square(a(_, newaxis) - b), 2)`", "1000x500x16", [floats(1000, 16), floats(500, 16)]
    ),
    measure("norm2_all", "`norm2(a)`", floats(MILLION)),
    measure("norm2_axis1", "`norm2(a, 1)`", floats(4096, 1024)),
    measure("norm2_axis1", "`norm2(a, 1)`", floats(MILLION, 3)),
    measure("norm1_axis0", "`norm1(a, 0)`", floats(4096, 1024)),
    measure("abs_max_axis1", "`abs_max(a, 1)`", floats(4096, 1024)),
    measure("distance2_axis1", "`distance2(a, b, 1)`, a row vector", floats(4096, 1024), floats(1024)),
    measure("entropy_axis1", "`entropy(a, 1)`", floats(4096, 1024)),
    ordering("cumsum", "`cumsum(a)`, f64", Input((MILLION,), "float64"), tolerance=1e-12),
    ordering("select_mask", "`a(a > 0.5)`", floats(MILLION)),
    ordering("take_rows", "`take(a, rows, 0)`", floats(100_000, 64), Input((100_000,), "int64", high=100_000)),
    sorting("sort"),
    sorting("argsort"),
    ordering("median_axis1", "`median(a, 1)`", floats(2048, 1001)),
    product("matmul", "`matmul(a, b)`", (1024, 1024), target=0.9),
    product("stacked_matmul", "`matmul(a, b)`", (20_000, 8, 8), target=2),
    Row(
        "standard_normal",
        "`rng.standard_normal<float>(n)`",
        "4000000",
        [floats(4 * MILLION)],
        group=Group.NUMERICS,
        normal=True,
        target=2.5,
    ),
    *(sorting(workload, pattern) for workload in ("sort", "argsort") for pattern in PATTERNS),
]

BY_NAME = {row.name: row for row in ROWS}
