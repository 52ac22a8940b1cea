import json
import pickle
from pathlib import Path
from xml.etree import ElementTree

import linecall
import numpy as np
import pandas as pd
import pytest
from linecall import Fault, connect, dominoes

ROWS = [[2, 2, 0], [1, 1, 1]]
HAND = {
    "hands": [["6-6", "4-1"], ["6-4", "3-3"]],
    "moves": [{"player": 0, "tile": "6-6"}, {"player": 1, "pass": True}],
    "hand_size": 2,
}
CALLS = [
    (connect.judge, {"board": ROWS, "x": 3}),
    (connect.audit, {"moves": "12121212"}),
    (connect.reconstruct, {"board": ROWS, "x": 3}),
    (dominoes.judge, {"tiles": [12, 23, 45]}),
    (dominoes.audit, HAND),
    (dominoes.reconstruct, {"tiles": [12, 45, 24]}),
]


@pytest.mark.parametrize(
    "board",
    [
        ROWS,
        "22+/111",
        "oo.\nxxx",
        ("22+", "111"),
        np.array(ROWS, np.float32),
        [np.array(row) for row in ROWS],
        pd.DataFrame(ROWS),
        {"board": [2, 2, 0, 1, 1, 1], "rows": np.int64(2), "columns": 3},
    ],
)
def test_a_board_may_come_in_any_form(board):
    verdict = connect.judge(board, x=3)
    assert (verdict.outcome, verdict.code, verdict.full, verdict.ok) == ("first", 1, False, True)
    assert verdict.lines == [connect.Line(1, [(1, 0), (1, 1), (1, 2)])]


def test_each_verb_gives_attributes():
    audit = connect.audit([0, 1, 0, 1, 0, 1, 0, 1])
    assert (audit.winner, audit.faults, audit.ok) == (1, [Fault("move_after_end", 7)], False)
    assert connect.reconstruct("2+", first="either").first == 2
    assert connect.reconstruct("2+").reason_code == "counts"
    assert connect.reconstruct("21/12", x=3, budget=0).reachable == "undecided"
    assert dominoes.judge([12, "2-3", (3, 2)]).fault == Fault("duplicate", 2)
    assert dominoes.judge("12-10", set=12).ends == [[10, 12]]
    assert dominoes.audit(HAND).faults == [Fault("illegal_pass", 1)]
    assert dominoes.audit(HAND, rules="cuban").faults == [Fault("bad_deal", None)]
    assert dominoes.reconstruct([12, 23], start=3).train == [[3, 2], [2, 1]]
    longest = dominoes.reconstruct([12, 23, 55], longest=True)
    assert (longest.possible, longest.length, longest.proven) == (False, 2, True)


@pytest.mark.parametrize(("verb", "record"), CALLS)
def test_a_result_is_the_command_s_line_and_pickles(verb, record, command):
    game = verb.__module__.split(".")[1]
    [line] = command(game, verb.__name__, text=json.dumps(record))
    result = pickle.loads(pickle.dumps(verb))(record)
    assert result.to_dict() == {**line, "source": "argument"}
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, repr(copy), str(copy)) == (result, repr(result), str(result))
    assert ElementTree.fromstring(copy._repr_svg_()).tag.endswith("svg")


def test_errors_carry_their_code_and_place():
    with pytest.raises(linecall.ReadError, match="beneath") as caught:
        connect.judge("...\n.x.\no.o")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.code, error.line, error.column) == (
        linecall.ReadError,
        "floating",
        2,
        2,
    )


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: connect.judge(ROWS, x=-1), "bad_field"),
        (lambda: connect.judge(ROWS, rows=4_000_000_000), "limit"),
        (lambda: connect.audit("4", first="either"), "bad_field"),
        (lambda: connect.judge("1/2\n2/1"), "many_records"),
        (lambda: connect.judge_files("games", format="tiles"), "bad_field"),
        (lambda: dominoes.judge([]), "no_tiles"),
        (lambda: dominoes.reconstruct([12], start=99), "bad_field"),
        (lambda: dominoes.audit(HAND, points="most"), "bad_field"),
    ],
)
def test_bad_calls_are_refused(call, code):
    with pytest.raises(ValueError) as caught:
        call()
    assert caught.value.code == code


def test_wrong_types_and_names_are_type_errors():
    with pytest.raises(TypeError, match="_files"):
        connect.judge(Path("boards.txt"))
    with pytest.raises(TypeError, match="no option 'X'"):
        connect.judge(ROWS, X=3)
    with pytest.raises(TypeError):
        connect.judge(ROWS, 3)


def test_files_are_read_lazily_and_a_bad_record_keeps_its_place(tmp_path, caplog):
    results = connect.audit_files(tmp_path, threads=2)
    (tmp_path / "b.txt").write_text("4455667\n44?5\n4453\n")
    (tmp_path / "a.jsonl").write_text('{"moves": "4", "forfeit": true}\n')
    results = list(results)
    table = pd.DataFrame(results)
    assert table["ending"].fillna("").tolist() == ["forfeit", "line", "", "unfinished"]
    assert table["record"].tolist() == [1, 1, 2, 3]
    error = results[2].error
    assert (error.code, error.source, error.line, error.column) == (
        "bad_move",
        str(tmp_path / "b.txt"),
        2,
        3,
    )
    assert not results[2].ok and pickle.loads(pickle.dumps(results)) == results
    assert "read each line as a game" in caplog.text


def test_names_stay_text_in_pictures():
    name = '<script>"&\x1b'
    svg = connect.audit({"moves": "4455667", "players": [name, "b"]}).to_svg()
    root = ElementTree.fromstring(svg)
    assert not [node for node in root.iter() if node.tag.endswith("script")]
    assert '<script>"&' in "".join(root.itertext())
