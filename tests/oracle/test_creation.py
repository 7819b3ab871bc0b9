import numpy as np
from cases import Case, topic


def steps(d):
    start, step = d.scalar("finite").item(), d.choice(1, 3, -2, 0 if d.rarely() else 7)
    if d.dtype.kind == "f":
        step *= 0.1
    return start, start + step * d.choice(d.length(), -2) + d.choice(0, 1), step


def with_one(window, *_):
    """Errors are judged beside the peak, which a short window lacks."""
    return np.append(window, 1)


def grid(d):
    step = d.choice(0.25, 0.1, 1.5)
    return (start := d.integer(-3, 3) / 2), start + step * d.length(root=2), step, 1j * d.length(root=2)


test_creation = topic(
    "creation",
    [
        Case("arange", np.arange, lambda d: (*steps(d),), scaled=2),
        Case(
            "linspace",
            np.linspace,
            lambda d: (d.scalar("finite"), d.scalar("finite"), d.length() - d.rarely(), not d.boolean()),
            signed_zeros=False,
        ),
        Case(
            "logspace",
            np.logspace,
            lambda d: (d.integer(-5, 5, 0), d.integer(-5, 5), d.length(), not d.boolean(), d.choice(10, 2, 0.5)),
            ulps=4,
        ),
        Case(
            "geomspace",
            np.geomspace,
            lambda d: (
                (sign := d.choice(1, -1)) * d.choice(1, 0.25, 7, 0),
                sign * d.choice(1000, 256, 0.3),
                d.length(),
                not d.boolean(),
            ),
            ulps=16,
        ),
        Case("zeros", lambda shape, x: np.zeros(shape, x.dtype), lambda d: (d.shape(), d.array(()))),
        Case("ones", lambda shape, x: np.ones(shape, x.dtype), lambda d: (d.shape(), d.array(()))),
        Case("empty", np.empty, lambda d: (d.shape(),), normal=lambda x, *_: np.zeros_like(x)),
        Case("full", np.full, lambda d: (shape := d.shape(), d.array(d.choice((), d.broadcastable(shape))))),
        Case("zeros_like", np.zeros_like, lambda d: (d.array(),)),
        Case("ones_like", np.ones_like, lambda d: (d.array(),)),
        Case("empty_like", np.empty_like, lambda d: (d.array(),), normal=lambda x, *_: np.zeros_like(x)),
        Case("full_like", np.full_like, lambda d: (d.array(), d.scalar())),
        Case("eye", np.eye, lambda d: (*d.shape(2, 2), d.integer(-7, 7))),
        Case("identity", np.identity, lambda d: (d.length(root=2),)),
        Case("array", np.array, lambda d: (d.array(),)),
        Case("asarray", np.asarray, lambda d: (d.array(),), view=True),
        Case("copy", np.copy, lambda d: (d.array(),)),
        Case("ascontiguousarray", np.ascontiguousarray, lambda d: (d.array(),)),
        Case("asfortranarray", np.asfortranarray, lambda d: (d.array(),)),
        Case(
            "frombuffer",
            lambda data, count, offset: np.frombuffer(data, np.int16, count, offset),
            lambda d: (d.array(d.shape(1, 1, empty=False)).copy(), d.choice(-1, -1, 0, 1, 3), d.choice(0, 1, 2)),
        ),
        Case(
            "fromfunction", lambda *shape: np.fromfunction(lambda i, j: i * 10 + j, shape), lambda d: (*d.shape(2, 2),)
        ),
        Case("indices", np.indices, lambda d: (d.shape(),)),
        Case(
            "meshgrid",
            lambda x, y, indexing, sparse: np.meshgrid(x, y, indexing=["xy", "ij"][indexing], sparse=sparse),
            lambda d: (
                d.array(d.shape(0, 2, root=2)),
                d.array(d.shape(1, 1, root=2), np.int64),
                d.choice(0, 1),
                d.boolean(),
            ),
        ),
        Case("meshgrid/range", lambda vectors: np.meshgrid(*vectors), lambda d: ([d.array([n]) for n in d.shape()],)),
        Case(
            "mgrid",
            lambda start, stop, step, size: np.mgrid[start:stop:step, :size],
            lambda d: (d.integer(-5, 0), d.length(root=2), d.integer(1, 3, 1), d.length(root=2)),
        ),
        Case(
            "mgrid/real",
            lambda start, stop, step, count: np.mgrid[start:stop:step, start:stop:count],
            lambda d: (*grid(d),),
            signed_zeros=False,
        ),
        Case(
            "ogrid",
            lambda start, stop, step, count: np.ogrid[start:stop:step, start:stop:count],
            lambda d: (*grid(d),),
            signed_zeros=False,
        ),
        Case("diag", np.diag, lambda d: (d.array(d.shape(1, 2 + d.rarely(), root=2)), d.integer(-5, 5))),
        Case("diagflat", np.diagflat, lambda d: (d.array(d.shape(0, 3, root=2)), d.integer(-5, 5))),
        Case("tri", np.tri, lambda d: (*d.shape(2, 2), d.integer(-8, 8))),
        Case("tril", np.tril, lambda d: (d.array(d.choice(d.shape(2), d.shape(0, 1, root=2))), d.integer(-8, 8))),
        Case("triu", np.triu, lambda d: (d.array(d.shape(2)), d.integer(-8, 8))),
        Case("tril_indices", np.tril_indices, lambda d: ((shape := d.shape(2, 2))[0], d.integer(-8, 8), shape[1])),
        Case("triu_indices", np.triu_indices, lambda d: (d.length(root=2), d.integer(-8, 8))),
        Case("diag_indices", np.diag_indices, lambda d: (d.length(), d.integer(0, 4))),
        Case(
            "vander",
            np.vander,
            lambda d: (d.array(d.shape(1, 1 + d.rarely()), values="finite"), d.integer(0, 9, 5), d.boolean()),
        ),
        Case("bartlett", np.bartlett, lambda d: (d.length(),), scaled=2),
        Case("blackman", np.blackman, lambda d: (d.length(),), scaled=2, normal=with_one),
        Case("hamming", np.hamming, lambda d: (d.length(),), scaled=2, normal=with_one),
        Case("hanning", np.hanning, lambda d: (d.length(),), scaled=2, normal=with_one),
        Case("kaiser", np.kaiser, lambda d: (d.length(), d.choice(8.6, 0, 5, 14)), ulps=32),
        Case("array2string", np.array2string, lambda d: (d.array(),)),
    ],
)
