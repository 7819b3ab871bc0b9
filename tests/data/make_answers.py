"""Writes answers.txt: NumPy's results for each function on the special values of each element type.

A line is a key, the result's dtype, and its values in C order. Run it with NumPy 2.
"""

from pathlib import Path

import numpy as np

INTEGERS = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"]
TYPES = ["bool", *INTEGERS, "float32", "float64", "complex64", "complex128"]
UNARY = """negative positive abs sign square sqrt floor ceil trunc rint round invert logical_not isnan isinf isfinite
signbit conj real imag angle deg2rad rad2deg exp exp2 expm1 log log2 log10 log1p cbrt sin cos tan asin acos atan sinh
cosh tanh asinh acosh atanh""".split()
BINARY = """add subtract multiply divide floor_divide remainder fmod pow maximum minimum copysign atan2 hypot equal
not_equal less less_equal greater greater_equal bitwise_and bitwise_or bitwise_xor logical_and logical_or logical_xor
left_shift right_shift""".split()
BINARY_TYPES = ["bool", "int8", "uint16", "int32", "uint32", "int64", "uint64", "float32", "float64", "complex128"]
REDUCTIONS = "sum prod mean var std min max argmin argmax all any count_nonzero".split()


def special_values(name):
    dtype = np.dtype(name)
    if dtype.kind == "b":
        return np.array([False, True])
    if dtype.kind in "iu":
        info = np.iinfo(dtype)
        others = [-1, -7] if dtype.kind == "i" else [info.max - 1, info.max // 2 + 1]
        return np.array([0, 1, 3, info.bits, info.min, info.max, *others], dtype)
    if dtype.kind == "f":
        info = np.finfo(dtype)
        return np.array(
            [0, -0.0, 0.3, -0.5, 2.5, -7, info.max, info.smallest_subnormal, np.inf, -np.inf, np.nan], dtype
        )
    return np.array([0, 2, 1j, 1.5 - 2j, 1.5 + 0.25j, -3 + 4j], dtype)


def line(key, result):
    result = np.asarray(result)
    parts = result.ravel().view(result.real.dtype)
    values = (str(int(value)) if result.dtype.kind in "biu" else str(value) for value in parts)
    return f"{key} {result.dtype} {' '.join(values)}\n"


def call(name, *arguments):
    """The library gives float32 where NumPy gives float16."""
    function = getattr(np, name)
    result = function(*arguments)
    return function(*(a.astype(np.float32) for a in arguments)) if result.dtype == np.float16 else result


def lines():
    for name in TYPES:
        x = special_values(name)
        yield line(f"input:{name}", x)
        for function in UNARY + (BINARY if name in BINARY_TYPES else []):
            exponents = np.minimum(x.view(f"u{x.itemsize}"), 70).astype(name) if name in INTEGERS else x
            arguments = [x] if function in UNARY else [x[:, None], exponents if function == "pow" else x]
            try:
                yield line(f"{function}:{name}", call(function, *arguments))
            except TypeError:
                continue
        for other in TYPES:
            yield f"promote:{name}:{other} {np.result_type(name, other)}\n"
            # Casting a float that an integer type cannot hold depends on the processor, and so is left out.
            held = np.array([0, 0.9, 1.5, 100.7, 127]).astype(name) if x.dtype.kind in "fc" and other in INTEGERS else x
            yield line(f"cast_input:{name}:{other}", held)
            yield line(f"cast:{name}:{other}", held.astype(other))
        for scalar in (True, 1, 1.0, 1j):
            yield f"weak:{name}:{type(scalar).__name__} {(x + scalar).dtype}\n"
        table = ((np.arange(24).reshape(2, 3, 4) * 7 + 3) % 11).astype(name)
        table = table + 1j * table[::-1] if x.dtype.kind == "c" else table
        yield line(f"table:{name}", table)
        for function in REDUCTIONS:
            for axis in (None, 0, 2):
                yield line(f"{function}:{name}:{axis}", getattr(np, function)(table, axis))


if __name__ == "__main__":
    with np.errstate(all="ignore"):
        Path(__file__).with_name("answers.txt").write_text("".join(lines()))
