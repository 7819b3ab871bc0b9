"""DLPack with PyTorch at the other end. `.ci/full torch` runs it, in an environment that has no pytest."""

import unittest
import weakref

import numpy as np
import torch
from oracle_dlpack import AnyArray, Doubles, counted, live_buffers

DTYPES = """bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 bfloat16 float32 float64 complex64
    complex128""".split()
LAYOUTS = {
    "whole": lambda t: t,
    "permuted": lambda t: t.permute(2, 0, 1),
    "stepped": lambda t: t[1:, ::2, 1::2],
    "expanded": lambda t: t[:, :1].expand(2, 5, 4),
    "0-d": lambda t: t[1, 2, 3],
    "empty": lambda t: t[:, :0],
}


class Exchange(unittest.TestCase):
    def test_every_type_and_layout_in_both_directions(self):
        for name in DTYPES:
            values = torch.arange(24) * (1 - 2j if name.startswith("complex") else 1)
            for title, layout in LAYOUTS.items():
                with self.subTest(dtype=name, layout=title):
                    tensor = layout(values.to(getattr(torch, name)).reshape(2, 3, 4))
                    expected = tensor.to(torch.complex128)
                    ours = AnyArray(tensor)
                    self.assertEqual(ours.dtype, name)
                    self.assertTrue(np.array_equal(np.from_dlpack(ours.as_complex()), expected.numpy()))
                    back = torch.from_dlpack(ours)
                    self.assertEqual((back.dtype, back.data_ptr()), (tensor.dtype, tensor.data_ptr()))
                    self.assertTrue(torch.equal(back.to(torch.complex128), expected))

    def test_writes_are_seen_on_both_sides(self):
        tensor = torch.arange(10_000, dtype=torch.float64).reshape(100, 100)
        expected = tensor.T.clone()
        self.assertEqual(Doubles(tensor).address, tensor.data_ptr())
        Doubles(tensor).assign(Doubles(tensor.T))
        self.assertTrue(torch.equal(tensor, expected))
        ours = counted()
        torch.from_dlpack(ours).mul_(2)
        self.assertEqual(ours.sum(), 30)

    def test_a_tensor_keeps_our_elements_alive(self):
        for export in (lambda ours: ours, lambda ours: ours.__dlpack__()):
            row = torch.from_dlpack(export(counted()))[1]
            self.assertEqual((live_buffers(), row.tolist()), (1, [3, 4, 5]))
            del row
            self.assertEqual(live_buffers(), 0)

    def test_a_view_keeps_a_tensor_alive(self):
        for export in (lambda tensor: tensor, torch.to_dlpack):
            memory = np.arange(6.0)
            watch = weakref.ref(memory)
            ours = Doubles(export(torch.from_numpy(memory)))
            del memory
            self.assertIsNotNone(watch())
            self.assertEqual(ours.sum(), 15)
            del ours
            self.assertIsNone(watch())

    def test_a_reversed_view_is_refused_or_copied(self):
        ours = Doubles(np.arange(3.0)[::-1])
        with self.assertRaisesRegex(BufferError, "negative"):
            torch.from_dlpack(ours)
        self.assertEqual(torch.from_dlpack(ours, copy=True).tolist(), [2, 1, 0])

    def test_what_no_view_can_be_is_refused(self):
        with self.assertRaisesRegex(ValueError, "twice"):
            Doubles(torch.ones(1, dtype=torch.float64).expand(3))
        with self.assertRaisesRegex(ValueError, "no element type"):
            AnyArray(torch.zeros(2, dtype=torch.float8_e5m2))


if __name__ == "__main__":
    unittest.main()
