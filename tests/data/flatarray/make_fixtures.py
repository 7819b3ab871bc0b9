"""Writes the files in this folder with FlatBuffers' own compiler: `python make_fixtures.py path/to/flatc`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent
# Only the order and the types of the fields reach a buffer.
SCHEMA = """
table Array { record: [int64]; data: [uint8]; code: int8; big_endian: int8; later: [int64]; }
table List { arrays: [Array]; }
"""
UNSIGNED = 8388608
TYPES = {
    "b1": (1, 524288),
    "f2": (3, 4096),
    "f4": (5, 8192),
    "f8": (6, 16384),
    "i1": (7, 32768),
    "i2": (8, 65536),
    "i4": (9, 131072),
    "i8": (10, 262144),
    "u1": (11, 32768 + UNSIGNED),
    "u2": (12, 65536 + UNSIGNED),
    "u4": (13, 131072 + UNSIGNED),
    "u8": (14, 262144 + UNSIGNED),
    "bfloat16": (17, 2048),
}


def table(name, byte_order, order):
    """Holds np.arange(6).reshape(2, 3)."""
    values = np.arange(6).reshape(2, 3)
    if name == "bfloat16":
        values = (values.astype("f4").view("u4") >> 16).astype(byte_order + "u2")
    else:
        values = values.astype(byte_order + name)
    code, flags = TYPES[name]
    record = [2, 2, 3, *([3, 1] if order == "c" else [1, 2]), flags, 1, ord(order)]
    data = list(values.tobytes(order.upper()))
    return {"record": record, "data": data, "code": code, "big_endian": int(byte_order == ">")}


def write(name, root, value):
    with tempfile.TemporaryDirectory() as scratch:
        schema, source = Path(scratch, "schema.fbs"), Path(scratch, f"{name}.json")
        schema.write_text(f"{SCHEMA} root_type {root};")
        source.write_text(json.dumps(value))
        subprocess.run([sys.argv[1], "--binary", "-o", FOLDER, schema, source], check=True)


if __name__ == "__main__":
    write("types", "List", {"arrays": [table(name, *form) for name in TYPES for form in ["<c", ">f"]]})
    write("float32", "Array", table("f4", ">", "c"))
    # As Java writes them: tagged big-endian, with little-endian offsets.
    text = np.array([0, 2, 2, 9], "<i8").tobytes() + "abgröße".encode()
    write("strings", "Array", {"record": [1, 3, 1, 1048576, 1, 99], "data": list(text), "code": 50, "big_endian": 1})
    write("chunked", "Array", {"record": [1, 3, 1, 8192, 1, 99], "code": 5, "later": [12]})
