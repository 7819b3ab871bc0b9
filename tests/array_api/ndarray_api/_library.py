"""The array object, and calls into the library. NumPy holds the memory, and converts Python's numbers and lists."""

import importlib
from types import SimpleNamespace

import numpy as np

TOPICS = """types creation manipulation indexing unary binary comparison statistics sorting products decompositions
    fft exchange""".split()
MODULES = {
    binding: module
    for module in (importlib.import_module(f"oracle_api_{topic}") for topic in TOPICS)
    for binding in module.bindings
}
DEVICE = "cpu"


class DType:
    def __init__(self, name):
        self.name = name

    def __repr__(self):
        return self.name


DTYPES = {dtype: DType(dtype) for name, dtype in MODULES if name == "kind"}


class Array:
    """Its other members are in _members.py."""

    def __init__(self, memory):
        self.memory = memory
        self.dtype = DTYPES[memory.dtype.name]
        self.shape, self.ndim, self.size, self.device = memory.shape, memory.ndim, memory.size, DEVICE

    def __repr__(self):
        return f"Array({self.memory.tolist()}, shape={self.shape}, dtype={self.dtype})"


def unwrapped(argument):
    if isinstance(argument, list | tuple):
        return [unwrapped(part) for part in argument]
    return argument.memory if isinstance(argument, Array) else argument


def wrapped(result, arguments):
    if isinstance(result, list | tuple):
        return tuple(wrapped(part, arguments) for part in result)
    if not isinstance(result, dict):
        return result
    dtype = np.dtype(result["dtype"])
    if 0 in result["shape"]:
        return Array(np.empty(result["shape"], dtype))
    # The library only borrows its arguments, so a view of one has to keep it alive.
    interface = {**result, "typestr": dtype.str, "version": 3}
    return Array(np.asarray(SimpleNamespace(__array_interface__=interface, arguments=arguments)))


def call(name, dtype, *arguments):
    if (name, dtype.name) not in MODULES:
        raise TypeError(f"{name} is not bound for {dtype}")
    arguments = unwrapped(arguments)
    return wrapped(MODULES[name, dtype.name].call(name, dtype.name, arguments, 0), arguments)


def apply(name, x, *arguments):
    return call(name, x.dtype, x, *arguments)


def numbers(results):
    return tuple(result.memory.item() for result in results)


def from_python(value, dtype=None):
    return Array(np.array(unwrapped(value), dtype and dtype.name))
