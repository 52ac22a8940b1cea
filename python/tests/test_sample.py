"""Samples, checked with OpenSpiel and bitbully."""

import numpy as np
import polars as pl
import pyspiel
import pytest
from bitbully import bitbully_core
from linecall import connect, errors


def test_positions_are_distinct_unfinished_and_spread_evenly():
    drawn = connect.sample(count=100, plies=(0, 5), seed=3)
    boards = set()
    for record in drawn:
        state = pyspiel.load_game("connect_four").new_initial_state()
        for column in record["moves"]:
            state.apply_action(column)
        assert not state.is_terminal()
        rows = tuple(str(state).split())
        boards.add(min(rows, tuple(row[::-1] for row in rows)))
    lengths = np.bincount([len(record["moves"]) for record in drawn]).tolist()
    assert (len(boards), lengths) == (100, [1, 4, 24, 24, 24, 23])


def peer_scores(moves):
    board = bitbully_core.BoardCore()
    assert board.play(moves)
    found = bitbully_core.BitBullyCore().scoreMoves(board)
    return [None if moves.count(column) == 6 else score for column, score in enumerate(found)]


def test_labels_are_a_peer_s_in_every_form(tmp_path):
    told = []
    settings = {"count": 12, "plies": range(24, 30), "label": True}
    drawn = connect.sample(
        output=tmp_path / "a.npz", progress=lambda *at: told.append(at), **settings
    )
    expected = [peer_scores(record["moves"]) for record in drawn]
    assert ([record["scores"] for record in drawn], told[-1]) == (expected, (12, 12))
    arrays = np.load(tmp_path / "a.npz")
    np.testing.assert_array_equal(arrays["scores"], np.array(expected, float))
    assert arrays["to_move"].tolist() == [1, 2] * 6
    assert (arrays["board"] != 0).sum((1, 2)).tolist() == [*range(24, 30)] * 2
    connect.sample(output=tmp_path / "a.parquet", threads=1, **settings)
    assert pl.read_parquet(tmp_path / "a.parquet")["scores"].to_list() == expected
    for name in ["a.npz", "a.parquet"]:
        audits = [(audit.ok, audit.moves) for audit in connect.audit_files(tmp_path / name)]
        assert audits == [(True, len(record["moves"])) for record in drawn]


def test_balanced_positions_are_draws():
    drawn = connect.sample(count=4, plies="20..21", balanced=True)
    best = [max(filter(lambda it: it is not None, peer_scores(it["moves"]))) for it in drawn]
    assert best == [0] * 4


@pytest.mark.parametrize(
    "settings", [{"plies": (3, 2)}, {"plies": 42}, {"count": 0}, {"output": "a.txt"}]
)
def test_a_wrong_setting_is_refused(settings):
    with pytest.raises(errors.LinecallError):
        connect.sample(**settings)


def test_an_undecided_column_can_be_told_from_a_full_one():
    board = connect.Game(moves=[3] * 6).to_array()
    scores = connect.scores([board], all=True, book=False, budget=0)
    assert (scores.data == connect.UNDECIDED).tolist() == [[True] * 3 + [False] + [True] * 3]
    assert scores.mask.all()
    empty = np.zeros((1, 6, 7), int)
    assert connect.scores(empty, all=True, weak=True).tolist() == [[-1, -1, 0, 1, 0, -1, -1]]
