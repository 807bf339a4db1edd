import numpy as np
import polyntt
import pytest
from reference import MODULI, draw, plain_product


@pytest.mark.parametrize("q", MODULI)
@pytest.mark.parametrize("lengths", [(1, 1), (13, 13), (300, 70)])
def test_modular(q, lengths):
    a, b = draw(lengths[0], -(2**80), 2**80), draw(lengths[1], 0, q - 1)
    terms = polyntt.convolve(a, b, q)
    assert terms.tolist() == [term % q for term in plain_product(a, b)]
    assert terms.dtype == np.min_scalar_type(q - 1)


def test_exact():
    a, b = draw(200, -(2**28), 2**28), draw(100, -(2**28), 2**28, seed=2)
    terms = polyntt.convolve([a, a[::-1]], np.array(b, dtype=object))
    assert terms.dtype == np.int64
    assert terms.tolist() == [plain_product(a, b), plain_product(a[::-1], b)]


@pytest.mark.parametrize("q", [None, 7, 2**64])
def test_an_empty_operand_gives_no_terms(q):
    assert polyntt.convolve([], [[1, 2]], q).shape == (1, 0)


@pytest.mark.parametrize("a", [[2**32], [2**63], [-(2**70)]])
def test_an_exact_product_that_could_overflow_is_refused(a):
    with pytest.raises(ValueError, match="could overflow"):
        polyntt.convolve(a, [2**31])


@pytest.mark.parametrize("q", [-3, 0, 1, 2**64 + 1])
def test_a_bad_modulus_is_refused(q):
    with pytest.raises(ValueError, match="the modulus"):
        polyntt.convolve([2**70], [1], q)
