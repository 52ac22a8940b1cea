"""Files that NumPy really wrote."""

import subprocess
import sys

import numpy as np
import pyarrow as pa
import pytest
from games import data_set, expected, found, padded
from linecall import connect, dominoes

COLUMNS, BOARDS, TRUTH = data_set(200)
BOARDS, CODES = np.array(BOARDS), [won or 4 for won in TRUTH]
GAMES = np.array(padded(COLUMNS["moves"]))
UNCLAIMED = [(None, won, moves, []) for _, won, moves, _ in expected(COLUMNS, TRUTH)]
PLANES = np.stack([BOARDS == 1, BOARDS == 2, BOARDS == 0], axis=1)
LAYOUTS = [
    ("planes", PLANES[:, :2]),
    ("planes", np.concatenate([PLANES[:, :2], np.ones_like(PLANES[:, :1])], axis=1)),
    ("open_spiel", PLANES[:, :, ::-1].astype(np.float32)),
    ("open_spiel", PLANES[:, :, ::-1].reshape(200, -1)),
    ("pettingzoo", np.moveaxis(PLANES[:, :2], 1, -1).astype(np.int8)),
    ("kaggle", BOARDS.reshape(200, 42)),
]


@pytest.fixture
def saved(tmp_path):
    def save(array):
        np.save(tmp_path / "array.npy", array)
        return tmp_path / "array.npy"

    return save


@pytest.mark.parametrize(
    ("games", "options"),
    [
        (GAMES, {}),
        (np.asfortranarray(GAMES.astype(">i2")), {"pad": -1}),
        (np.where(GAMES < 0, np.nan, GAMES).astype(np.float16), {}),
        (GAMES.astype(np.uint8), {"pad": 255}),
        (GAMES + 1, {"pad": 0, "base": 1}),
        (np.array(["".join(str(move + 1) for move in game) for game in COLUMNS["moves"]]), {}),
    ],
)
def test_padded_games(games, options, saved):
    assert found(connect.audit_files(saved(games), **options)) == UNCLAIMED


def test_padding_is_not_guessed(saved):
    [refused] = connect.audit_files(saved(GAMES + 1))
    assert "pad=0, base=1" in refused.error.message
    assert set(found(connect.audit_files(saved(GAMES + 1), pad=0))) == {"ambiguous"}
    assert connect.audit([3, -1, 3, -1], pad=-1).faults == [("no_such_column", 1)]


@pytest.mark.parametrize(("layout", "array"), LAYOUTS)
def test_layouts(layout, array, saved, command):
    assert connect.outcomes(array, layout=layout).tolist() == CODES
    assert connect.judge(array[0], layout=layout).code == CODES[0]
    for stored in array, np.asfortranarray(array), array.reshape(4, 50, *array.shape[1:]):
        reports = command("connect", "judge", saved(stored), "--layout", layout)
        assert [report["code"] for report in reports] == CODES
    assert [one.code for one in connect.judge_files(saved(array[7]), layout=layout)] == CODES[7:8]


def test_planes_that_clash_cost_one_board(saved):
    clash = PLANES[:3].copy()
    clash[1, :2, 5, 2] = True
    reports = connect.judge_files(saved(clash), layout="planes")
    assert [report.get("code") for report in reports] == [CODES[0], None, CODES[2]]


def test_a_large_array_in_fortran_order(saved):
    path = saved(np.asfortranarray(np.tile(BOARDS.reshape(200, 42), (600, 1))))
    assert path.stat().st_size > 32 << 20
    call = [sys.executable, "-m", "linecall", "connect", "judge", path, "--to", "code"]
    assert list(map(int, subprocess.check_output(call).split())) == CODES * 600


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_the_arrays_of_an_npz_are_columns(save, tmp_path):
    path, policy = tmp_path / "games.npz", np.random.default_rng(1).random((200, 7))
    names = {"id": COLUMNS["id"], "winner": COLUMNS["winner"], "policy": policy, "sizes": [1, 2]}
    save(path, moves=GAMES, board=BOARDS, **names)
    reports = list(connect.audit_files(path))
    assert found(reports) == expected(COLUMNS, TRUTH)
    assert reports[0].checked == ["moves", "board", "result"]

    def codes(**options):
        return [report.get("code") for report in connect.judge_files(path, **options)]

    save(path, BOARDS)
    assert codes() == CODES
    save(path, train=BOARDS[:150], test=BOARDS[150:])
    assert codes() == CODES
    save(path, boards=BOARDS, policy=policy, x=50)
    assert codes() == [4] * 200
    save(path, states=PLANES, policy=policy)
    [refused] = connect.judge_files(path, layout="planes")
    assert 'map={"board": "states"}' in refused.error.message
    assert codes(layout="planes", map={"board": "states"}) == CODES
    save(path, moves=GAMES, winner=TRUTH[1:])
    assert found(connect.audit_files(path)) == ["ragged"]


def test_a_pickle_is_not_loaded(saved):
    [refused] = connect.audit_files(saved(np.array([[3], [3, 4]], object)))
    assert "pad games to one length" in refused.error.message


def test_padded_tiles():
    tiles = np.array([[[0, 1], [0, 2], [-1, -1]], [[0, 1], [2, 3], [1, 1]]])
    assert pa.table(dominoes.judge_table(tiles, pad=-1))["last_valid"].to_pylist() == [1, 0]


def test_rows_of_two_halves_are_not_taken_for_games_of_two_tiles(saved):
    halves = np.array([[5, 5], [5, 4], [4, 6]])
    assert found(dominoes.judge_files(saved(halves))) == ["ambiguous"]
    assert [game.last_valid for game in dominoes.judge_files(saved(halves[None]))] == [2]
