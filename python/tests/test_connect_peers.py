"""Games played by kaggle-environments, OpenSpiel and PettingZoo, and judged by linecall."""

import copy
import json
import random

import kaggle_environments
import numpy as np
import pettingzoo
import pyspiel
import pytest
from kaggle_environments.errors import DeadlineExceeded
from linecall import connect

SIZES = [(6, 7, 4), (3, 3, 3), (2, 4, 4), (5, 9, 5), (8, 4, 3)]


def kaggle_episode(rng, size, mishap=None):
    """An episode, and the audit that its own statuses and rewards call for."""
    rows, columns, x = size
    configuration = {"rows": rows, "columns": columns, "inarow": x}
    if mishap == "cut off":
        configuration["episodeSteps"] = 4
    env = kaggle_environments.make("connectx", configuration)
    mishap_at, moves = rng.randrange(4), 0
    while not env.done:
        top = env.state[0].observation.board[:columns]
        action = rng.choice([column for column in range(columns) if not top[column]])
        full = [column for column in range(columns) if top[column]]
        bad = {
            "column": columns,
            "text": "left",
            "error": Exception(),
            "timeout": DeadlineExceeded(),
        }
        if mishap in bad and moves == mishap_at:
            action = bad[mishap]
        elif mishap == "full" and full:
            action = full[0]
        actions = [rng.randrange(columns), rng.randrange(columns)]
        actions[moves % 2] = action
        env.step(actions)
        moves += 1
    episode = json.loads(json.dumps(env.toJSON()))
    rewards = episode["rewards"]
    if None in rewards:
        return episode, ("forfeit", 2 - rewards.index(None), moves - 1)
    if 1 in rewards:
        return episode, ("line", rewards.index(1) + 1, moves)
    return episode, ("unfinished" if mishap == "cut off" else "draw", None, moves)


@pytest.fixture(scope="module")
def episodes():
    rng = random.Random(1)
    mishaps = [None] * 6 + ["column", "text", "error", "timeout", "full", "full", "cut off"]
    return [kaggle_episode(rng, size, mishap) for size in SIZES for mishap in mishaps]


def test_kaggle_s_episodes_agree(episodes, tmp_path, command):
    for index, (episode, _) in enumerate(episodes):
        (tmp_path / f"{index:03}.json").write_text(json.dumps(episode, indent=index % 2 or None))
    audits = command("connect", "audit", tmp_path)
    found = [
        (audit["ending"], audit["winner"], audit["moves"], audit["faults"]) for audit in audits
    ]
    assert found == [(*expected, []) for _, expected in episodes]
    assert {audit["ending"] for audit in audits} == {"line", "draw", "forfeit", "unfinished"}
    statuses = {status for episode, _ in episodes for status in episode["statuses"]}
    assert statuses == {"DONE", "INVALID", "ERROR", "TIMEOUT"}


def test_tampered_episodes_are_found(episodes):
    rng = random.Random(2)
    for original, (ending, winner, moves) in episodes:
        episode = copy.deepcopy(original)
        episode["rewards"] = [-1, 1] if winner == 1 else [1, -1]
        for agent, reward in zip(episode["steps"][-1], episode["rewards"], strict=True):
            agent["reward"] = reward
        assert connect.audit(episode).faults[-1:] == [("wrong_result", None)], ending

        if moves:
            episode, move = copy.deepcopy(original), rng.randrange(moves)
            board = episode["steps"][move + 1][0]["observation"]["board"]
            cell = rng.randrange(len(board))
            board[cell] = (board[cell] + 1) % 3
            assert connect.audit(episode).faults == [("wrong_board", move)]


def test_kaggle_s_observations(episodes):
    for episode, (ending, winner, _) in episodes:
        size = {name: episode["configuration"][name] for name in ("rows", "columns")}
        boards = [step[0]["observation"]["board"] for step in episode["steps"]]
        codes = connect.outcomes(
            boards, layout="kaggle", x=episode["configuration"]["inarow"], **size
        )
        assert codes.tolist() == [4] * (len(boards) - 1) + [winner if ending == "line" else 4]


@pytest.mark.parametrize("is_illegal", [False, True])
def test_game_arena_episodes_agree(is_illegal):
    rng = random.Random(3)
    env = kaggle_environments.make("open_spiel_connect_four")
    env.reset(2)
    env.step([{"submission": -1}] * 2)
    moves = 0
    while not env.done:
        mover = [agent.status for agent in env.state].index("ACTIVE")
        actions = [{"submission": -1}, {"submission": -1}]
        legal = env.os_state.legal_actions()
        actions[mover]["submission"] = 9 if is_illegal and moves == 3 else rng.choice(legal)
        env.step(actions)
        moves += 1
    episode = json.loads(json.dumps(env.toJSON()))
    audit, winner = connect.audit(episode), episode["rewards"].index(1) + 1
    expected = ("forfeit", winner, 3) if is_illegal else ("line", winner, moves)
    assert (audit.ending, audit.winner, audit.moves, audit.faults) == (*expected, [])


def ruling(env):
    audit = connect.audit(json.loads(json.dumps(env.toJSON())))
    return audit.ending, audit.winner, audit.moves, audit.forfeit_cause, audit.faults


MISHAPS = {"illegal_move": "left", "error": Exception(), "timeout": DeadlineExceeded()}


@pytest.mark.parametrize("cause", MISHAPS)
@pytest.mark.parametrize("moves", [0, 1, 2, 3])
@pytest.mark.parametrize("offender", [0, 1])
def test_either_agent_may_fail_at_any_turn(offender, moves, cause):
    env = kaggle_environments.make("connectx")
    for column in range(moves):
        env.step([column, column])
    actions = [5, 5]
    actions[offender] = MISHAPS[cause]
    env.step(actions)
    pieces = np.count_nonzero(env.state[0].observation.board)
    assert ruling(env) == ("forfeit", 2 - offender, pieces, cause, [])


