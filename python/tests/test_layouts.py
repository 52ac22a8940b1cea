"""Python's arrays and the command's files have the same layouts, and neither guesses one."""

import numpy as np
import pytest
from games import data_set
from linecall import ReadError, connect
from linecall.connect import Game

_, BOARDS, TRUTH = data_set(60)
BOARDS, CODES = np.array(BOARDS, np.int8), [won or 4 for won in TRUTH]
PLANES = np.stack([BOARDS == 1, BOARDS == 2], axis=1).astype(np.int8)
CLASHING = PLANES.copy()
CLASHING[7, :, 5, 0] = 1


def with_third(value):
    return np.concatenate([PLANES, np.full_like(PLANES[:, :1], value)], axis=1)


EITHER = {
    "one board's planes": PLANES[0],
    "one board's planes in a list": PLANES[:1],
    "planes": PLANES,
    "floats": PLANES.astype(np.float32),
    "booleans under two axes": PLANES.astype(bool).reshape(6, 10, 2, 6, 7),
    "a clash": CLASHING,
    "a third plane of 2": with_third(2),
    "a third plane of -1": with_third(-1),
    "a history of planes": np.concatenate([PLANES] * 4, axis=1),
    "empty planes": np.zeros((4, 2, 6, 7)),
    "empty at first": np.concatenate([np.zeros((3000, 2, 6, 7), np.int8), PLANES]),
    "two rows": PLANES[0, :, 4:],
    "players last": np.moveaxis(PLANES, 1, -1),
    "one board with players last": np.moveaxis(PLANES[0], 0, -1),
    "three planes last": np.moveaxis(with_third(0), 1, -1),
    "flat planes": PLANES.reshape(60, 84),
    "flat planes under two axes": with_third(0).reshape(6, 10, 126),
    "flat boards under two axes": BOARDS.reshape(6, 10, 42),
    "flat boards of another size": BOARDS[:, 1:].reshape(60, 35),
}


@pytest.fixture
def of_file(tmp_path):
    def judge(array, **options):
        np.save(tmp_path / "array.npy", array)
        reports = connect.judge_files(tmp_path / "array.npy", **options)
        return [report.get("code") or report.error.code for report in reports]

    return judge


@pytest.mark.parametrize("name", EITHER)
def test_what_could_be_either_is_ambiguous(name, of_file):
    array = EITHER[name]
    for given in array, array.tolist(), list(array), np.asfortranarray(array):
        for function in connect.outcomes, connect.scores:
            with pytest.raises(ReadError, match="layout") as caught:
                function(given, invalid="mark")
            assert caught.value.code == "ambiguous"
    assert of_file(array) == of_file(np.asfortranarray(array)) == ["ambiguous"]
    assert connect.outcomes(array, layout="cells", invalid="mark").shape == array.shape[:-2]


@pytest.mark.parametrize(
    ("array", "options", "codes"),
    [
        (BOARDS[0], {}, CODES[0]),
        (BOARDS[:2], {}, CODES[:2]),
        (BOARDS[:3], {}, CODES[:3]),
        (np.zeros((3, 6, 7)), {}, [4] * 3),
        (np.zeros((2, 5, 6, 7)), {}, [[4] * 5] * 2),
        (BOARDS.reshape(30, 2, 6, 7), {}, np.reshape(CODES, (30, 2))),
        (BOARDS.reshape(4, 5, 3, 6, 7), {}, np.reshape(CODES, (4, 5, 3))),
        (BOARDS[:, None], {}, np.reshape(CODES, (60, 1))),
        (BOARDS[..., None], {}, CODES),
        (BOARDS.reshape(6, 10, 42), {"layout": "kaggle"}, np.reshape(CODES, (6, 10))),
        (np.ones((2, 2, 1, 4)), {"layout": "cells"}, [[1, 1], [1, 1]]),
        (np.full((1, 2, 6, 1), 2), {"columns": 1}, [[2, 2]]),
        (np.ones((1, 4)), {"layout": "cells"}, 1),
        (np.ones((1, 4)), {"rows": 1, "columns": 4}, [1]),
        (with_third(-1), {"layout": "planes"}, CODES),
    ],
)
def test_what_has_one_reading_is_read(array, options, codes, of_file):
    for stored in array, np.array(array, order="F"):
        assert np.array_equal(connect.outcomes(stored, **options), codes)
        assert of_file(stored, **options) == np.ravel(codes).tolist()


def test_player_2_may_show_only_in_the_last_board(of_file):
    boards = np.zeros((4000, 2, 6, 7), np.int8)
    boards[-1, -1, 5, :4] = -1
    assert connect.outcomes(boards).ravel().tolist() == of_file(boards) == [4] * 7999 + [2]


@pytest.mark.parametrize("layout", ["planes", "open_spiel", "pettingzoo"])
def test_a_game_does_not_go_on_from_planes_with_no_layout(layout):
    planes = Game(moves=[3, 3, 4]).to_array(layout)
    for board in planes, [planes], planes.reshape(1, -1):
        with pytest.raises(ReadError) as caught:
            Game.from_board(board)
        assert caught.value.code == "ambiguous"
