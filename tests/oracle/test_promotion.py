import numpy as np
from cases import Case, topic

TYPES = "? u1 u2 u4 u8 i1 i2 i4 i8 f2 f4 f8 c8 c16"


def result_types(function):
    others = [*(np.ones(1, dtype) for dtype in TYPES.split()), True, 1, 1.0, 1j]
    return Case(
        f"{function.__name__}/types",
        lambda a: "".join(f"{function(a, other).dtype} " for other in others),
        lambda d: (d.array((1,), values="whole"),),
        timed=False,
    )


def with_array(function, dtype, ulps=0):
    return Case(
        f"{function.__name__}/{dtype}",
        function,
        lambda d: (a := d.array(), d.array(d.broadcastable(a.shape), dtype)),
        ulps=ulps,
    )


def with_integer(d):
    return d.array(), d.choice(3, 0, 1, 100, 255, 256, -1, 2**24 + 1, 2**31, -(2**63), 2**63 - 1)


def with_float(d):
    return d.array(), d.choice(0.1, 1.0, -0.0, 1e300, 2.0**63, np.nan)


test_promotion = topic(
    "promotion",
    [
        result_types(np.add),
        result_types(np.divide),
        with_array(np.add, "int8"),
        with_array(np.add, "float64"),
        with_array(np.divide, "int16"),
        with_array(np.hypot, "int16", ulps=4),
        with_array(np.less, "int64"),
        Case("add/int", np.add, with_integer),
        Case("add/float", np.add, with_float),
        Case("divide/int", lambda a, b: b / a, with_integer),
        Case("less/int", np.less, with_integer),
        Case("less/float", lambda a, b: b < a, with_float),
    ],
)
