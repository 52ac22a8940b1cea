"""The objects in a pandas frame are read as they are."""

import uuid

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from games import data_set, expected, found
from linecall import connect, dominoes

COLUMNS, _, TRUTH = data_set(300)
EXPECTED = expected(COLUMNS, TRUTH)
MOVE_ROWS = pd.DataFrame(
    {"game": name, "move": move, "winner": winner}
    for name, moves, winner in zip(*COLUMNS.values(), strict=True)
    for move in moves
)


def rows(table):
    return pa.table(table).to_pylist()


def mixed(frame):
    return frame.assign(note=[[1, "a", object()][row % 3] for row in range(len(frame))])


def hand(first, second, result):
    return {
        "hand_size": 1,
        "hands": {first: ["6-6"], second: ["1-2"]},
        "moves": [{"player": first, "tile": "6-6"}],
        "result": result,
    }


@pytest.mark.parametrize("make", [pd.DataFrame, pd.Series])
def test_each_dict_keeps_its_own_keys_in_its_own_order(make):
    hands = [
        hand("Ann", "Bo", {"winner": "Ann", "points": 3}),
        hand("Bo", "Ann", {"winner": "Bo", "points": 3}),
        hand("Cy", "Bo", {"points": 3}),
        hand("Cy", "Bo", {"winner": pd.NA, "points": 3}),
        hand("Ann", "Bo", {"winner": None}),
    ]
    reports = rows(dominoes.audit_table(make(hands)))
    assert [report["players"] for report in reports] == [list(one["hands"]) for one in hands]
    assert [report["winner"] for report in reports] == [0] * 5
    assert [report["ok"] for report in reports] == [True] * 4 + [False]


@pytest.mark.parametrize("change", [lambda frame: frame, mixed])
@pytest.mark.parametrize("index", [[], "game", ["game", "winner"]])
def test_a_named_index_is_a_column(change, index):
    frame = change(MOVE_ROWS.set_index(index) if index else MOVE_ROWS)
    assert found(rows(connect.audit_table(frame, threads=2))) == EXPECTED


@pytest.mark.parametrize("change", [lambda frame: frame, mixed])
def test_an_index_that_is_a_range_is_a_column_too(change):
    frame = change(pd.DataFrame({"move": [3, 3, 3]}, pd.RangeIndex(5, 8, name="game")))
    assert found(rows(connect.audit_table(frame))) == [(game, None, 1, []) for game in "567"]
    assert frame.index.name == "game" and "game" not in frame


@pytest.mark.parametrize(
    "key", [lambda n: pd.Timestamp(n, unit="s"), lambda n: uuid.UUID(int=n), lambda n: b"%d" % n]
)
def test_keys_of_any_type_keep_games_apart(key):
    frame = mixed(pd.DataFrame({"game": [key(n) for n in (1, 1, 2)], "move": [3, 3, 3]}))
    assert [report["moves"] for report in rows(connect.audit_table(frame))] == [2, 1]


def test_a_mixed_column_changes_nothing_else():
    frame = pd.DataFrame(
        {
            "id": [7.0, np.nan, 9.0],
            "moves": np.array([4455667, 44, 444455556], np.float32),
            "host": ["ann", "bo", "cy"],
            "winner": pd.array([1, None, None], "Int64"),
        }
    )
    for data in frame, mixed(frame):
        reports = found(rows(connect.audit_table(data)))
        assert reports == [("7", 1, 7, []), (None, None, 2, []), "bad_move"]


def test_games_may_be_written_in_several_ways():
    games = [[3, 3], "445", np.array([3]), (3, 4, 5, 6), None]
    for data in pd.DataFrame({"moves": games}), pd.Series(games):
        assert [report["moves"] for report in rows(connect.audit_table(data))] == [2, 3, 1, 4, None]


def test_two_columns_of_one_name_are_refused():
    with pytest.raises(ValueError, match="twice"):
        connect.audit_table(pd.DataFrame([["44", "45"]], columns=["moves", "moves"]))


def test_a_series_named_board_holds_boards():
    # As moves, the third would be into a full column.
    [report] = rows(
        connect.solve_table(pd.Series([[0, 0, 0, 0]], name="board"), rows=2, columns=2, x=2)
    )
    assert (report["to_move"], report["plies"]) == (1, 3)
