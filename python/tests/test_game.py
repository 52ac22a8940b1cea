"""`Game` as a bot's rules engine, beside OpenSpiel."""

import copy
import json
import pickle
import random

import numpy as np
import pettingzoo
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
        (np.zeros((3, 42)), ReadError),
    ],
)
def test_what_is_no_position_is_refused(board, error):
    with pytest.raises(error):
        Game.from_board(board, x=2)


def test_a_hand_is_audited_as_it_is():
    hand = dominoes.Hand([["6-6"], ["1-2"]], hand_size=1)
    hand.play(0, "6-6")
    assert dominoes.audit(hand).points == 3


def test_the_size_of_a_board_is_never_guessed_against_the_caller():
    played = Game(moves=[3, 3, 4])
    assert Game.from_board(played.to_array("kaggle")[None]).key == played.key
    assert len(Game.from_board(np.zeros((7, 6))).legal_columns()) == 6
    assert len(Game.from_board(np.zeros((1, 42)), rows=1, columns=42).legal_columns()) == 42
    for wrong in {"rows": 6, "columns": 7}, {"to_move": 0}, {"layout": "openspiel"}:
        with pytest.raises(ReadError, match=next(iter(wrong))):
            Game.from_board(np.zeros((7, 6)), **wrong)


def test_an_array_from_the_movers_side_is_pettingzoos_observation():
    game, environment = Game(), pettingzoo.make("aec", "classic/connect_four-v3")
    environment.reset()
    for column in 3, 3, 4, 0, 4:
        game.play(column)
        environment.step(column)
        seen = environment.observe(environment.agent_selection)["observation"]
        assert np.array_equal(game.to_array("pettingzoo", player=game.to_move), seen)


def test_options_for_reading_do_not_change_a_game():
    game = Game.from_board(Game(moves=[3, 3, 4]).board, to_move=np.int64(2))
    game.play(2)
    options = {"base": 1, "bottom_first": True, "symbols": "0,2,1"}
    assert connect.convert(game, **options) == connect.convert(json.dumps(game.to_dict()))
    assert connect.solve(game, **options).score == connect.solve("4453").score
    assert Game(moves=connect.convert("4453").moves).key == game.key
    with pytest.raises(ReadError, match="convert"):
        Game(moves="4453")


def test_a_start_that_is_no_position_spoils_its_game():
    floating, small = [[1] + [0] * 6] + [[0] * 7] * 5, [[0, 0], [1, 0]]
    for start in floating, small, "empty":
        with pytest.raises(ReadError, match="start_board"):
            connect.audit({"moves": [3, 3], "start_board": start})
        assert connect.audit({"moves": [3], "start_board": start}, map={"start_board": ""}).ok


def test_a_layout_that_may_branch_is_not_judged_as_a_line():
    hand = dominoes.Round([["5-5", "5-2"], ["5-1", "5-3"]], rules="all-fives", hand_size=2)
    hand.play(0, "5-5")
    with pytest.raises(ReadError, match="dominoes audit"):
        dominoes.judge(hand)
