"""NumPy writes what the library reads, and reads what it writes."""

import tempfile
from pathlib import Path

import numpy as np
from cases import Case, topic

FOLDER = tempfile.TemporaryDirectory()
PATH, PLAIN = (f"{FOLDER.name}/{name}.txt" for name in ("table", "plain"))


def matrix(d, values="any", narrowest=1):
    rows, columns = d.shape(2, 2, empty=False)
    return d.array((min(rows, 20_011), min(max(columns, narrowest), 4100)), values=values)


def written(d):
    """Two columns parted by a bare comma can be ambiguous, so these have three."""
    delimiter = d.choice(" ", ",", "\t", ", ", ";", "  ", "|")
    x = matrix(d, narrowest=3 if delimiter == "," else 1)
    fmt = d.choice("%d", "%8d", "%+d") if x.dtype.kind == "i" else d.choice("%.18e", "%.17g", "%12.4f", "%.2f", "%E")
    notes = {"header": d.choice("", "a b", "one\ntwo, 3"), "footer": d.choice("", "1 2")}
    np.savetxt(PATH, x, fmt, delimiter, d.choice("\n", "\r\n", "\r"), **notes)
    return PATH, x.dtype.name, delimiter.strip()


def with_options(d):
    x = matrix(d)
    delimiter, skip = d.choice(",", ";", ":", "\t"), d.integer(0, 2)
    rows = [
        delimiter.join([f'"a{delimiter} ""b"""', *(f'"{v}"' if v > 1 else str(v) for v in row)]) for row in x.tolist()
    ]
    Path(PATH).write_text("1 2\n" * skip + "% note\n" + d.choice("\n", "\n\n", "% c\n").join(rows))
    columns = [d.choice(1, -1) * d.integer(1, x.shape[1]) for _ in range(d.integer(1, 4))]
    return PATH, delimiter, skip, columns, d.boolean(), d.integer(0, 2), d.choice(10**6, 1, 2, 30_000)


def from_spreadsheet(d):
    x = matrix(d, "finite", narrowest=2)
    np.savetxt(PLAIN, x, "%.4f")
    delimiter, decimal, quote = d.choice(
        (";", ",", ""), (",", ".", ""), ("\t", ",", ""), (",", ",", '"'), (";", ".", '"')
    )
    group = d.choice("", "\N{NO-BREAK SPACE}", "'")

    def cell(v):
        return quote + f"{v:_.4f}".replace(".", decimal).replace("_", group) + quote

    padding, end = delimiter * (x.shape[1] - 1), d.choice("", delimiter)
    lines = [f"Report{padding}", padding] * d.boolean() + [delimiter.join(f"c{i}" for i in range(x.shape[1]))]
    lines += [delimiter.join(map(cell, row)) + end for row in x.tolist()] + [padding] * d.integer(0, 2)
    Path(PATH).write_text(d.choice("\r\n", "\n").join(lines), d.choice("utf-8-sig", "utf-8"), newline="")
    return PATH, PLAIN


def with_gaps(d, delimiter, marker, extra=("", "")):
    cells = matrix(d, narrowest=3).astype(str)
    gaps = d.rng.random(cells.shape) < d.choice(0.1, 0, 0.9)
    gaps[-1, -1] = False  # A last column that is all blank comes from a trailing delimiter.
    cells[gaps] = marker
    Path(PATH).write_text(extra[0] + "".join(delimiter.join(row) + "\n" for row in cells.tolist()) + extra[1])
    return PATH


def filled(d):
    above, below = d.integer(0, 2), d.integer(0, 2)
    path = with_gaps(d, ",", d.choice("", "gap"), ("1 2\n" * above, "sum,1,2\n\n" * below))
    return path, above, below, int(d.scalar()), d.integer(0, 2)


def genfromtxt_filled(path, above, below, filling, ndmin):
    skips = {"skip_header": above, "skip_footer": below}
    return np.genfromtxt(
        path, np.int64, delimiter=",", missing_values="gap", filling_values=filling, ndmin=ndmin, **skips
    )


def savetxt(path, x, fmt=("%.18e",), delimiter=" ", header=""):
    try:
        np.savetxt(f"{path}.numpy", x, fmt[0] if len(fmt) == 1 else fmt, delimiter, header=header, footer=header)
    except AttributeError as error:  # NumPy's answer to a list of formats of the wrong length
        raise ValueError(error) from None
    return f"{path}.numpy"


def savetxt_exactly(path, x):
    return savetxt(path, x, ["%d" if x.dtype.kind in "biu" else "%.18e"])


def with_format(d):
    x = d.array(d.shape(1, 2)[:2])
    x = x[:300, :300] if x.ndim == 2 else x[:20_011]
    conversions = {"b": "dsf", "i": "disxXoeg", "f": "efgEGFsd", "c": "efg"}[x.dtype.kind]

    def field():
        flags = d.choice("", "+", "-", "0", " ", "#", "+0", "-0", "#0")
        return (
            "%"
            + flags
            + d.choice("", "1", "9", "30")
            + d.choice("", ".0", ".3", ".17", ".", ".40")
            + d.choice(*conversions)
        )

    def cell():
        return f"{field()}+{field()}j" if x.dtype.kind == "c" else d.choice("", "x=") + field()

    columns = x.shape[1] if x.ndim == 2 else 1
    form = d.choice("one", "row", "list") if 1 < columns < 10 else "one"
    fmt = [field()] if form == "one" else [cell() for _ in range(columns + d.rarely())]
    return (
        PATH,
        x,
        [" | ".join(fmt)] if form == "row" else fmt,
        d.choice(" ", ",", ", "),
        d.choice("", "a\nb", "c\r\nd"),
    )


def case(name, reference, arguments, **rest):
    return Case(name, reference, arguments, timed=False, **rest)


test_text = topic(
    "text",
    [
        case("loadtxt", lambda path, dtype, delimiter: np.loadtxt(path, dtype, delimiter=delimiter or None), written),
        case(
            "loadtxt/options",
            lambda path, delimiter, skip, columns, unpack, ndmin, rows: np.loadtxt(
                path, float, "%", delimiter, None, skip, columns, unpack, ndmin, max_rows=rows, quotechar='"'
            ),
            with_options,
        ),
        case("loadtxt/found", lambda path, plain: np.loadtxt(plain), from_spreadsheet),
        case(
            "genfromtxt",
            lambda path, delimiter: np.genfromtxt(path, delimiter=delimiter),
            lambda d: (with_gaps(d, delimiter := d.choice(",", "\t"), d.choice("", "NA", "n/a")), delimiter),
        ),
        case("genfromtxt/options", genfromtxt_filled, filled),
        case(
            "savetxt", savetxt_exactly, lambda d: (PATH, matrix(d)), normal=lambda path, _, x: np.loadtxt(path, x.dtype)
        ),
        case("savetxt/fmt", savetxt, with_format, normal=lambda path, *_: np.fromfile(path, np.uint8)),
    ],
)
