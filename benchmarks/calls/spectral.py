"""Eigenvalues, singular values and least squares, at the sizes of factor.py."""

from calls.factor import gram, sized
from harness.calls import Call, normal

CALLS = [
    *sized("eigh", lambda a: (gram(a), False)),
    *sized("svd", lambda a: (a, True)),
    *sized("eigvalsh", lambda a: (gram(a), False)),
    *sized("svdvals", lambda a: (a,)),
    *sized("eig", lambda a: (a,), largest=512),
    *sized("eigvals", lambda a: (a,), largest=512),
    *sized("pinv", lambda a: (a,), largest=512),
    *sized("eigh", lambda a: (gram(a), False), "complex128", 512),
    *sized("svd", lambda a: (a, True), "complex128", 512),
    *sized("eig", lambda a: (a,), "complex128", 256),
    Call("svd", "float64", "svd 20000x64, thin", lambda: (normal("float64", 20_000, 64), False)),
    Call(
        "lstsq", "float64", "lstsq 20000x64", lambda: (normal("float64", 20_000, 64), normal("float64", 20_000), None)
    ),
    Call("lstsq", "float64", "lstsq 512x512", lambda: (normal("float64", 512, 512), normal("float64", 512), None)),
    Call("polyfit", "float64", "polyfit 100000, cubic", lambda: (*normal("float64", 2, 100_000), 3)),
    Call("roots", "float64", "roots 20", lambda: (normal("float64", 21),)),
]
