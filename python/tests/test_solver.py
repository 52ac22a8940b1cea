"""The solver from Python, beside bitbully."""

import pickle
import random

import numpy as np
import pytest
from bitbully import bitbully_core
from bitbully_databases import BitBullyDatabases
from linecall import InvalidBoard, ReadError, connect


def random_game(rng, length):
    game = connect.Game()
    while len(game.moves) < length:
        game.play(rng.choice(game.legal_columns()))
        if game.winner:
            game.undo(), game.undo()
    return game


def test_bitbully_agrees_on_every_column():
    rng, solver, peer = random.Random(1), connect.Solver(), bitbully_core.BitBullyCore()
    games = [random_game(rng, rng.randrange(18, 30)) for _ in range(60)]
    expected = []
    for game in games:
        board = bitbully_core.BoardCore()
        assert board.play(game.moves)
        scores = peer.scoreMoves(board)
        expected.append([scores[c] if c in game.legal_columns() else None for c in range(7)])
    assert [solver.solve(game, all=True).scores for game in games] == expected
    boards = np.array([game.board for game in games]).reshape(6, 10, 6, 7)
    assert solver.scores(boards, all=True).reshape(-1, 7).tolist() == expected
    best = [max(score for score in scores if score is not None) for scores in expected]
    assert connect.scores(np.where(boards == 2, -1, boards), threads=2).ravel().tolist() == best


def test_the_book_agrees_with_that_of_bitbully():
    rng, solver = random.Random(2), connect.Solver()
    peer = bitbully_core.BitBullyCore(BitBullyDatabases.get_database_path("12-ply-dist"))
    for length in [9, 10, 11] * 200 + [12] * 3000:
        game, board = random_game(rng, length), bitbully_core.BoardCore()
        assert board.play(game.moves)
        expected = peer.mtdf(board, 0)
        assert solver.solve(game, budget=0).bounds == [expected, expected], game.moves


ROWS = [[0] * 7] * 4 + [[0, 0, 0, 2, 2, 0, 0], [0, 0, 0, 1, 1, 0, 0]]


@pytest.mark.parametrize(
    "position",
    [
        "4455",
        [3, 3, 4, 4],
        ROWS,
        np.ravel(ROWS),
        "......./" * 4 + "...oo../...xx..",
        {"board": ROWS},
    ],
)
def test_a_position_is_a_game_or_a_board(position):
    solution = connect.solve(position)
    assert repr(solution) == "Solution(result='first', score=18, plies=3, move=2)"
    assert str(pickle.loads(pickle.dumps(solution))) == str(solution)


def test_options_and_files(tmp_path):
    assert connect.solve("").score == 1
    assert connect.solve("4455", weak=True).to_dict()["score"] is None
    undecided = connect.solve("4", book=False, budget=10, memory=1)
    assert (undecided.result, undecided.ok) == ("undecided", False)
    assert ">3.<" in connect.solve("4455", all=True).to_svg()
    (tmp_path / "a.txt").write_text("4455 18\n44?\n4455 1\n")
    first, second, third = connect.solve_files(tmp_path)
    assert (first.ok, second.error.code, third.faults) == (
        True,
        "bad_move",
        [("wrong_score", None)],
    )
    solver = pickle.loads(pickle.dumps(connect.Solver(memory=2, book=False)))
    assert solver.solve("4", budget=0).result == "undecided"
    with pytest.raises(ReadError, match="not a book"):
        connect.Solver(book=tmp_path / "a.txt")
    with pytest.raises(TypeError, match="no option 'memory'"):
        solver.solve("4", memory=1)


def test_a_board_with_no_score_is_masked_or_refused():
    # To move and winning at once, finished, player 2 started, and floating.
    boards = [
        [[0, 0, 0], [2, 1, 0]],
        [[0, 0, 0], [1, 1, 2]],
        [[0, 0, 0], [0, 2, 0]],
        [[1, 0, 0], [0, 0, 0]],
    ]
    assert connect.scores(boards, x=2, invalid="mark").tolist() == [2, None, None, None]
    assert connect.scores(boards[:3], x=2, first="either").tolist() == [2, None, -2]
    for some, code, index in [(boards[:3], "no_position", 2), (boards, "floating", 3)]:
        with pytest.raises(InvalidBoard) as caught:
            connect.scores(some, x=2)
        assert (caught.value.code, caught.value.index) == (code, index)
