"""`Game` as a bot's rules engine, beside OpenSpiel."""

import copy
import pickle
import random

import numpy as np
import pyspiel
import pytest
from linecall import InvalidBoard, ReadError, connect, dominoes
from linecall.connect import Game

LAYOUTS = ["cells", "kaggle", "pettingzoo", "open_spiel", "planes"]


def test_masks_arrays_and_winning_columns_are_open_spiels():
    rng = random.Random(16)
    for _ in range(30):
        game, state = Game(), pyspiel.load_game("connect_four").new_initial_state()
        while not state.is_terminal():
            assert game.legal_mask().tolist() == list(map(bool, state.legal_actions_mask()))
            assert game.to_array("open_spiel").ravel().tolist() == state.observation_tensor(0)
            wins = [
                column for column in state.legal_actions() if any(state.child(column).returns())
            ]
            assert game.winning_columns() == wins
            game.play(column := rng.choice(state.legal_actions()))
            state.apply_action(column)
        assert not game.legal_mask().any() and game.winning_columns(1) == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_game_goes_on_from_a_board_in_any_layout(layout):
    played = Game(rows=4, columns=5, moves=[0, 0, 1, 1, 2])
    game = Game.from_board(played.to_array(layout), layout=layout, rows=4, columns=5)
    assert (game.key, game.to_move, game.moves) == (played.key, 2, [])
    assert (game.winning_columns(), game.winning_columns(1)) == ([], [3])
    game.play(4)
    game.play(3)
    audit = connect.audit(game)
    assert (audit.ending, audit.winner, audit.moves, audit.faults) == ("line", 1, 2, [])
    assert Game(**game.to_dict()) == pickle.loads(pickle.dumps(game)) == game


def test_copies_equality_and_keys():
    game, transposed = Game(moves=[0, 1, 2]), Game(moves=[2, 1, 0])
    other = copy.copy(game)
    assert other == game != transposed and game != "012"
    assert game.key == transposed.key == Game(moves=[6, 5, 4]).mirror_key != game.mirror_key
    other.play(3)
    assert (game.moves, other.undo(), other) == ([0, 1, 2], 3, game)
    assert len({game, other}) == 2


@pytest.mark.parametrize(
    ("board", "error"),
    [
        ([[1, 0], [0, 2]], InvalidBoard),
        ([[0, 0], [3, 0]], InvalidBoard),
        ([[0, 0, 0], [1, 0, 1]], ReadError),
        ([[2, 2], [1, 1]], ReadError),
        (np.zeros((2, 6, 7)), ReadError),
    ],
)
def test_what_is_no_position_is_refused(board, error):
    with pytest.raises(error):
        Game.from_board(board, x=2)


def test_a_hand_is_audited_as_it_is():
    hand = dominoes.Hand([["6-6"], ["1-2"]], hand_size=1)
    hand.play(0, "6-6")
    assert dominoes.audit(hand).points == 3
