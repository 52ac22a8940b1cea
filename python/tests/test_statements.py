import linecall
import numpy as np
import pytest


def test_the_rulings_have_the_statements_names():
    assert linecall.GameCheck().lastValid([1, 2, 31, 12]) == 3
    assert linecall.GameCheck().lastValid(np.array([12, 23, 13, 45])) == 2
    assert linecall.ConnectX().outcome(("+++", "+1+", "212"), 3) == 4
    assert linecall.ConnectX().outcome(["22+", "111"], 2) == 3


@pytest.mark.parametrize(
    ("moves", "code", "index"),
    [([], "move_count", None), ([1, 100], "move_value", 1), ([2**70], "move_value", None)],
)
def test_moves_outside_the_ranges(moves, code, index):
    with pytest.raises(linecall.ConstraintError) as caught:
        linecall.GameCheck().lastValid(moves)
    assert (caught.value.code, caught.value.index) == (code, index)


@pytest.mark.parametrize(
    ("board", "x", "code", "index"),
    [
        ([], 2, "row_count", None),
        (["1" * 11], 2, "column_count", None),
        (["12"], 1, "run_length", None),
        (["12"], 2**70, "run_length", None),
        (["++", "1"], 2, "ragged", 1),
        (["++", "1x"], 2, "bad_symbol", 1),
        (["1+", "+1"], 2, "floating", 0),
    ],
)
def test_boards_outside_the_ranges(board, x, code, index):
    with pytest.raises(ValueError) as caught:
        linecall.ConnectX().outcome(board, x)
    assert (caught.value.code, caught.value.index) == (code, index)
