import numpy as np
from cases import Case, topic

test_shape = topic(
    "shape",
    [
        Case("transpose", np.transpose, lambda d: (a := d.array(), d.rng.permutation(a.ndim).tolist()), view=True),
        Case("swapaxes", np.swapaxes, lambda d: (a := d.array(), d.axis(a.ndim), d.axis(a.ndim)), view=True),
        Case("ravel", lambda a, order: a.ravel("CF"[order]), lambda d: (d.array(), d.choice(0, 1)), view=True),
    ],
)
