import tracemalloc

import numpy as np
import pytest
from linecall import InvalidBoard, ReadError
from linecall.connect import outcomes


def random_boards(count, rows=6, columns=7):
    rng = np.random.default_rng(1)
    heights = rng.integers(0, rows + 1, (count, 1, columns))
    is_filled = np.arange(rows)[::-1, None] < heights
    return (rng.integers(1, 3, (count, rows, columns)) * is_filled).astype(np.int8)


def oracle(boards, x=4):
    """Tries every placing of x cells in a row."""
    _, rows, columns = boards.shape
    placings = [
        ([row + step * down for step in range(x)], [column + step * right for step in range(x)])
        for row, column in np.ndindex(rows, columns)
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
        if row + (x - 1) * down < rows and 0 <= column + (x - 1) * right < columns
    ]
    first, second = (
        np.any([(boards[:, down, across] == player).all(1) for down, across in placings], axis=0)
        for player in (1, 2)
    )
    return np.select([first & second, first, second], [3, 1, 2], 4)


BOARDS = random_boards(20_000)
CODES = oracle(BOARDS)
SIGNED = np.where(BOARDS == 2, -1, BOARDS)


@pytest.mark.parametrize(
    "dtype", ["u1", "i1", ">i2", "u4", "i8", "u8", "f2", "f4", ">f8", "c8", "O"]
)
def test_any_dtype(dtype):
    codes = outcomes(BOARDS.astype(dtype))
    assert codes.dtype == np.uint8 and (codes == CODES).all()
    if not dtype.startswith("u"):
        assert (outcomes(SIGNED.astype(dtype)) == CODES).all()


def test_any_stride_order_and_leading_shape():
    assert (outcomes(np.asfortranarray(BOARDS)) == CODES).all()
    assert (outcomes(BOARDS[::-3, :, ::-1]) == CODES[::-3]).all()
    assert (outcomes(np.broadcast_to(BOARDS[7], (9, 6, 7))) == CODES[7]).all()
    assert (outcomes(BOARDS.reshape(100, 200, 6, 7)) == CODES.reshape(100, 200)).all()
    assert (outcomes(BOARDS.reshape(-1, 42)) == CODES).all()
    assert outcomes(BOARDS[3].tolist()) == CODES[3]
    assert outcomes(BOARDS[:0]).shape == (0,)
    assert outcomes(np.array([[[True, True]], [[True, False]]]), x=2).tolist() == [1, 4]


@pytest.mark.parametrize(("rows", "columns", "x"), [(1, 9, 3), (10, 10, 5), (13, 12, 6)])
def test_other_sizes(rows, columns, x):
    boards = random_boards(500, rows, columns)
    assert (outcomes(boards, x=x) == oracle(boards, x)).all()


def test_each_board_has_its_own_second_player():
    mixed = np.where((np.arange(len(BOARDS)) % 3 == 0)[:, None, None], SIGNED, BOARDS)
    assert (outcomes(mixed) == CODES).all()
    assert outcomes([[[2, -1]]], invalid="mark").tolist() == [0]


@pytest.mark.parametrize(
    ("value", "dtype"),
    [
        (3, "i1"),
        (255, "u1"),
        (257, "i4"),
        (255, "i8"),
        (2**64 - 1, "u8"),
        (1.5, "f4"),
        (np.nan, "f8"),
        (1j, "c8"),
        (None, "O"),
    ],
)
def test_a_value_is_never_wrapped_or_rounded_into_a_cell(value, dtype):
    boards = np.zeros((3, 1, 2), dtype)
    boards[1, 0, 0] = value
    assert outcomes(boards, invalid="mark").tolist() == [4, 0, 4]
    with pytest.raises(InvalidBoard) as caught:
        outcomes(boards)
    assert (caught.value.code, caught.value.index) == ("bad_symbol", 1)


@pytest.mark.parametrize("threads", [1, 3, None])
def test_the_first_invalid_board_is_named_on_any_number_of_threads(threads):
    boards, codes = np.tile(BOARDS, (20, 1, 1)), np.tile(CODES, 20)
    for index in (250_000, 390_000):
        boards[index] = np.eye(6, 7)
        codes[index] = 0
    assert (outcomes(boards, invalid="mark", threads=threads) == codes).all()
    with pytest.raises(InvalidBoard) as caught:
        outcomes(boards, threads=threads)
    assert (caught.value.code, caught.value.index) == ("floating", 250_000)
    assert outcomes(boards, gravity=False, threads=threads)[250_000] == 1


def test_contiguous_bytes_are_not_copied():
    boards = np.tile(BOARDS, (4, 1, 1))
    tracemalloc.start()
    outcomes(boards)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < boards.nbytes / 4


@pytest.mark.parametrize(
    ("boards", "options", "code"),
    [
        (np.zeros((9, 45)), {}, "ambiguous"),
        (np.zeros(5), {}, "bad_size"),
        (np.zeros((2, 0, 7)), {}, "bad_size"),
        (np.zeros((0, 6, 7)), {"x": 0}, "bad_size"),
        (np.zeros((2, 6, 7)), {"layout": "pettingzoo"}, "bad_size"),
        (np.ones((2, 6, 7, 2)), {"layout": "pettingzoo"}, "bad_symbol"),
        (np.zeros((2, 126)), {"layout": "open_spiel"}, "bad_symbol"),
        (np.ma.masked_equal(np.zeros((2, 6, 7)), 0), {}, "bad_symbol"),
        (np.full((2, 6, 7), "x"), {}, "bad_symbol"),
    ],
)
def test_what_is_no_boards_is_refused(boards, options, code):
    with pytest.raises(ReadError) as caught:
        outcomes(boards, **options)
    assert caught.value.code == code
