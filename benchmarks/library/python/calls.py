"""Times one product modulo x^n + 1 from Python, from C++ and in python-flint: the best of interleaved turns."""

import ctypes
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import flint  # type: ignore[import-not-found]
import numpy as np
import polyntt  # type: ignore[import-not-found]

TURNS = 40


def flint_has_vectors() -> bool:
    """FLINT builds its module fft_small only for AVX2 or NEON."""
    library = next(Path(flint.__file__).parents[1].glob("python_flint.libs/libflint*"))
    return hasattr(ctypes.CDLL(str(library)), "sd_fft_trunc")


def row(cpp: ctypes.CDLL, bits: int, n: int) -> str:
    q = polyntt.find_primes(bits, n, 1)[0]
    ring = polyntt.Ring(q, n)
    a, b, out = np.random.default_rng(1).integers(q, size=(3, n), dtype=np.min_scalar_type(q - 1))
    x, y = flint.nmod_poly(a.tolist(), q), flint.nmod_poly(b.tolist(), q)
    count = 2**18 // n

    def in_flint() -> "flint.nmod_poly":
        product = x * y
        return product.truncate(n) - product.right_shift(n)

    sides: list[Callable[[], float]] = [
        lambda: cpp.time_products(q, n, out.ctypes.data, a.ctypes.data, b.ctypes.data, count),
        lambda: timeit.timeit(lambda: ring.multiply(a, b), number=count),
        lambda: timeit.timeit(in_flint, number=count),
    ]
    from_cpp, from_python, from_flint = np.min([[side() for side in sides] for _ in range(TURNS)], axis=0)
    if not (ring.multiply(a, b) == out).all() or flint.nmod_poly(out.tolist(), q) != in_flint():
        sys.exit(f"the products differ, for q = {q} and n = {n}")
    ratios = from_python / from_cpp, from_python / from_flint, from_cpp / from_flint
    return f"| {bits} | {n} | {ring.backend} | " + " | ".join(f"{ratio:.2f}" for ratio in ratios) + " |"


def main() -> None:
    cpp = ctypes.CDLL(sys.argv[1])
    cpp.time_products.restype = ctypes.c_double
    cpp.time_products.argtypes = [ctypes.c_uint64, ctypes.c_size_t, *[ctypes.c_void_p] * 3, ctypes.c_int]
    print(
        f"python-flint {flint.__version__}, {'with' if flint_has_vectors() else 'without'} FLINT's vector code."
    )
    print("Its operands are nmod_poly already. It makes the whole product, and folds that.\n")
    print("| bits | n | back end | Python over C++ | Python over python-flint | C++ over python-flint |")
    print("|--:|--:|---|--:|--:|--:|")
    for bits in (30, 50, 60):
        for n in (256, 4096):
            print(row(cpp, bits, n), flush=True)


if __name__ == "__main__":
    main()
