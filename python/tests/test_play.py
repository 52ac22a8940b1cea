import pickle
import random

import pytest
from linecall import IllegalMove, connect, dominoes


def refusal(move, *arguments, **options):
    with pytest.raises(IllegalMove) as caught:
        move(*arguments, **options)
    return caught.value.code, caught.value.index


def test_a_game_refuses_bad_moves_and_takes_moves_back():
    game = connect.Game(rows=2, columns=3, x=2, first=2)
    assert [game.play(0), game.play(0)] == [(1, 0), (0, 0)]
    assert refusal(game.play, 0) == ("column_full", 2)
    assert refusal(game.play, -1) == ("no_such_column", 2)
    assert (game.legal_columns(), game.to_move, game.ending) == ([1, 2], 2, "unfinished")
    game.play(1)
    game = pickle.loads(pickle.dumps(game))
    assert (game.board, game.winner, game.ending) == ([[1, 0, 0], [2, 2, 0]], 2, "line")
    assert refusal(game.play, 2) == ("move_after_end", 3)
    assert connect.audit(game.to_dict()).winner == 2
    assert "[2][2]" in str(game)
    assert (game.undo(), game.winner, game.moves) == (1, None, [0, 0])


def test_a_train_keeps_both_readings_of_an_unnamed_end():
    train = dominoes.Train(set=6)
    for tile in (12, "2-3", (1, 3)):
        train.play(tile)
    train = pickle.loads(pickle.dumps(train))
    assert train.open_ends == [(1, 1), (3, 3)]
    assert train.fits(14) and train.fits(34) and not train.fits(45)
    assert refusal(train.play, 21) == ("duplicate", 3)
    assert refusal(train.play, 14, on=4) == ("no_match", 3)
    assert refusal(train.play, 17) == ("outside_set", 3)
    train.play(34, on=3)
    assert train.open_ends == [(3, 4)] and (0, 4) in train.fitting_tiles()


def test_a_hand_is_played_to_its_score():
    assert refusal(dominoes.Hand, [[66], [66]], hand_size=1) == ("bad_deal", None)
    hand = dominoes.Hand([[66, 41], [55, 33]], rules="draw", hand_size=2)
    hand.play(0, 66)
    assert refusal(hand.pass_turn, 1) == ("illegal_pass", 1)
    hand.draw(1, 64)
    hand = pickle.loads(pickle.dumps(hand))
    assert hand.legal_moves() == [{"player": 1, "tile": [4, 6], "on": 6}]
    hand.play(1, 64)
    hand.play(0, 41)
    assert (hand.result, hand.turn, hand.held) == (("out", 0, 16), None, [[], [(5, 5), (3, 3)]])


def test_a_hand_s_record_passes_its_audit():
    rng = random.Random(1)
    tiles = [(low, high) for high in range(7) for low in range(high + 1)]
    for _ in range(50):
        rng.shuffle(tiles)
        hand = dominoes.Hand([tiles[:5], tiles[5:10], tiles[10:15]], rules="draw", points="all")
        while moves := hand.legal_moves():
            hand.apply(rng.choice(moves))
        audit = dominoes.audit(hand.to_dict())
        assert (audit.ending, audit.winner, audit.points, audit.faults) == (*hand.result, [])


def test_a_hand_keeps_its_moves_as_given_and_apart_from_its_copies():
    hand = dominoes.Hand([[12, 13, 55], [23, 44, 14]], hand_size=3)
    hand.play(0, 12, on=2)
    hand.play(1, 23)
    given = [{"player": 0, "tile": [1, 2], "on": 2}, {"player": 1, "tile": [2, 3]}]
    other = hand.copy()
    assert [other.undo(), other.undo(), other.undo()] == [*reversed(given), None]
    assert (other.layout, other.open_ends) == ([], [])
    assert (hand.layout, hand.open_ends) == ([(1, 2), (2, 3)], [(1, 3)])
    assert hand.to_dict()["moves"] == given
