"""Rings of polynomials, on the C++ class DynamicRing."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import WRAPPING, Array, broadcast, modulus_of, padded, rows_of, whole


class Ring:
    """Polynomials modulo `modulus` and x^degree + 1, or if `cyclic`, x^degree - 1.

    The modulus is from 2 to 2**64, and the degree from 1 to 2**24. `root` chooses the root of unity of the
    transform; by default it is the smallest. A ring never changes, so threads may share one. Keep it for many
    calls: it holds the tables.

    Each call works along the last axis, which starts with the constant term and is padded with zeros to the
    degree. Leading axes broadcast. The result is a new array of residues, in the narrowest unsigned type that
    holds modulus - 1.
    """

    def __init__(
        self,
        modulus: SupportsIndex,
        degree: SupportsIndex,
        *,
        cyclic: bool = False,
        root: SupportsIndex | None = None,
    ) -> None:
        self._modulus = modulus_of(modulus)
        self._degree = whole("the degree", degree)
        self._cyclic = bool(cyclic)
        self._root = None if root is None else whole("the root", root)
        q = None if self._modulus == WRAPPING else self._modulus
        self._native = _native.make_ring(q, self._degree, self._cyclic, self._root)
        self._dtype = np.min_scalar_type(self._modulus - 1)

    @property
    def modulus(self) -> int:
        """q, of the coefficients."""
        return self._modulus

    @property
    def degree(self) -> int:
        """n, the number of coefficients."""
        return self._degree

    @property
    def has_transform(self) -> bool:
        """Whether `forward`, `inverse`, `multiply_values` and `root` work. `multiply` always does."""
        return self._native.has_transform()

    @property
    def root(self) -> int:
        """The root of unity of the transform."""
        return self._native.root()

    @property
    def backend(self) -> str:
        """The code that runs `multiply` on this machine, such as "avx2"."""
        return self._native.backend()

    def multiply(self, a: ArrayLike, b: ArrayLike) -> Array:
        """The product of two polynomials."""
        return self._on_two(self._native.multiply, a, b)

    def multiply_values(self, a: ArrayLike, b: ArrayLike) -> Array:
        """The transform of a product, from the transforms of its factors, all in the standard order."""
        return self._on_two(self._native.multiply_values, a, b)

    def forward(self, a: ArrayLike, *, natural: bool = False) -> Array:
        """The standard transform, in bit-reversed order as in FIPS 203 and 204, or else in `natural` order."""
        rows = self._rows(a)
        values = self._output_for(rows)
        self._native.forward(values, rows)
        return values.take(self._bit_reversal, axis=-1) if natural else values

    def inverse(self, a: ArrayLike, *, natural: bool = False) -> Array:
        """The polynomial that `forward` takes to these values."""
        values = self._rows(a)
        if natural and values.shape[-1] == self._degree:
            values = values.take(self._bit_reversal, axis=-1)
        out = self._output_for(values)
        self._native.inverse(out, values)
        return out

    def __repr__(self) -> str:
        options = (", cyclic=True" if self._cyclic else "") + (f", root={self._root}" if self._root else "")
        return f"polyntt.Ring({self._modulus}, {self._degree}{options})"

    def __reduce__(self) -> tuple[Callable[[int, int], "Ring"], tuple[int, int]]:
        return partial(type(self), cyclic=self._cyclic, root=self._root), (self._modulus, self._degree)

    def _rows(self, operand: ArrayLike) -> Array:
        return padded(rows_of(operand, self._modulus), self._degree)

    def _output_for(self, rows: Array) -> Array:
        return np.empty(rows.shape[:-1] + (self._degree,), self._dtype)

    def _on_two(self, call: Callable[[Array, Array, Array], None], a: ArrayLike, b: ArrayLike) -> Array:
        left, right = self._rows(a), self._rows(b)
        if left.shape != right.shape:
            left, right = broadcast(left, right)
        out = self._output_for(left)
        call(out, left, right)
        return out

    @cached_property
    def _bit_reversal(self) -> Array:
        """Of the blocks. Each keeps the order of its own values."""
        block = self._native.block_size()
        bits = (self._degree // block).bit_length() - 1
        return (
            np.arange(self._degree)
            .reshape((2,) * bits + (block,))
            .transpose(*range(bits)[::-1], bits)
            .ravel()
        )
