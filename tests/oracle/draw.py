"""Where a case gets its arguments: at random for the tests, and typical ones for the benchmark."""

import math

import numpy as np

# Lengths on both sides of the register, chunk, tile and thread thresholds.
LONG = [7, 8, 9, 15, 16, 17, 31, 33, 63, 64, 65, 127, 128, 129, 255, 257, 1000, 2047, 2049, 4100]
HUGE = [20_011, 70_001, 300_007]


class Draw:
    """Reads its choices from a tape of bytes, which Hypothesis makes and shrinks. Zeros give the simplest case."""

    def __init__(self, dtype, tape):
        self.dtype = np.dtype(dtype)
        self.tape = iter(tape)
        self.rng = np.random.default_rng(int.from_bytes(tape[-4:]))

    def integer(self, low, high, typical=2):
        """From low to high, both included. The benchmark gets the nearest to `typical`."""
        count = max(high - low + 1, 1)
        byte = next(self.tape, None)
        return low + (int(self.rng.integers(count)) if byte is None or count > 256 else byte % count)

    def choice(self, *options):
        """The benchmark gets the first."""
        return options[self.integer(0, len(options) - 1, typical=0)]

    def boolean(self):
        return self.choice(False, True)

    def rarely(self):
        return self.integer(0, 23, typical=0) == 23

    def shape(self, low=0, high=5, root=1, empty=True):
        """Of a rank from low to high. For a result of size ** root elements, pass that root."""
        shape = [self.choice(2, 3, 1, 4, 5, 2, 3, 6) for _ in range(self.integer(low, high))]
        for _ in range(self.choice(0, 0, 0, 1, 1, 2) if shape else 0):
            axis = self.integer(0, len(shape) - 1)
            length = self.choice(*(HUGE if self.rarely() else LONG))
            if (math.prod(shape) // shape[axis] * length) ** root <= (10**6 if length in HUGE else 10**5):
                shape[axis] = length
        if shape and empty and self.integer(0, 9) == 9:
            shape[self.integer(0, len(shape) - 1)] = 0
        return tuple(shape)

    def length(self, root=1, empty=True):
        return self.shape(1, 1, root, empty)[0]

    def broadcastable(self, shape):
        """A shape that broadcasts to `shape`, or rarely one that may not."""
        kept = shape[self.choice(0, 0, self.integer(0, len(shape))) :]
        return tuple(n + 1 if self.rarely() else self.choice(n, n, n, 1) for n in kept)

    def axis(self, rank):
        """Rarely out of bounds. The benchmark gets the last."""
        return self.choice(rank, -rank - 1) if self.rarely() else self.integer(-rank, rank - 1, typical=-1)

    def axes(self, rank):
        """Distinct, and perhaps none; rarely repeated or out of bounds."""
        order = self.rng.permutation(rank)[: self.integer(0, rank)]
        return tuple(int(a) - self.choice(0, rank) for a in order) + ((self.axis(rank),) if self.rarely() else ())

    def values(self, size, dtype, kind):
        """kind: "any" has special values, "nan" only NaN among them, and "finite" none; "whole" is small integers,
        whose sums are exact, and "gaps" the same with NaN; (low, high) is a half-open range."""
        if dtype.kind == "c":
            parts = self.values(2 * size, np.finfo(dtype).dtype, kind)
            return parts.view(dtype)
        if dtype.kind == "b":
            return self.rng.random(size) < self.choice(0.5, 0.05, 0.95, 0, 1)
        integral = dtype.kind in "iu"
        if isinstance(kind, tuple):
            low, high = kind
            draw = self.rng.integers if integral else self.rng.uniform
            return draw(low, max(high, low + 1) if integral else high, size).astype(dtype)
        if kind in ("whole", "gaps") or self.choice(False, False, True):
            values = self.rng.integers(0 if dtype.kind == "u" else -4, 5, size).astype(dtype)
        elif integral:
            info = np.iinfo(dtype)
            reach = self.choice(100, 2**64) if kind == "any" else 100
            values = self.rng.integers(max(info.min, -reach), min(info.max, reach), size, dtype, endpoint=True)
        else:
            values = (self.rng.standard_normal(size) * self.choice(1, 1, 100, 1e-3)).astype(dtype)
        if special := self.special(dtype, kind):
            places = self.rng.random(size) < self.choice(0.2, 0.02, 0.8)
            values[places] = self.rng.choice(np.array(special, dtype), np.count_nonzero(places))
        return values

    def special(self, dtype, kind):
        if kind in ("finite", "whole") or not self.boolean():
            return []
        if dtype.kind in "iu":
            info = np.iinfo(dtype)
            return [0, 1, info.max, info.min, info.max - 1, -1 if info.min else 2] if kind == "any" else []
        if kind != "any":
            return [np.nan]
        info = np.finfo(dtype if dtype.kind == "f" else np.float32)
        return [0.0, -0.0, 1, -1, 0.5, np.nan, np.inf, -np.inf, info.max, info.min, info.tiny, info.smallest_subnormal]

    def array(self, shape=None, dtype=None, values="any", writable=False):
        """A view that may be reversed, stepped, transposed, misaligned and, unless writable, broadcast."""
        shape = self.shape() if shape is None else tuple(shape)
        dtype = self.dtype if dtype is None else np.dtype(dtype)
        steps, order = self.layout(len(shape))
        if math.prod(shape) * math.prod(abs(step) for step in steps) > 2 * 10**6:
            steps = [max(-1, min(step, 1)) for step in steps]
        steps = [step or int(writable) for step in steps]
        whole = [n * abs(step) if step else min(n, 1) for n, step in zip(shape, steps, strict=True)]
        offset = self.choice(0, 1, 3)
        base = self.values(offset + math.prod(whole), dtype, values)
        array = base[offset:].reshape([whole[axis] for axis in order]).transpose(np.argsort(order).astype(int))
        array = array[(*(slice(None, None, step or 1) for step in steps), ...)]
        return array if array.shape == shape else np.broadcast_to(array, shape)

    def layout(self, rank):
        """A step for each axis, where 0 broadcasts, and the order of the axes in memory."""
        steps = [self.choice(1, 1, 1, -1, 2, -2, 3, 0) for _ in range(rank)] if self.boolean() else [1] * rank
        return steps, list(self.rng.permutation(rank)) if self.choice(False, False, True) else list(range(rank))

    def overlapping(self, array):
        """Another view of the memory of `array`, with its shape."""
        view = array[(*(slice(None, None, self.choice(-1, 1)) for _ in array.shape), ...)]
        base = array.base
        if (
            self.boolean()
            and base is not None
            and base.ndim == 1
            and base.dtype == array.dtype
            and base.size >= array.size
        ):
            start = self.choice(0, base.size - array.size)
            view = base[start : start + array.size].reshape(array.shape)
        return view

    def indices(self, shape, extent):
        """Positions along an axis, some from its end, and rarely one out of bounds."""
        slack = int(self.rarely())
        return self.array(shape, np.int64, (-extent * self.boolean() - slack, extent + slack))

    def scalar(self, values="any"):
        return self.values(1, self.dtype, values)[0]


class Typical(Draw):
    """Valid, ordinary arguments of about `size` elements. Strided arrays take every other element."""

    def __init__(self, dtype, size, strided):
        super().__init__(dtype, b"1")
        self.size = size
        self.strided = strided

    def integer(self, low, high, typical=2):
        return max(low, min(high, typical))

    def shape(self, low=0, high=5, root=1, empty=True):
        rank = self.integer(low, high)
        return (max(2, round(self.size ** (1 / root / max(rank, 1)))),) * rank

    def axes(self, rank):
        return (rank - 1,)

    def layout(self, rank):
        return [2 if self.strided and axis == rank - 1 else 1 for axis in range(rank)], list(range(rank))