@pytest.mark.parametrize("opening", [1, 2, 5, 6])
def test_kaggle_s_play_from_a_position(opening):
    rng, env = random.Random(opening), kaggle_environments.make("connectx")
    for _ in range(opening):
        env.step([rng.randrange(7)] * 2)
    env, moves = kaggle_environments.make("connectx", steps=[env.toJSON()["steps"][-1]]), 0
    while not env.done:
        board = env.state[0].observation.board
        env.step([rng.choice([column for column in range(7) if not board[column]])] * 2)
        moves += 1
    assert ruling(env) == ("line", env.toJSON()["rewards"].index(1) + 1, moves, None, [])


def arena(configuration, columns):
    env = kaggle_environments.make("open_spiel_connect_four", configuration)
    env.reset(2)
    for column in [-1, *columns]:
        env.step([{"submission": column}, {"submission": column}])
    return env


@pytest.mark.parametrize("is_strict", [False, True])
@pytest.mark.parametrize("moves", [1, 2])
@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"submission": 9}, "illegal_move"),
        ({"submission": None}, "illegal_move"),
        ({"submission": "3"}, "illegal_move"),
        ({"submission": -2}, "error"),
        (Exception(), "error"),
        (DeadlineExceeded(), "timeout"),
    ],
)
def test_game_arena_s_forfeits(action, cause, moves, is_strict):
    env, actions = arena({"strictMode": is_strict}, range(moves)), [{"submission": -1}] * 2
    actions[moves % 2] = action
    env.step(actions)
    # The environment voids an episode by giving no rewards.
    is_void = env.toJSON()["rewards"] == [None, None]
    assert connect.audit(json.loads(json.dumps(env.toJSON()))).void == is_void
    if is_void:
        assert ruling(env) == ("unfinished", None, moves, None, [])
    else:
        assert ruling(env) == ("forfeit", 2 - moves % 2, moves, cause, [])


@pytest.mark.parametrize("is_strict", [False, True])
@pytest.mark.parametrize("seat", [0, 1])
def test_an_agent_that_crashes_at_set_up_does_not_win(seat, is_strict):
    env = kaggle_environments.make("open_spiel_connect_four", {"strictMode": is_strict})
    env.reset(2)
    env.step([Exception() if agent == seat else {"submission": -1} for agent in (0, 1)])
    _, winner, _, _, faults = ruling(env)
    assert winner != seat + 1 and faults == []


def test_game_arena_s_other_endings():
    strict = arena({"strictMode": True}, [0])
    strict.step([{"submission": -1}, {"submission": 1, "thoughts": "?"}])
    assert ruling(strict) == ("forfeit", 1, 1, "illegal_move", [])
    three = arena({"openSpielGameString": "connect_four(x_in_row=3,columns=4)"}, [0, 1, 0, 1, 0])
    assert ruling(three) == ("line", 1, 5, None, [])
    assert ruling(arena({"initialActions": [3, 3]}, [4, 4, 5, 5, 6])) == ("line", 1, 7, None, [])
    assert ruling(arena({"episodeSteps": 5}, [0, 1, 2])) == ("unfinished", None, 3, None, [])


def test_game_arena_s_tampered_episodes_are_found():
    episode = json.loads(json.dumps(arena({}, [0, 1, 2]).toJSON()))
    stale = copy.deepcopy(episode)
    stale["steps"][3] = stale["steps"][2]
    assert connect.audit(stale).faults == [("wrong_board", 1)]
    episode["rewards"], episode["statuses"] = [1, -1], ["DONE", "DONE"]
    for agent, reward in zip(episode["steps"][-1], episode["rewards"], strict=True):
        agent.update(reward=reward, status="DONE")
    assert connect.audit(episode).faults == [("wrong_result", None)]


@pytest.mark.parametrize(("rows", "columns", "x"), SIZES)
def test_open_spiel_s_games_agree(rows, columns, x):
    rng = random.Random(4)
    game = pyspiel.load_game("connect_four", {"rows": rows, "columns": columns, "x_in_row": x})
    size = {"rows": rows, "columns": columns, "x": x}
    for _ in range(200):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        winner = {1: 1, -1: 2, 0: None}[state.returns()[0]]
        audit = connect.audit({"moves": state.history(), "board": str(state).split()}, **size)
        expected = ("line" if winner else "draw", winner, len(state.history()), [])
        assert (audit.ending, audit.winner, audit.moves, audit.faults) == expected
        tensor = np.array(state.observation_tensor(0), np.float32)
        planes = tensor.reshape(game.observation_tensor_shape())
        assert connect.outcomes([tensor], layout="open_spiel", **size) == [winner or 4]
        assert connect.outcomes([planes], layout="open_spiel", x=x) == [winner or 4]


def test_pettingzoo_s_observations():
    rng, env = random.Random(5), pettingzoo.make("aec", "classic/connect_four-v3")
    for _ in range(100):
        env.reset()
        while not any(env.terminations.values()):
            mask = env.observe(env.agent_selection)["action_mask"]
            env.step(rng.choice(np.flatnonzero(mask).tolist()))
        seen = [env.observe(agent)["observation"] for agent in env.agents]
        expected = [{1: 1, -1: 2, 0: 4}[env.rewards[agent]] for agent in env.agents]
        assert connect.outcomes(seen, layout="pettingzoo").tolist() == expected
