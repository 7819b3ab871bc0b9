import numpy as np
from cases import Case, topic

EXACT = """add subtract multiply divide floor_divide remainder fmod divmod gcd lcm copysign heaviside nextafter
    bitwise_and bitwise_or bitwise_xor logical_and logical_or logical_xor equal not_equal less less_equal greater
    greater_equal"""
ORDERS = ("big", "little")


def operands(d, *values):
    """Arrays that broadcast together, or rarely do not."""
    shape = d.shape()
    whole = d.integer(0, len(values) - 1, typical=0)
    return tuple(d.array(shape if i == whole else d.broadcastable(shape), values=v) for i, v in enumerate(values))


def two(d):
    return operands(d, "any", "any")


def powers(d):
    if d.dtype.kind == "i":
        return operands(d, "any", (-d.rarely(), 40))
    return operands(d, d.choice((0, 10), "any"), d.choice((-3, 3), "any"))


def near(d):
    """Equal, nearly so, or unrelated."""
    a = d.array()
    same = np.array(a * d.choice(1, 1, 1 + 9e-6, 1 + 2e-5)).astype(a.dtype)
    return a, d.choice(same, same, d.array(d.broadcastable(a.shape)))


def fma(a, b, c):
    """Long double holds the product of two floats, and its sum with a third of a like size."""
    return a * b + c if a.dtype.kind == "i" else (a.astype(np.longdouble) * b + c).astype(a.dtype)


def unpack_arguments(d):
    # For an empty input, NumPy leaves the padding unset.
    a = d.array(d.shape(1, empty=False))
    axis = d.axis(a.ndim)
    bits = 8 * a.shape[axis % a.ndim]
    return a, axis, d.choice(bits, d.integer(-20, 70), bits - 3, bits + 9), d.choice(0, 1)


test_binary = topic(
    "binary",
    [
        *(Case(name, getattr(np, name), two) for name in EXACT.split()),
        *(Case(name, getattr(np, name), two, signed_zeros=False) for name in ("maximum", "minimum", "fmax", "fmin")),
        *(Case(name, getattr(np, name), two, ulps=6) for name in ("atan2", "hypot")),
        *(Case(name, getattr(np, name), powers, ulps=5) for name in ("pow", "float_power")),
        # The sum cancels where the result is near zero.
        *(Case(name, getattr(np, name), two, scaled=4) for name in ("logaddexp", "logaddexp2")),
        *(
            Case(name, getattr(np, name), lambda d: operands(d, "any", d.choice((0, 8), (0, 70), "any")))
            for name in ("left_shift", "right_shift")
        ),
        # NumPy fuses some of the products in these.
        Case("multiply/complex", np.multiply, lambda d: operands(d, "nan", "nan"), ulps=2),
        Case("divide/complex", np.divide, lambda d: operands(d, "nan", "nan"), ulps=2),
        Case("pow/complex", np.pow, lambda d: operands(d, (-3, 3), d.choice((-2, 2), "whole")), ulps=8),
        Case("pow/scalar", np.pow, lambda d: (*powers(d)[:1], d.choice(1.7, 2, 0.5, -1, 3, 4, 1, 0, -2.5)), ulps=5),
        Case("floor_divide/scalar", np.floor_divide, lambda d: (d.array(), d.choice(7, -3, 0, -1, 2**31 - 1, 2**55))),
        Case(
            "ldexp",
            np.ldexp,
            lambda d: (a := d.array(), d.array(a.shape, "i4", d.choice((-9, 9), (-2200, 2200), "any"))),
        ),
        Case("fma", fma, lambda d: operands(d, "nan", "nan", "nan")),
        Case("where", np.where, lambda d: (d.array(d.broadcastable((ab := two(d))[0].shape), bool), *ab)),
        Case("clip", np.clip, lambda d: operands(d, "any", "any", "any"), signed_zeros=False),
        Case(
            "clip/scalars", np.clip, lambda d: (d.array(), d.integer(-5, 5), d.choice(50, 1, 300)), signed_zeros=False
        ),
        Case("isclose", np.isclose, lambda d: (*near(d), d.choice(1e-5, 0, 0.3), d.choice(1e-8, 0, 2), d.boolean())),
        Case("allclose", np.allclose, near),
        Case("array_equiv", np.array_equiv, near),
        Case("array_equal", np.array_equal, lambda d: (*near(d), d.boolean())),
        Case("packbits", np.packbits, lambda d: (d.array(),)),
        Case(
            "packbits/axis",
            lambda a, axis, order: np.packbits(a, axis, ORDERS[order]),
            lambda d: (a := d.array(d.shape(1)), d.axis(a.ndim), d.choice(0, 1)),
        ),
        Case("unpackbits", np.unpackbits, lambda d: (d.array(),)),
        Case("unpackbits/axis", lambda a, axis, n, order: np.unpackbits(a, axis, n, ORDERS[order]), unpack_arguments),
    ],
)
