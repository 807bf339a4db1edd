import sys
import threading
import tracemalloc

import numpy as np
import polyntt
import pytest
from reference import draw, ring_product

Q, N = 3329, 16
RING = polyntt.Ring(Q, N)
B = draw(N, 0, Q - 1, seed=3)


@pytest.mark.parametrize("code", np.typecodes["AllInteger"])
@pytest.mark.parametrize("order", "<>")
def test_every_integer_type(code, order):
    limits = np.iinfo(code)
    a = draw(N, limits.min, limits.max)
    for dtype in (code, np.dtype(code).newbyteorder(order)):
        assert RING.multiply(np.array(a, dtype), B).tolist() == ring_product(a, B, Q, N)


@pytest.mark.parametrize(
    "a",
    [[True, False, True], [-1, 2**63], [3**200, -(5**90)], (1, 2), range(5), [np.uint64(2**64 - 1), -1], [0]],
)
def test_sequences(a):
    assert RING.multiply(a, B).tolist() == ring_product(a, B, Q, N)
    assert RING.multiply(np.array(a, dtype=object), B).tolist() == ring_product(a, B, Q, N)


def test_a_number_is_a_constant_and_an_empty_list_is_zero():
    assert RING.multiply(7**50, B).tolist() == [7**50 * b % Q for b in B]
    assert RING.multiply(np.int8(-2), B).tolist() == [-2 * b % Q for b in B]
    assert RING.multiply([], B).tolist() == [0] * N


def unaligned(a):
    return np.frombuffer(b"\0" + a.tobytes(), a.dtype, offset=1).reshape(a.shape)


@pytest.mark.parametrize(
    "view",
    [
        np.asfortranarray,
        unaligned,
        lambda a: a[::-1, ::2],
        lambda a: a[..., ::-1],
        lambda a: a[..., ::3],
        lambda a: a[..., :1],
        lambda a: a.transpose(1, 0, 2),
        lambda a: np.broadcast_to(a[..., :1], a.shape),
    ],
)
def test_any_order_and_stride(view):
    a = view(np.array(draw(2 * 3 * N, 0, 65535), np.uint16).reshape(2, 3, N))
    assert RING.multiply(a, B).tolist() == [[ring_product(row, B, Q, N) for row in plane] for plane in a]


def test_leading_axes_broadcast():
    a, b = np.reshape(draw(2 * N, -9, 9), (2, 1, N)), np.reshape(draw(3 * 5, -9, 9), (3, 5))
    assert RING.multiply(a, b).tolist() == [[ring_product(x[0], y, Q, N) for y in b] for x in a]
    assert RING.multiply(a[:0], b).shape == (0, 3, N)
    with pytest.raises(ValueError, match="broadcast"):
        RING.multiply(a[:, 0], b)


@pytest.mark.parametrize(
    "a", [[1.0], [2**70, 0.5], np.ones(N), np.ones(N, complex), 1.5, "12", [None], b"12"]
)
def test_only_integers_are_coefficients(a):
    with pytest.raises(TypeError):
        RING.multiply(a, B)
    with pytest.raises(TypeError):
        polyntt.convolve(B, a)


def test_only_integers_are_parameters():
    for call in (
        lambda: polyntt.Ring(17.0, 4),
        lambda: polyntt.Ring(17, 4.0),
        lambda: polyntt.convolve(B, B, 7.5),
    ):
        with pytest.raises(TypeError):
            call()


def peak_of(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("q, dtype", [(12289, np.uint16), (998244353, np.uint32), (2**64, np.uint64)])
def test_a_contiguous_operand_of_the_rings_type_is_not_copied(q, dtype):
    ring, a = polyntt.Ring(q, 1024), np.ones((64, 1024), dtype)
    assert peak_of(lambda: ring.multiply(a, a[0])) < 1.1 * a.nbytes  # the result alone
    assert peak_of(lambda: ring.multiply(a[:, ::-1], a[0])) > 2 * a.nbytes
    assert (a == 1).all()


def test_another_thread_runs_during_a_call():
    ring, a = polyntt.Ring(998244353, 4096), np.ones((256, 4096), np.uint32)
    stopped, rounds = threading.Event(), []

    def multiply():
        while not stopped.is_set() and len(rounds) < 1000:
            rounds.append(ring.multiply(a, a)[0, -1])

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so only a call that releases the GIL lets this thread go on
    try:
        worker = threading.Thread(target=multiply)
        worker.start()
        stopped.set()
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert len(rounds) < 1000 and set(rounds) == {4096}
