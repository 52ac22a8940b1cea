"""Fives and matches: move by move, and as the `dominoes` package plays them."""

import copy
import pickle
import random

import dominoes as peer
import pytest
from linecall import IllegalMove, dominoes


def played_out(game):
    """A hand of the peer's as a record. It leaves the passes out."""
    hands = [[[tile.first, tile.second] for tile in hand] for hand in game.hands]
    moves = []
    if game.board:
        # The first hand of a series starts with the double six already laid.
        hands[game.starting_player].append([6, 6])
        moves.append({"player": game.starting_player, "tile": [6, 6]})
    while game.result is None:
        tile, is_left = random.choice(game.valid_moves)
        on = (game.board.left_end() if is_left else game.board.right_end()) if moves else None
        moves.append({"player": game.turn, "tile": [tile.first, tile.second], "on": on})
        game.make_move(tile, is_left)
    return {"hands": hands, "moves": moves}


def test_matches_of_the_dominoes_package_are_clean_with_its_totals():
    random.seed(15)
    for _ in range(100):
        series, rounds = peer.Series(target_score=150), []
        game = series.games[0]
        while game is not None:
            rounds.append(played_out(game))
            game = series.next_game()
        winner = int(series.scores[1] > series.scores[0])
        record = {
            "rules": {"preset": "partnership", "points": "all"},
            "target": 150,
            "next_lead": "winner",
            "rounds": rounds,
            "result": {"winner": winner, "totals": series.scores},
        }
        audit = dominoes.audit(record)
        assert (audit.ending, audit.winner, audit.faults) == ("won", winner, [])
        assert audit.totals == series.scores

        longer = dominoes.audit({**record, "rounds": [*rounds, rounds[0]]})
        assert [(fault.code, fault.round) for fault in longer.faults] == [
            ("round_after_end", len(rounds))
        ]


def test_a_round_says_what_each_move_would_score():
    hands = [["3-2", "1-3", "3-4", "0-0"], ["2-1", "3-3", "6-6", "5-5"]]
    hand = dominoes.Round(hands, rules="all-fives", hand_size=4)
    plays = [(0, "3-2", None), (1, "2-1", None), (0, "1-3", "2-1"), (1, "3-3", "1-3")]
    assert [hand.play(seat, tile, on=on) for seat, tile, on in plays] == [5, 0, 0, 0]
    assert hand.count == 9
    assert sorted(move.get("score", 0) for move in hand.legal_moves()) == [0, 10]

    with pytest.raises(IllegalMove):
        hand.play(0, "0-0")
    for other in (copy.copy(hand), pickle.loads(pickle.dumps(hand))):
        assert other.play(0, "3-4", on="3-2") == 10
        assert dominoes.audit(other.to_dict()).counts == [5, 4, 6, 9, 10]
        assert (other.scored, hand.scored) == ([15, 0], [5, 0])
        assert other.undo()["tile"] == [3, 4]
        assert other.to_dict() == hand.to_dict()


@pytest.mark.parametrize("rules", ["block", "draw", "cuban", "all-fives", "muggins", "five-up"])
def test_a_bot_needs_no_rule_to_play_a_match(rules):
    rng = random.Random(15)
    match = dominoes.Match(["Ann", "Bo", "Cy", "Di"], target=100, seed=7, rules=rules)
    while match.turn is not None:
        view = match.view(match.turn)
        assert len(view.held) == view.tiles_held[view.seat]
        seen = [
            move["draw"] for move in view.moves if move["player"] != view.seat and "draw" in move
        ]
        assert all(drawn is True for drawn in seen)
        match.apply(rng.choice(view.legal_moves))
    audit = dominoes.audit(match.to_dict())
    assert (audit.ending, audit.winner, audit.faults) == ("won", match.winner, [])
    assert audit.totals == match.totals and match.totals[match.winner] >= 100
    assert audit.players == ["Ann", "Bo", "Cy", "Di"]
    assert pickle.loads(pickle.dumps(match)).to_dict() == match.to_dict()
    with pytest.raises(IllegalMove):
        match.apply({"player": 0, "pass": True})


def test_a_hand_is_copied_and_taken_back():
    hand = dominoes.Hand([["6-6", "1-2"], ["6-4", "0-0"]], hand_size=2)
    hand.play(0, "6-6")
    before, other = hand.to_dict(), copy.copy(hand)
    other.play(1, "6-4")
    assert (hand.result, other.result) == (None, ("blocked", 1, 3))
    assert other.undo()["tile"] == [4, 6]
    assert (other.to_dict(), other.result, other.turn) == (before, None, 1)
