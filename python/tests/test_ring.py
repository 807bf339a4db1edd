import pickle

import numpy as np
import polyntt
import pytest
from reference import MODULI, draw, ring_product


@pytest.mark.parametrize("q", MODULI)
@pytest.mark.parametrize("n", [1, 13, 256])
@pytest.mark.parametrize("cyclic", [False, True])
def test_products(q, n, cyclic):
    a, b = draw(n, 0, q - 1), draw(n, 0, q - 1, seed=2)
    product = polyntt.Ring(q, n, cyclic=cyclic).multiply(a, b)
    assert product.tolist() == ring_product(a, b, q, n, cyclic)
    assert product.dtype == next(np.dtype(f"u{size}") for size in (1, 2, 4, 8) if q <= 256**size)


@pytest.mark.parametrize("cyclic", [False, True])
def test_natural_values_are_at_the_powers_of_the_root(cyclic):
    q, n = 998244353, 32
    ring, a = polyntt.Ring(q, n, cyclic=cyclic), draw(n, -q, q)
    points = [pow(ring.root, i if cyclic else 2 * i + 1, q) for i in range(n)]
    values = [sum(c * x**k for k, c in enumerate(a)) % q for x in points]
    assert ring.forward(a, natural=True).tolist() == values
    assert ring.forward(a).tolist() == [values[int(f"{i:05b}"[::-1], 2)] for i in range(n)]
    assert ring.inverse([values, values], natural=True).tolist() == [[c % q for c in a]] * 2


def test_natural_order_keeps_the_blocks_of_ml_kem_whole():
    ring = polyntt.Ring(3329, 256)
    blocks = ring.forward([0, 0, 1, 2], natural=True).reshape(128, 2)
    assert blocks.tolist() == [
        [pow(17, 2 * i + 1, 3329), 2 * pow(17, 2 * i + 1, 3329) % 3329] for i in range(128)
    ]


@pytest.mark.parametrize("q, n", [(3329, 256), (17, 1), (1125899903827969, 64)])
def test_values_multiply(q, n):
    ring, a, b = polyntt.Ring(q, n), draw(n, 0, q - 1), draw(n, 0, q - 1, seed=2)
    assert ring.inverse(ring.multiply_values(ring.forward(a), ring.forward(b))).tolist() == ring_product(
        a, b, q, n
    )
    assert ring.inverse(ring.forward(a, natural=True), natural=True).tolist() == a


def test_properties():
    ring = polyntt.Ring(np.int16(3329), np.uint64(256))
    assert (ring.modulus, ring.degree, ring.root, ring.has_transform) == (3329, 256, 17, True)
    assert ring.backend in {"scalar", "avx2", "avx512", "neon"}
    wrapping = polyntt.Ring(2**64, 8)
    assert (wrapping.modulus, wrapping.has_transform) == (2**64, False)


def test_a_ring_is_pickled_with_its_options():
    ring = pickle.loads(pickle.dumps(polyntt.Ring(17, 4, cyclic=True, root=13)))
    assert repr(ring) == "polyntt.Ring(17, 4, cyclic=True, root=13)"
    assert ring.forward([0, 1], natural=True).tolist() == [1, 13, 16, 4]


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: polyntt.Ring(0, 8), "the modulus"),
        (lambda: polyntt.Ring(-7, 8), "the modulus is negative"),
        (lambda: polyntt.Ring(2**64 + 13, 8), "the modulus is above"),
        (lambda: polyntt.Ring(17, 2**25), "the degree"),
        (lambda: polyntt.Ring(17, 4, root=3), "the root"),
        (lambda: polyntt.Ring(16, 4).root, "no transform"),
        (lambda: polyntt.Ring(16, 4).inverse([1], natural=True), "no transform"),
        (lambda: polyntt.Ring(17, 4).multiply([1] * 5, [1]), "5"),
        (lambda: polyntt.Ring(17, 4).inverse([1] * 5, natural=True), "5"),
        (lambda: polyntt.find_primes(8, 64, 9), "primes of 8 bits"),
    ],
)
def test_errors_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=f"^ntt: .*{cause}"):
        call()


def test_find_primes():
    primes = [q for q in range(2**14 - 127, 2**13, -128) if all(q % d for d in range(2, 128))]
    assert polyntt.find_primes(14, 64, 3) == primes[:3]
