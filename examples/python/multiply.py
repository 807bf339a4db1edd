"""Multiplies two NumPy arrays in a ring, through the C interface. Usage: multiply.py PATH/libntt.so"""

import argparse
import ctypes

import numpy as np
from numpy.typing import NDArray


def load(path: str) -> ctypes.CDLL:
    ntt = ctypes.CDLL(path)
    ring = ctypes.c_void_p
    numbers = np.ctypeslib.ndpointer(np.uint64, ndim=1, flags="C_CONTIGUOUS")
    ntt.ntt_ring_create.argtypes = [ctypes.POINTER(ring), ctypes.c_uint64, ctypes.c_size_t, ctypes.c_int]
    ntt.ntt_multiply_u64.argtypes = [ring, numbers, numbers, numbers]
    ntt.ntt_ring_destroy.argtypes = [ring]
    ntt.ntt_last_error.restype = ctypes.c_char_p
    return ntt


def multiply(ntt: ctypes.CDLL, q: int, a: NDArray[np.uint64], b: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """a b modulo q and x^n + 1. For many products, keep the ring: it holds the tables."""
    if a.shape != b.shape:  # C sees only the pointers
        raise ValueError(f"the shapes {a.shape} and {b.shape} differ")
    if not 0 <= q < 2**64:  # ctypes would keep the low 64 bits
        raise ValueError(f"the modulus must be from 2 to 2^64 - 1, but is {q}")
    ring = ctypes.c_void_p()
    out = np.empty_like(a)
    status = ntt.ntt_ring_create(ctypes.byref(ring), q, len(a), 0) or ntt.ntt_multiply_u64(ring, out, a, b)
    ntt.ntt_ring_destroy(ring)
    if status != 0:
        raise ValueError(ntt.ntt_last_error().decode())
    return out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="the shared library")
    ntt = load(parser.parse_args().library)

    q, n = 12289, 1024
    a, b = np.random.default_rng(1).integers(q, size=(2, n), dtype=np.uint64)
    product = multiply(ntt, q, a, b)

    plain = np.append(np.convolve(a.astype(np.int64), b.astype(np.int64)), 0)
    np.testing.assert_array_equal(product, (plain[:n] - plain[n:]) % q)
    np.testing.assert_raises(ValueError, multiply, ntt, 2**64 + 13, a, b)
    print(f"a b = {product}, as NumPy has it")


if __name__ == "__main__":
    main()
