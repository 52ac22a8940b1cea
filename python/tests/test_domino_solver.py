"""`solve`, `deduce` and `review` on hands in play, and beside the `dominoes` package."""

import math
import pickle
import random

import dominoes as peer
import pytest
from linecall import ReadError, dominoes


def late_position(seed):
    """A game of the peer's after 14 random moves, and its record."""
    random.seed(seed)
    game = peer.Game.new(starting_player=seed % 4)
    hands = [[[tile.first, tile.second] for tile in hand] for hand in game.hands]
    moves = []
    for _ in range(14):
        seat, (tile, is_left) = game.turn, random.choice(game.valid_moves)
        on = (game.board.left_end() if is_left else game.board.right_end()) if moves else None
        moves.append({"player": seat, "tile": [tile.first, tile.second], "on": on})
        if game.make_move(tile, is_left):
            return late_position(seed + 100)
    return game, {"hands": hands, "moves": moves}


@pytest.mark.parametrize("seed", range(8))
def test_values_are_the_peers(seed):
    game, record = late_position(seed)
    solution = dominoes.solve(record, rules="partnership", points="all", opener="any", all=True)
    assert len(solution.options) == len(game.valid_moves)
    assert solution.value == peer.search.alphabeta(game)[1]
    assert pickle.loads(pickle.dumps(solution)).to_dict() == solution.to_dict()


def test_a_round_that_draws_needs_the_order_of_its_boneyard():
    hands = [["2-2", "0-2"], ["0-0", "0-1"]]
    hand = dominoes.Round(hands, rules="draw", set=2, hand_size=2, reserve=0)
    hand.play(0, "2-2")
    with pytest.raises(ReadError, match="boneyard") as refusal:
        dominoes.solve(hand)
    assert refusal.value.code == "no_position"
    # Seat 1 draws until it can lay 1-2. Seat 0 then goes out, and scores what seat 1 is left with.
    assert dominoes.solve(hand, boneyard=["1-2", "1-1"]).value == 1
    assert dominoes.solve(hand, boneyard=["1-1", "1-2"]).value == 3


def test_a_match_in_play_is_deduced_from_one_seat():
    match = dominoes.Match(
        ["Ann", "Bo", "Cy", "Di"], rules="partnership", opener="any", target=100, seed=3
    )
    deduction = dominoes.deduce(match, seat="Bo")
    assert deduction.deals == math.comb(21, 7) * math.comb(14, 7)
    assert len(deduction.chances) == 21
    for chances in deduction.chances.values():
        assert chances == pytest.approx([1 / 3, 0, 1 / 3, 1 / 3])


def test_a_cost_is_the_gap_to_the_best_option():
    hands = [["6-6", "3-6", "1-5"], ["5-6", "1-2", "2-2"]]
    hand = dominoes.Round(hands, rules="block", hand_size=3)
    for seat, tile in enumerate(["6-6", "5-6"]):
        hand.play(seat, tile)
    values = {tuple(it["tile"]): it["value"] for it in dominoes.solve(hand, all=True).options}
    hand.play(0, "1-5")
    choice = dominoes.review(hand, samples=0).choices[-1]
    assert (choice["move"], choice["player"], choice["expected_cost"]) == (2, 0, None)
    assert choice["cost"] == max(values.values()) - values[1, 5]


def test_the_move_that_reaches_the_target_is_not_blamed():
    # The lead scores 10 and wins the match, though 1-1 may be better for the hand.
    hand = {"hands": [["5-5", "1-1"], ["5-6", "1-6"]], "moves": [{"player": 0, "tile": "5-5"}]}
    rules = {"rules": "all-fives", "hand_size": 2, "reserve": 24, "opener": "any"}
    won, going_on = ({**rules, "target": target, "rounds": [hand]} for target in (10, 15))
    assert [len(dominoes.review(it, samples=0).choices) for it in (won, going_on)] == [0, 1]
    with pytest.raises(ReadError, match="the match is over"):
        dominoes.solve(won)
