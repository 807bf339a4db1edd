"""Products in Python's own integers."""

import random

MODULI = [2, 256, 257, 3329, 2**16, 998244353, 2**32, 2**32 + 1, 1125899903827969, 2**64 - 59, 2**64]


def plain_product(a, b):
    terms = [0] * (len(a) + len(b) - 1)
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            terms[i + j] += int(x) * int(y)
    return terms


def ring_product(a, b, q, n, cyclic=False):
    terms = plain_product(a, b) + [0] * (2 * n)
    return [(terms[i] + (1 if cyclic else -1) * terms[n + i]) % q for i in range(n)]


def draw(count, low, high, seed=1):
    """From low to high inclusive, with both ends often."""
    generator = random.Random(seed)
    return [generator.choice([low, high, generator.randint(low, high)]) for _ in range(count)]
