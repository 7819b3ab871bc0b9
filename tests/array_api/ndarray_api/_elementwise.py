"""Elementwise functions. Operands first go through the library's `astype`, to the type that the library promotes to."""

from ._library import Array, apply, call
from ._types import isdtype, promoted

UNARY = """abs acos acosh asin asinh atan atanh bitwise_invert ceil conj cos cosh exp expm1 floor imag isfinite isinf
    isnan log log10 log1p log2 logical_not negative positive real reciprocal round sign signbit sin sinh sqrt square tan
    tanh trunc""".split()
BINARY = """add atan2 bitwise_and bitwise_left_shift bitwise_or bitwise_right_shift bitwise_xor copysign divide equal
    floor_divide greater greater_equal hypot less less_equal logaddexp logical_and logical_or logical_xor maximum
    minimum multiply nextafter not_equal remainder subtract""".split()


def unary(name):
    return lambda x, /: apply(name, x)


def binary(name):
    return lambda x1, x2, /: apply(name, *promoted(x1, x2))


def pow(x1, x2, /):
    base, exponent = promoted(x1, x2)
    if isinstance(x2, Array) or isdtype(base.dtype, "complex floating"):
        return apply("pow", base, exponent)
    return apply("pow/scalar", base, exponent.memory.item())


def clip(x, /, min=None, max=None):
    return apply("clip", *promoted(x, min, max))


def where(condition, x1, x2, /):
    x1, x2 = promoted(x1, x2)
    return call("where", x1.dtype, condition, x1, x2)


FUNCTIONS = {name: unary(name) for name in UNARY} | {name: binary(name) for name in BINARY}
FUNCTIONS |= {"pow": pow, "clip": clip, "where": where}
