import numpy as np
from cases import Case, topic

EXACT = """fabs negative positive square reciprocal conj real imag floor ceil trunc rint round spacing isnan isinf
    isfinite isposinf isneginf signbit invert logical_not bitwise_count deg2rad rad2deg frexp modf nan_to_num"""


def one(d):
    return (d.array(),)


def astype(name):
    def arguments(d):
        # C leaves the conversion of a float that is out of range open.
        return (d.array(values=(0, 255) if name == "uint8" and d.dtype.kind == "f" else "any"),)

    return Case(f"astype/{name}", lambda a: a.astype(name), arguments)


test_unary = topic(
    "unary",
    [
        *(Case(name, getattr(np, name), one) for name in EXACT.split()),
        *(Case(name, getattr(np, name), one, ulps=4) for name in ("abs", "sign", "angle")),
        Case("round/decimals", np.round, lambda d: (d.array(), d.choice(2, 0, 1, 7, 12, 25, 400, -1, -2, -30))),
        Case(
            "nan_to_num/keywords",
            lambda a, nan, high, low: np.nan_to_num(a, nan=nan, posinf=high, neginf=low),
            lambda d: (d.array(), d.scalar(), d.scalar(), d.scalar()),
        ),
        *map(astype, ("bool", "uint8", "int32", "int64", "float32", "float64", "complex128")),
    ],
)
