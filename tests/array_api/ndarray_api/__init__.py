"""The library under the names of the Array API standard. This package picks a binding, and computes nothing."""

from math import e  # noqa: F401

from . import _members, fft, linalg  # noqa: F401
from ._creation import *  # noqa: F403
from ._elementwise import FUNCTIONS
from ._exchange import from_dlpack  # noqa: F401
from ._library import DTYPES
from ._manipulation import *  # noqa: F403
from ._statistics import *  # noqa: F403
from ._types import *  # noqa: F403
from ._types import inf, nan, pi  # noqa: F401
from .linalg import matmul, tensordot, vecdot  # noqa: F401

__array_api_version__ = "2025.12"
newaxis = None
globals().update(DTYPES | FUNCTIONS)
