"""Number theoretic transforms and polynomial products on NumPy arrays.

An operand is an array of any integer type, a list, or a Python integer of any size. Floats are a TypeError,
and any other bad argument is a ValueError.
"""

from functools import partial
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments, _native
from ._ring import Ring

__all__ = ["Ring", "convolve", "find_primes"]


def convolve(a: ArrayLike, b: ArrayLike, modulus: SupportsIndex | None = None) -> _arguments.Array:
    """The plain product of two polynomials, along the last axis. Leading axes broadcast.

    With a modulus, from 2 to 2**64, it gives residues in the narrowest unsigned type that holds them. With
    none it is exact, as int64, and it is an error when max|a| max|b| times the shorter length reaches 2**63.
    """
    q = None if modulus is None else _arguments.modulus_of(modulus)
    if q is None:
        call = _native.convolve_exactly
    elif q == _arguments.WRAPPING:
        call = _native.convolve_wrapping
    else:
        _native.check_modulus(q)
        call = partial(_native.convolve, q)
    left, right = _arguments.broadcast(_arguments.rows_of(a, q), _arguments.rows_of(b, q))
    lengths = left.shape[-1], right.shape[-1]
    terms = sum(lengths) - 1 if all(lengths) else 0
    out = np.empty(left.shape[:-1] + (terms,), np.int64 if q is None else np.min_scalar_type(q - 1))
    call(out, left, right)
    return out


def find_primes(bits: SupportsIndex, n: SupportsIndex, count: SupportsIndex) -> list[int]:
    """The largest primes of so many bits that are 1 modulo 2n, from the largest down."""
    whole = _arguments.whole
    return _native.find_primes(
        whole("the number of bits", bits), whole("the degree", n), whole("the number of primes", count)
    )
