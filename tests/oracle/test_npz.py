import io
import tempfile
import warnings
import zipfile
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse
from cases import Case, from_library, topic

FOLDER = tempfile.TemporaryDirectory()
SOURCE, TARGET = (str(Path(FOLDER.name) / name) for name in ("source.npz", "target.npz"))
NUMBERS = ["b1", "u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8", "c8", "c16"]
NAMES = ["x", "", "a b", "größe", "数", "🙂", "a/b", "../up", "/root", "c:\\d", "x.y", "._x", "n" * 5000]


def saver(compress):
    return np.savez_compressed if compress else np.savez


def any_array(d, codes):
    """Of either byte order, and in C or Fortran order."""
    code = d.choice(*codes)
    if code in "US":
        words = np.array(["", "a", "two words", "größe 🙂" if code == "U" else "csr"], code)
        a = words[d.array(d.shape(0, 3), dtype="uint8") % 4, ...]
    else:
        a = d.array(dtype=np.dtype(code).name)
    return a.astype(a.dtype.newbyteorder(d.choice("<", ">")), order=d.choice("C", "F"))


def written(d, arrays):
    saver(d.boolean())(SOURCE, **arrays)
    return SOURCE


def load(path, name):
    with np.load(path) as archive:
        return archive[name]


def load_all(path):
    with np.load(path) as archive:
        return [archive[name] for name in archive.files]


def copy(source, target, compress, _streams):
    with np.load(source) as archive:
        saver(compress)(target, **archive)


def contents(path):
    """Names, methods, types, shapes, orders and bytes. Strings are as wide as the longest, so they go by value."""
    with zipfile.ZipFile(path) as file, np.load(path) as archive:
        assert file.testzip() is None
        found = [(member.filename, member.compress_type, member.date_time) for member in file.infolist()]
        for a in archive.values():
            native = a.astype(a.dtype.newbyteorder("="))
            values = a.tolist() if a.dtype.kind in "US" else (a.itemsize, native.tobytes())
            found.append((a.dtype.kind, a.shape, np.isfortran(a), values))
    return np.frombuffer(repr(found).encode(), np.uint8)


def writing(function):
    """NumPy writes beside the library's file."""

    def reference(*arguments):
        function(*(TARGET + ".numpy.npz" if isinstance(x, str) and x == TARGET else x for x in arguments))
        return TARGET + ".numpy.npz"

    return reference


def file_contents(result, *_):
    return contents(result or TARGET)


def loadable(d):
    codes = [code for code in NUMBERS if np.can_cast(code, d.dtype)]
    return written(d, {"first": np.arange(3), (name := d.choice(*NAMES)): any_array(d, codes)}), name


def many(d):
    arrays = {d.choice(*NAMES): any_array(d, [*NUMBERS, "U", "S"]) for _ in range(d.integer(0, 4))}
    return written(d, arrays), TARGET, d.boolean(), d.boolean()


test_npz = topic(
    "npz",
    [
        Case("load", load, loadable, normal=lambda a, *_: a.astype(np.float64), timed=False),
        Case("load/all", load_all, lambda d: (written(d, {name: d.array() for name in "cab"}),), timed=False),
        Case(
            "savez",
            writing(lambda path, a, copies, compress: saver(compress)(path, *[a] * copies)),
            lambda d: (TARGET, d.array(), d.integer(0, 3), d.boolean()),
            normal=file_contents,
            timed=False,
        ),
        Case("savez/copy", writing(copy), many, normal=file_contents, timed=False),
    ],
)


def library_copy(compress=False, streams=False):
    test_npz.library.call("savez/copy", "float64", (SOURCE, TARGET, compress, streams), 0)
    with np.load(TARGET) as archive:
        return dict(archive)


def npy(a):
    np.save(buffer := io.BytesIO(), a)
    return buffer.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(SOURCE, "w", method) as file, warnings.catch_warnings(action="ignore"):
        for name, data in members:
            file.writestr(name, data)


@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize("streams", [False, True])
def test_every_type_and_order(compress, streams):
    values = np.random.default_rng(0).integers(0, 100, (3, 4, 5))
    arrays = {
        f"{byte_order}{code}{order}": values.astype(byte_order + code, order=order)
        for code in [*NUMBERS, "U2", "S2"]
        for byte_order in "<>"
        for order in "CF"
    }
    arrays["large"] = np.random.default_rng(1).random(200_000)
    arrays["last"] = np.float32(3)
    saver(compress)(SOURCE, **arrays)
    library_copy(compress, streams)
    assert np.array_equal(contents(TARGET), contents(SOURCE))


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "dia", "bsr"])
def test_sparse_matrices_pass_through(form):
    matrix = scipy.sparse.random_array((6, 8), density=0.3, rng=0).asformat(form)
    scipy.sparse.save_npz(SOURCE, matrix)
    library_copy()
    result = scipy.sparse.load_npz(TARGET)
    assert (result.format, type(result)) == (form, type(matrix))
    assert np.array_equal(result.toarray(), matrix.toarray())


def test_what_a_zip_tool_leaves_is_no_array():
    zipped(
        [
            ("run/", b""),
            ("run/x.npy", npy([1])),
            ("__MACOSX/run/._x.npy", b"\0\5\x16\7" + bytes(200)),
            (".DS_Store", bytes(50)),
            ("notes.txt", b"hi"),
            ("bare", npy([2])),
        ]
    )
    assert library_copy() == {"run/x": 1, "bare": 2}


def test_the_last_of_a_repeated_name_counts():
    zipped([("x.npy", npy([1])), ("y.npy", npy([2])), ("x.npy", npy([3]))])
    assert list(library_copy().items()) == [("x", load(SOURCE, "x")), ("y", 2)]


def test_names_that_differ_by_the_suffix_alone_are_both_read():
    zipped([("x.npy", npy([1])), ("x", npy([2]))])
    for name in ["x", "x.npy"]:
        assert from_library(test_npz.library.call("load", "float64", (SOURCE, name), 0)) == load(SOURCE, name)


def test_a_member_from_a_pipe_has_its_sizes_after_it():
    class Pipe(io.BytesIO):
        def seek(self, *_):
            raise OSError

    np.savez_compressed(pipe := Pipe(), x=np.arange(5.0))
    Path(SOURCE).write_bytes(pipe.getvalue())
    with zipfile.ZipFile(SOURCE) as file:
        assert file.infolist()[0].flag_bits & 8
    assert library_copy()["x"].tolist() == [0, 1, 2, 3, 4]


def test_a_directory_in_zip64(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(zipfile, "ZIP64_LIMIT", 10)
        np.savez(SOURCE, x=[1], y=[2])
    assert b"PK\6\6" in Path(SOURCE).read_bytes()
    assert library_copy() == {"x": 1, "y": 2}


def test_zeros_compress_as_far_as_deflate_goes():
    with zipfile.ZipFile(SOURCE, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as file:
        file.writestr("x.npy", npy(np.zeros(2**23)))
        assert file.infolist()[0].file_size > 1020 * file.infolist()[0].compress_size
    result = from_library(test_npz.library.call("load", "float64", (SOURCE, "x"), 0))
    assert result.shape == (2**23,)
    assert not result.any()


def test_other_compression_is_refused():
    zipped([("x.npy", npy([1]))], zipfile.ZIP_BZIP2)
    with pytest.raises(ValueError, match="compression method is 12"):
        library_copy()
