"""The members of the array object."""

import operator
import sys

from ._elementwise import FUNCTIONS
from ._library import Array, apply, from_python
from ._types import converted, int64, isdtype
from .linalg import matmul

UNARY = {"abs": "abs", "invert": "bitwise_invert", "neg": "negative", "pos": "positive"}
COMPARISONS = {
    "eq": "equal",
    "ne": "not_equal",
    "lt": "less",
    "le": "less_equal",
    "gt": "greater",
    "ge": "greater_equal",
}
ARITHMETIC = {
    "add": "add",
    "and": "bitwise_and",
    "floordiv": "floor_divide",
    "lshift": "bitwise_left_shift",
    "mod": "remainder",
    "mul": "multiply",
    "or": "bitwise_or",
    "pow": "pow",
    "rshift": "bitwise_right_shift",
    "sub": "subtract",
    "truediv": "divide",
    "xor": "bitwise_xor",
}


def index(key):
    if isinstance(key, bool):
        return from_python(key)
    return converted(key, int64) if isinstance(key, Array) and isdtype(key.dtype, "integral") else key


def indexed(action, x, key, *values):
    indices = [index(part) for part in (key if isinstance(key, tuple) else [key])]
    kind = "advanced" if any(isinstance(part, Array) for part in indices) else "basic"
    return apply(f"{action}/{kind}", x, indices, *values)


def set_item(self, key, value, /):
    if not self.memory.flags.writeable:
        raise ValueError("these elements are read-only")
    indexed("set", self, key, converted(value, self.dtype))


def arithmetic(name, function):
    def in_place(self, other, /):
        result = function(self, other)
        if result.dtype != self.dtype:
            raise TypeError(f"{result.dtype} cannot be stored in {self.dtype}")
        self[...] = result
        return self

    return {name: function, f"r{name}": lambda self, other, /: function(other, self), f"i{name}": in_place}


def conversion(convert):
    return lambda self, /: convert(self.memory.item())


SPECIAL = {name: FUNCTIONS[function] for name, function in (UNARY | COMPARISONS).items()}
for name, function in ARITHMETIC.items():
    SPECIAL |= arithmetic(name, FUNCTIONS[function])
SPECIAL |= arithmetic("matmul", matmul)
SPECIAL |= {convert.__name__: conversion(convert) for convert in (bool, complex, float, int, operator.index)}
SPECIAL |= {
    "array_namespace": lambda self, /, *, api_version=None: sys.modules[__package__],
    "getitem": lambda self, key, /: indexed("get", self, key),
    "setitem": set_item,
}
for name, function in SPECIAL.items():
    setattr(Array, f"__{name}__", function)

Array.T = property(lambda self: apply("permute_dims", self, None))
Array.mT = property(lambda self: apply("matrix_transpose", self))
Array.to_device = lambda self, device, /, *, stream=None: self
