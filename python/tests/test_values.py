"""What NumPy and pandas hand over is read rightly, or refused as a LinecallError."""

import logging
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from linecall import IllegalMove, LinecallError, ReadError, connect, dominoes

WIN = [3, 3, 4, 4, 5, 5, 6]
BOARD = [[2, 2, 0], [1, 1, 1]]


def test_a_row_of_a_frame_is_a_record():
    frame = pd.DataFrame(
        {
            "id": [7, 8],
            "moves": [np.array(WIN), "44"],
            "winner": pd.array([2, None], "Int64"),
            "player1": "ann",
            "player2": ["bo", pd.NA],
            "played": pd.to_datetime(["2024-01-01", None]),
        }
    )
    for rows in ([row for _, row in frame.iterrows()], frame.itertuples()):
        first, second = map(connect.audit, rows)
        assert (first.id, first.players, first.checked) == ("7", ["ann", "bo"], ["moves", "result"])
        assert first.faults == [("wrong_result", None)]
        assert (second.moves, second.players, second.checked) == (2, None, ["moves"])


def test_a_row_of_cells_is_a_board_with_its_claim():
    row = pd.Series({**{f"pos_{i}": float(i > 37) for i in range(42)}, "winner": -1.0})
    assert connect.judge(row).outcome == connect.judge(row[:42]).outcome == "first"
    assert connect.audit(row).faults == [("wrong_result", None)]
    assert connect.audit(pd.Series(WIN)).winner == 1


def test_map_and_format_are_keywords(tmp_path, caplog):
    record = {"game": {"actions": WIN}, "result": "0-1"}
    with caplog.at_level(logging.INFO):
        assert not connect.audit(record, map={"moves": "game.actions"}).ok
    assert '"winner": "result"' in caplog.text
    assert not connect.audit(record, map={"moves": "game.actions", "winner": "result"}).ok
    assert connect.audit({"moves": WIN, "winner": 2}, map={"winner": None}).ok
    assert connect.audit("4\n4\n5\n", format="one-game").moves == 3
    (tmp_path / "games.csv").write_text("no,tiles played\n5,66 64\n")
    [verdict] = dominoes.judge_files(tmp_path, map={"tiles": "tiles played", "id": "no"})
    assert (verdict.last_valid, verdict.id, verdict.source_line) == (1, "5", 2)


@pytest.mark.parametrize("kind", [np.longdouble, np.float16, np.uint64, Decimal])
def test_any_exact_number_is_read(kind):
    assert connect.audit([kind(column) for column in WIN]).winner == 1
    board = np.array([[kind(cell) for cell in row] for row in BOARD])
    assert connect.judge(board, x=3).code == connect.outcomes([board], x=3)[0] == 1


def holds_itself():
    values = []
    values += [values, values]
    return values


MASKED = np.ma.masked_equal(BOARD, 0)


@pytest.mark.parametrize(
    ("call", "code", "words"),
    [
        (lambda: connect.audit([3, pd.NA]), "bad_move", "<NA>"),
        (lambda: connect.audit([3, 2.5]), "bad_move", "2.5"),
        (lambda: connect.audit([Decimal("3.0000000000000000001")]), "bad_move", "Decimal"),
        (lambda: connect.audit(pd.NA), "missing_field", "no moves"),
        (lambda: connect.audit({"moves": pd.Timestamp(0)}), "bad_field", "Timestamp"),
        (lambda: connect.audit({"actions": WIN}), "missing_field", 'map={"moves": "actions"}'),
        (lambda: connect.audit({"moves": WIN, "winner": [1]}), "bad_field", "[1]"),
        (lambda: connect.audit(WIN, map={"mvoes": "a"}), "bad_field", "no role"),
        (lambda: connect.audit(holds_itself()), "limit", "64"),
        (lambda: connect.judge([[0, pd.NA], [1, 2]]), "bad_symbol", "<NA>"),
        (lambda: connect.judge([[0], [1, 2], [1, 2]]), "ragged", "row 1"),
        (lambda: connect.judge(MASKED), "bad_symbol", "<NA>"),
        (lambda: connect.outcomes([[[0], [1, 2]]]), "ragged", "differ"),
        (lambda: connect.outcomes([MASKED]), "bad_symbol", "index 0"),
        (lambda: connect.outcomes(MASKED.astype(bool)[None]), "bad_symbol", "index 0"),
        (lambda: connect.outcomes([[[0, pd.NA], [1, 2]]]), "bad_symbol", "index 0"),
        (lambda: dominoes.judge([12, pd.NA]), "bad_tile", "<NA>"),
        (lambda: dominoes.Train().play(2**70), "bad_tile", str(2**70)),
    ],
)
def test_an_error_names_what_was_passed_and_no_line(call, code, words):
    with pytest.raises(ReadError) as caught:
        call()
    assert (caught.value.code, caught.value.line) == (code, None)
    assert words in str(caught.value)


def test_a_huge_number_is_only_out_of_range():
    with pytest.raises(IllegalMove, match="no such column"):
        connect.Game().play(2**70)
    with pytest.raises(LinecallError):
        dominoes.Hand([[66], [65]], hand_size=1).play(2**70, 66, on=-(2**70))
    assert connect.audit([3, 2**70]).faults == [("no_such_column", 1)]
    assert connect.audit({"moves": WIN, "id": 2**70}).id == str(2**70)
