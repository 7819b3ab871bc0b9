"""Conversions to and from Eigen's sparse matrices, beside SciPy's."""

from cases import Case, topic
from scipy.sparse import csc_array, csr_array


def matrix(d):
    return d.array(d.shape(2, 2), values=d.choice("gaps", "any"))


def cases(name, kind):
    def compressed(a):
        sparse = kind(a)
        return sparse.indptr, sparse.indices, sparse.data

    def parts(d):
        sparse = kind(matrix(d))
        return sparse.data.copy(), sparse.indices.copy(), sparse.indptr.copy(), sparse.shape

    def dense(data, indices, indptr, shape):
        return kind((data, indices, indptr), shape).toarray(order="C")

    return Case(f"{name}_array", compressed, lambda d: (matrix(d),)), Case(f"toarray/{name}", dense, parts)


test_sparse = topic("sparse", [*cases("csr", csr_array), *cases("csc", csc_array)])
