"""Compiling with Numba, and keeping the result."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])
Record: TypeAlias = Any  # an element of a structured array, passed by reference
Array: TypeAlias = Any

# In a kernel `int` leaves an unsigned number unsigned, and mixing the two kinds gives a float.
signed = cast(Callable[[Any], int], np.int64)

# Numba renews a cached kernel when its own file changes, but not when a kernel or a constant that it uses
# does. So this hash is part of each kernel's key, in whichever folder Numba finds that it can write.
_HERE = Path(__file__).parent
_FILES = sorted([*_HERE.glob("*.py"), *_HERE.parent.glob("*.py")])
_SOURCES = hashlib.sha256(b"".join(file.read_bytes() for file in _FILES)).hexdigest()


class _ForgivingCache(FunctionCache):
    """With Numba's own, one damaged file or a full disk fails the call, at every start."""

    def load_overload(self, sig: object, target_context: object) -> object:
        try:
            return super().load_overload((sig, _SOURCES), target_context)
        except Exception:  # unpickling damaged bytes can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(Exception):
            super().save_overload((sig, _SOURCES), data)


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    options: dict[str, Any] = {
        "no_cpython_wrapper": True,  # quicker to compile without the two wrappers
        "no_cfunc_wrapper": True,
        "_nrt": False,  # a kernel allocates nothing, so it need not count references to its arrays
    }
    return cast(Function, numba.njit(function, **options))


def entry(function: Function) -> Function:
    """Compile a function that Python calls."""
    compiled: Any = numba.njit(function)
    with suppress(RuntimeError):  # there is nowhere to write the cache
        compiled._cache = _ForgivingCache(function)
    return cast(Function, compiled)


@kernel
def count_bits(bits: int) -> int:
    """The compiler turns this loop into one instruction."""
    found = 0
    while bits:
        bits, found = bits & bits - 1, found + 1
    return found


@kernel
def lowest_bit(bits: int) -> int:
    """The compiler turns this into one instruction too."""
    return count_bits(~bits & bits - 1)


@kernel
def is_new(seen: Array, key: int) -> bool:
    """Adds a key to a set, which is a table with room to spare and a power of two for its size."""
    slot = key & len(seen) - 1
    while seen[slot] != 0 and seen[slot] != key:
        slot = slot + 1 & len(seen) - 1
    was_empty, seen[slot] = seen[slot] == 0, key
    return bool(was_empty)
