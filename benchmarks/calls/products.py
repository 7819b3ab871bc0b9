"""Products of matrices and vectors, of the shapes that take different paths."""

from harness.calls import Call, normal

Shape = tuple[int, ...]


def product(a: Shape, b: Shape, dtype: str = "float32", turned: str = "") -> Call:
    """The shapes are those of the factors. Those named in `turned` are transposes of arrays in C order."""

    def factor(name: str, shape: Shape) -> object:
        return normal(dtype, *shape[::-1]).T if name in turned else normal(dtype, *shape)

    sizes = [" x ".join(map(str, shape)) + (".T" if name in turned else "") for name, shape in (("a", a), ("b", b))]
    return Call("matmul", dtype, f"`matmul`, {sizes[0]} by {sizes[1]}", lambda: (factor("a", a), factor("b", b)))


def einsum(subscripts: str, *shapes: Shape) -> Call:
    title = f"`einsum`, {subscripts}, of {' x '.join(map(str, shapes[0]))}"
    return Call("einsum", "float64", title, lambda: (subscripts, [normal("float64", *shape) for shape in shapes]))


CALLS = [
    product((4, 4), (4, 4), "float64"),
    product((64, 64), (64, 64), "float64"),
    product((250, 250), (250, 250)),
    product((1000, 1000), (1000, 1000), "float64"),
    product((1024, 1024), (1024, 1024), turned="a"),
    product((1024, 1024), (1024, 1024), turned="b"),
    product((400, 400), (400, 400), "complex128"),
    product((300, 300), (300, 300), "int64"),
    product((300, 300), (300,), "float64"),
    product((4096, 1024), (1024,)),
    product((4096, 1024), (1024,), turned="a"),
    product((1000, 1000), (1000,), "complex128"),
    product((300,), (300, 300), "float64"),
    product((500,), (500, 500), "float64"),
    product((100_000,), (100_000,), "float64"),
    product((200_000, 3), (3, 3), "float64"),
    product((10_000, 500), (500, 4)),
    product((10_000, 64), (64, 10)),
    product((8, 1000), (1000, 2000)),
    product((8, 1000), (1000, 2000), turned="b"),
    product((2000, 8), (8, 2000)),
    product((3, 200_000), (200_000, 3), "float64", turned="a"),
    product((32, 50_000), (50_000, 32), turned="a"),
    product((32, 50_000), (50_000, 32), turned="b"),
    product((20_000, 3, 3), (20_000, 3, 3), "float64"),
    product((20_000, 8, 8), (20_000, 8, 8)),
    product((20_000, 4, 4), (20_000, 4, 1)),
    product((5000, 8, 8), (5000, 8, 8), "complex128"),
    product((64, 128, 64), (64, 64, 128)),
    einsum("bij,bjk->bik", (100, 40, 40), (100, 40, 40)),
    einsum("ij,ij->j", (1000, 500), (1000, 500)),
    einsum("ij,jk,k->i", (100, 100), (100, 100), (100,)),
]
