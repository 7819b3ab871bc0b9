import ml_dtypes
import numpy as np
from cases import Case, topic

bfloat16 = ml_dtypes.bfloat16


def array(d, shape=None, dtype=None, values="any", writable=False):
    """Halves are ordinary numbers or any bits at all."""
    dtype = np.dtype(dtype or d.dtype)
    if dtype not in (np.float16, bfloat16):
        return d.array(shape, dtype, values, writable)
    result = d.array(shape, np.uint16, (0, 2**16), writable).view(dtype)
    if values != "any" or not d.boolean():
        memory = result.base.view(dtype)
        memory[...] = d.values(memory.size, np.dtype(np.float32), values)
    return result


def one(d):
    return (array(d),)


def two(dtype=None):
    return lambda d: (a := array(d), array(d, d.broadcastable(a.shape), dtype))


def target_and_floats(d):
    """The target's memory is compared as integers, so it must get no NaN, whose payload is open."""
    target = array(d, values="finite", writable=True)
    return target, d.array(d.broadcastable(target.shape), np.float32, "finite")


def near_ties(d):
    """For double, values that a rounding to float would turn into ties."""
    if d.dtype != np.float64 or not d.boolean():
        return one(d)
    return (np.array((d.array(values=(1024, 2048)).round() + 0.5) * (1 + d.choice(2**-40, -(2**-40), 0))),)


def in_float(function):
    """Along most axes NumPy rounds each partial sum."""
    return lambda a, *axis: function(a.astype(np.float32), *axis).astype(a.dtype)


def along_axis(values):
    return lambda d: (a := array(d, d.shape(1), values=values), d.axis(a.ndim))


def add_in_place(a, b):
    a += b


test_half = topic(
    "half",
    [
        *(Case(name, getattr(np, name), two()) for name in ("add", "divide", "less")),
        Case("nextafter", np.nextafter, two(), signed_zeros=False),
        *(Case(name, getattr(np, name), one) for name in ("sqrt", "isnan", "spacing", "nan_to_num", "argmin")),
        *(Case(f"add/{name}", np.add, two(name)) for name in ("int8", "int16", "bfloat16")),
        *(
            Case(f"astype/{name}", lambda a, name=name: a.astype(name), one)
            for name in ("float32", "int32", "bfloat16")
        ),
        Case("astype/float16", lambda a: a.astype(np.float16), near_ties),
        Case("add/fused", lambda a, b: a * b + a, two()),
        Case("add/in place", add_in_place, target_and_floats),
        Case("multiply/scalar", np.multiply, lambda d: (array(d), d.choice(0.1, 1e5, -3.3, 1e-9))),
        Case("where", lambda a, b: np.where(a, a, b), two()),
        # Two floats a few ULP apart may round to neighbouring halves.
        Case(
            "exp", np.exp, one, normal=lambda y, a: np.abs(y.view(np.int16) - np.exp(a).view(np.int16)) * (a == a) <= 1
        ),
        Case("sum", in_float(np.sum), along_axis("whole"), signed_zeros=False),
        Case("mean", np.mean, lambda d: (array(d, values="whole"),), signed_zeros=False),
        Case("max", np.max, along_axis("nan"), signed_zeros=False),
        Case("str", str, one),
    ],
)
