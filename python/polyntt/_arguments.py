"""From what a caller passes to what the native calls take."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.integer[Any]]

WRAPPING = 2**64
_READ_IN_PLACE = frozenset(np.dtype(name) for name in ("u1", "u2", "u4", "u8", "i8"))


def whole(name: str, number: SupportsIndex) -> int:
    """A number that fits 64 bits. The native call checks it further."""
    value = operator.index(number)
    if not 0 <= value < 2**64:
        raise ValueError(f"ntt: {name} is negative" if value < 0 else f"ntt: {name} is above {2**64 - 1}")
    return value


def modulus_of(number: SupportsIndex) -> int:
    return WRAPPING if operator.index(number) == WRAPPING else whole("the modulus", number)


def rows_of(operand: ArrayLike, modulus: int | None) -> Array:
    """An array of a native type whose last axis is contiguous. One that is so already is not copied."""
    array = np.asarray(operand)
    if array.dtype not in _READ_IN_PLACE:
        array = _converted(operand, array.dtype, modulus)
    if array.ndim != 0 and array.strides[-1] == array.itemsize and array.flags.aligned:
        return array
    return np.array(array, order="C", ndmin=1)


def _converted(operand: ArrayLike, guessed: np.dtype[Any], modulus: int | None) -> Array:
    if guessed.kind in "iub":
        return np.asarray(operand, np.int64 if guessed.kind == "i" else np.uint64)
    if isinstance(operand, np.ndarray) and guessed.kind != "O":
        raise TypeError(f"ntt: coefficients must be integers, but these are {guessed}")
    # NumPy takes [-1, 2**63] for floats, so each number is read by itself.
    objects = np.asarray(operand, dtype=object)
    numbers = [operator.index(number) for number in objects.flat]
    if modulus is not None:
        return np.array([number % modulus for number in numbers], np.uint64).reshape(objects.shape)
    if any(not -(2**63) <= number < 2**63 for number in numbers):
        raise ValueError("ntt: an exact convolution could overflow: a coefficient reaches 2^63")
    return np.array(numbers, np.int64).reshape(objects.shape)


def padded(rows: Array, length: int) -> Array:
    """Longer rows stay as they are, and the native call refuses them."""
    missing = length - rows.shape[-1]
    return rows if missing <= 0 else np.pad(rows, [(0, 0)] * (rows.ndim - 1) + [(0, missing)])


def broadcast(a: Array, b: Array) -> tuple[Array, Array]:
    """Views with the same leading axes."""
    leading = np.broadcast_shapes(a.shape[:-1], b.shape[:-1])
    return np.broadcast_to(a, leading + a.shape[-1:]), np.broadcast_to(b, leading + b.shape[-1:])
