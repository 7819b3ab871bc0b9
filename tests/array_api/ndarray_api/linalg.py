"""The linalg extension."""

from collections import namedtuple

from ._elementwise import binary, unary
from ._library import apply
from ._manipulation import matrix_transpose  # noqa: F401
from ._statistics import apply_in, with_fields
from ._types import converted, float64, promoted

QRResult = namedtuple("QRResult", "Q R")
SVDResult = namedtuple("SVDResult", "U S Vh")

det, eigvals, eigvalsh, inv, svdvals = map(unary, ["det", "eigvals", "eigvalsh", "inv", "svdvals"])
matmul, outer, solve = map(binary, ["matmul", "outer", "solve"])
eig = with_fields("eig", "eigenvalues eigenvectors")
eigh = with_fields("eigh", "eigenvalues eigenvectors")
slogdet = with_fields("slogdet", "sign logabsdet")


def cholesky(x, /, *, upper=False):
    return apply("cholesky", x, upper)


def cross(x1, x2, /, *, axis=-1):
    return apply("cross", *promoted(x1, x2), axis)


def diagonal(x, /, *, offset=0):
    return apply("diagonal", x, offset)


def matrix_norm(x, /, *, keepdims=False, ord="fro"):
    return apply("matrix_norm/named" if isinstance(ord, str) else "matrix_norm", x, keepdims, ord)


def matrix_power(x, n, /):
    return apply("matrix_power", x, n)


def matrix_rank(x, /, *, rtol=None):
    return apply("matrix_rank", x, converted(rtol, float64))


def pinv(x, /, *, rtol=None):
    return apply("pinv", x, converted(rtol, float64))


def qr(x, /, *, mode="reduced"):
    return QRResult(*apply("qr", x, ["reduced", "complete"].index(mode)))


def svd(x, /, *, full_matrices=True):
    return SVDResult(*apply("svd", x, full_matrices))


def tensordot(x1, x2, /, *, axes=2):
    if isinstance(axes, int):
        return apply("tensordot", *promoted(x1, x2), axes)
    return apply("tensordot/axes", *promoted(x1, x2), *axes)


def trace(x, /, *, offset=0, dtype=None):
    return apply_in(dtype, "trace", x, offset)


def vecdot(x1, x2, /, *, axis=-1):
    return apply("vecdot", *promoted(x1, x2), axis)


def vector_norm(x, /, *, axis=None, keepdims=False, ord=2):
    return apply("vector_norm", x, axis, keepdims, ord)
