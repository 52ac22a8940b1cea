"""`connect.step`, beside a `Game` for each board."""

import numpy as np
import pytest
from linecall import IllegalMove, ReadError, connect
from linecall.connect import Game, Stepped

REFUSALS = {
    "move_after_end": Stepped.GAME_OVER,
    "no_such_column": Stepped.NO_SUCH_COLUMN,
    "column_full": Stepped.COLUMN_FULL,
}


def played(game, column):
    try:
        game.play(column)
    except IllegalMove as error:
        return REFUSALS[error.code]
    return game.winner or (Stepped.OPEN if game.to_move else Stepped.DRAW)


@pytest.mark.parametrize(
    ("make", "second"),
    [
        (lambda: np.zeros((60, 4, 5), np.uint8), 2),
        (lambda: np.zeros((3, 20, 4, 5), np.int8), -1),
        (lambda: np.zeros((60, 20), np.int64), 2),
        (lambda: np.zeros((6, 10, 4, 5), np.float32, order="F"), -1),
        (lambda: np.zeros((6, 21, 4, 5), np.int8)[:, 1::2], 2),
        (lambda: np.zeros((120, 4, 5), np.int8)[::-2], 2),
    ],
)
def test_arrays_of_any_type_and_order_follow_their_games(make, second):
    rng, boards, seen = np.random.default_rng(16), make(), set()
    games = [Game(rows=4, columns=5) for _ in range(60)]
    leading = boards.shape[: -1 if boards.ndim == 2 else -2]
    for columns in rng.integers(-1, 6, (70, *leading)):
        codes = connect.step(boards, columns, second=second, shape=(4, 5))
        assert codes.shape == leading
        assert codes.ravel().tolist() == list(map(played, games, columns.flat))
        cells = np.array([game.board for game in games])
        assert np.array_equal(boards.reshape(60, 4, 5), np.where(cells == 2, second, cells))
        seen.update(codes.flat)
    assert seen == set(Stepped) - {Stepped.INVALID_BOARD}


def test_the_mover_may_be_given():
    boards = np.zeros((3, 2, 2), np.int8)
    boards[:, 1, 0] = 2
    assert connect.step(boards, 0, x=2).tolist() == [Stepped.INVALID_BOARD] * 3
    assert connect.step(boards, 0, x=2, to_move=[1, 2, 1]).tolist() == [4, 2, 4]
    assert boards[:, 0, 0].tolist() == [1, 2, 1]


def test_an_invalid_board_is_left_as_it_was():
    boards = np.zeros((4, 6, 7))
    boards[:3, 5, :2] = [[1, -1], [1, 2.5], [1, 258]]
    boards[3, 0, 0] = 1
    before = boards.copy()
    assert not connect.step(boards, 3).any() and np.array_equal(boards, before)


def test_flat_boards_may_have_several_leading_axes():
    boards = np.zeros((2, 1, 42), np.int8)
    assert connect.step(boards, [[0], [3]]).tolist() == [[Stepped.OPEN]] * 2
    assert boards.argmax(axis=-1).tolist() == [[35], [38]]


@pytest.mark.parametrize("layout", ["planes", "open_spiel", "pettingzoo"])
@pytest.mark.parametrize("options", [{}, {"shape": (6, 7)}])
def test_planes_are_refused_and_left_as_they_were(layout, options):
    one = Game(moves=[3, 3]).to_array(layout)
    for planes, columns in (one, 1), (np.stack([one] * 5), 1), (np.stack([one] * 5), [1] * 5):
        before = planes.copy()
        with pytest.raises(ReadError) as caught:
            connect.step(planes, columns, **options)
        assert caught.value.code == "ambiguous" and np.array_equal(planes, before)
    with pytest.raises(ReadError, match="no planes"):
        connect.step(one, 1, layout=layout)


@pytest.mark.parametrize("options", [{"columns": [3, 3]}, {"columns": 3, "layout": "cells"}])
def test_boards_after_one_move_can_be_told_from_planes(options):
    boards = np.stack([Game(moves=[column]).to_array("cells") for column in (2, 3)])
    assert connect.step(boards, **options).tolist() == [Stepped.OPEN] * 2
    assert np.argwhere(boards == 2).tolist() == [[0, 5, 3], [1, 4, 3]]


def test_columns_may_be_strided_or_unaligned():
    unaligned = np.frombuffer(b"?" + np.array([0, 3]).tobytes(), int, offset=1)
    for columns in (np.array([0, 9, 3])[::2], unaligned):
        boards = np.zeros((2, 42), np.int8)
        assert connect.step(boards, columns, x=np.int64(1)).tolist() == [Stepped.FIRST_WON] * 2
        assert boards.argmax(axis=-1).tolist() == [35, 38]


def test_no_board_and_one_board():
    assert connect.step(np.zeros((0, 6, 7), np.int8), []).shape == (0,)
    board = np.zeros((6, 7), np.int8)
    assert (connect.step(board, 3), board[5, 3]) == (Stepped.OPEN, 1)


@pytest.mark.parametrize(
    ("boards", "options", "error"),
    [
        (np.zeros((2, 6, 7)).tolist(), {}, TypeError),
        (np.broadcast_to(np.int8(0), (2, 6, 7)), {}, ReadError),
        (np.zeros((2, 6, 7), bool), {}, ReadError),
        (np.zeros((2, 6, 7), np.uint8), {"second": -1}, ReadError),
        (np.zeros((2, 6, 7)), {"second": 3}, ReadError),
        (np.zeros((2, 6, 7)), {"x": 0}, ReadError),
        (np.zeros((2, 6, 7)), {"x": True}, ReadError),
        (np.zeros((2, 6, 7)), {"columns": np.ma.array([1, 2], mask=[0, 1])}, ReadError),
        (np.zeros((2, 6, 7)), {"columns": [1.0, 2.0]}, ReadError),
        (np.zeros((2, 6, 7)), {"columns": [1]}, ReadError),
        (np.zeros((2, 6, 7)), {"to_move": [1, -1]}, ReadError),
        (np.zeros((2, 40)), {}, ReadError),
        (np.zeros((4, 2, 42)), {"columns": [0] * 4}, ReadError),
        (np.zeros((2, 7, 6)), {"shape": (6, 7)}, ReadError),
        (np.zeros((2, 42)), {"shape": (-6, -7)}, ReadError),
        (np.zeros((2, 42)), {"shape": 42}, ReadError),
        (np.zeros((2, 42)), {"columns": [[1], [1, 2]]}, ReadError),
    ],
)
def test_what_cannot_be_stepped_is_refused_whole(boards, options, error):
    with pytest.raises(error):
        connect.step(boards, **{"columns": 0, **options})
    assert not np.any(boards)
