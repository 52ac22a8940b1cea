"""Hands played by the `dominoes` package and by OpenSpiel, and audited by linecall."""

import random
import re

import dominoes as peer
import pyspiel
import pytest
from linecall import IllegalMove, dominoes


def sparse(record):
    """The same record with its ends and passes left out."""
    plays = [
        {"player": move["player"], "tile": move["tile"]}
        for move in record["moves"]
        if "tile" in move
    ]
    return {**record, "moves": plays}


def peer_hand():
    game = peer.Game.new(starting_player=random.randrange(4))
    hands = [[[tile.first, tile.second] for tile in hand] for hand in game.hands]
    moves = []
    while game.result is None:
        seat, (tile, is_left) = game.turn, random.choice(game.valid_moves)
        on = (game.board.left_end() if is_left else game.board.right_end()) if moves else None
        moves.append({"player": seat, "tile": [tile.first, tile.second], "on": on})
        game.make_move(tile, is_left)
        while game.result is None and (seat := (seat + 1) % 4) != game.turn:
            moves.append({"player": seat, "pass": True})
    # Its points are positive for team 0, and a win by going out may be worth none.
    player, is_out, points = game.result
    winner = player % 2 if is_out else None if points == 0 else int(points < 0)
    record = {"rules": "partnership", "hands": hands, "moves": moves}
    return record, ("out" if is_out else "blocked", winner, abs(points))


def test_the_dominoes_package_agrees_on_1000_hands():
    random.seed(1)
    endings = set()
    for _ in range(1000):
        record, expected = peer_hand()
        claimed = {**record, "result": {"winner": expected[1], "points": expected[2]}}
        for form in (record, claimed, sparse(claimed)):
            audit = dominoes.audit(form, points="all")
            assert (audit.ending, audit.winner, audit.points, audit.faults) == (*expected, []), form
        audit = dominoes.audit(sparse(record), points="all")
        assert not audit.faults and audit.ending in (expected[0], "ambiguous")
        endings.add((expected[0], expected[1]))
    assert len(endings) == 5


def as_move(action):
    seat, low, high, on = re.fullmatch(
        r"p(\d) tile:\((\d)\.0, (\d)\.0\) pip:(\w+)(?:\.0)?", action
    ).groups()
    move = {"player": int(seat), "tile": [int(low), int(high)]}
    return move if on == "None" else {**move, "on": int(on)}


@pytest.mark.parametrize(
    ("name", "rules"), [("python_block_dominoes", "block"), ("python_team_dominoes", "partnership")]
)
def test_open_spiel_agrees_on_the_legality_of_1000_hands(name, rules):
    import open_spiel.python.games  # noqa: F401 (registers the games)

    rng, game = random.Random(2), pyspiel.load_game(name)
    for _ in range(1000):
        state, actions = game.new_initial_state(), []
        while state.is_chance_node():
            action = rng.choice(state.legal_actions())
            actions.append(state.action_to_string(action))
            state.apply_action(action)
        hands = [[[int(low), int(high)] for low, high in tiles] for tiles in state.hands]
        hand = dominoes.Hand(hands, rules=rules)
        while not state.is_terminal():
            while hand.turn not in (None, state.current_player()):
                hand.pass_turn(hand.turn)
            legal = {state.action_to_string(action): action for action in state.legal_actions()}
            ours = [move for move in hand.legal_moves() if move["player"] == state.current_player()]
            assert set(map(str, ours)) == {str(as_move(action)) for action in legal}
            actions.append(rng.choice(sorted(legal)))
            hand.apply(as_move(actions[-1]))
            state.apply_action(legal[actions[-1]])
        with pytest.raises(IllegalMove, match="over"):
            hand.pass_turn(0)

        audit = dominoes.audit("\n".join(actions))
        assert (audit.ending, audit.winner, audit.points, audit.faults) == (*hand.result, [])
        assert not dominoes.audit(sparse(hand.to_dict())).faults
        # OpenSpiel's score is right only for a blocked hand.
        if audit.ending == "blocked":
            assert state.returns()[0] == audit.points * (1 if audit.winner == 0 else -1)
