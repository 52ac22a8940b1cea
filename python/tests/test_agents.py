"""Agents play here as they do in Kaggle's own package, and functions play as agents do."""

import logging

import pyarrow
import pytest
from linecall import ReadError, connect

OPEN = "[n for n in range(c.columns) if not o.board[n]]"
OPPONENT = f"def act(o, c):\n    columns = {OPEN}\n    return columns[o.step * 5 % len(columns)]"

AGENTS = {
    "no argument": "def act():\n    return 2",
    "one argument": "def act(o):\n    return o['board'].index(0)",
    "the last callable": "def a():\n    return 1\ndef b():\n    return 5\ndef a():\n    return 3",
    "a class": "class Act(int):\n    def __new__(cls, o, c):\n        return o.step % c.columns",
    "an instance": "class A:\n    def __call__(self, o, c):\n        return o.mark\nact = A()",
    "a method": "class A:\n    def act(self, o, c):\n        return o.step % 5\nact = A().act",
    "an import last": "def act():\n    return 1\nfrom math import sqrt",
    "an import beside it": "from beside import act",
    "a late import": "def act():\n    import late\n    return 1",
    "None": "def act():\n    pass",
    "NumPy": "import numpy\ndef act():\n    return numpy.int64(3)",
    "True": "def act():\n    return True",
    "text": "def act():\n    return '3'",
    "negative": "def act():\n    return -1",
    "off the board": "def act(o, c):\n    return c.columns",
    "globals": "calls = []\ndef act():\n    calls.append(1)\n    return len(calls) % 5",
    "a main block": "def act():\n    return 1\nif __name__ == '__main__':\n    act = None",
    "__file__": "here = __file__\ndef act():\n    return 1",
    "no function": "act = 3",
    "bad syntax": "def act(:",
    "prints": "print(5)\ndef act(o):\n    print(6)\n    return o.step % 3",
    "copies": "def act(o, c):\n    o.board[:] = [1] * 42\n    c.columns -= 1\n    return c.columns",
    "annotations": "def act(o: int):\n    return int(act.__annotations__['o'] is int)",
    "the fields": """def act(o, c):
    seen = [sorted(o), sorted(c), o.remainingOverageTime, o.step, o.mark, o.board]
    seen += [c[name] for name in sorted(c)]
    return sum(repr(seen).encode()) % c.columns""",
    "Kaggle's helpers": f"""from kaggle_environments.envs.connectx.connectx import is_win
def act(o, c):
    return max({OPEN}, key=lambda n: is_win(o.board, n, o.mark, c, False))""",
}


def verdict(game):
    audit = connect.audit(game)
    assert audit.ok
    return audit.ending, audit.winner, audit.forfeit_cause, game["moves"][: audit.moves]


@pytest.mark.parametrize("kind", AGENTS)
def test_an_agent_plays_as_in_kaggle_environments(kind, tmp_path):
    from kaggle_environments import make

    files = {"agent": AGENTS[kind], "other": OPPONENT, "beside": OPPONENT, "late": ""}
    for name, source in files.items():
        (tmp_path / f"{name}.py").write_text(source)
    agents = [str(tmp_path / f"{name}.py") for name in ("agent", "other")]
    rows, columns, x = (5, 6, 3) if len(kind) % 2 else (6, 7, 4)
    ours = connect.play(agents, openings=0, rows=rows, columns=columns, x=x, threads=1)
    for game, seats in zip(ours, [agents, agents[::-1]], strict=True):
        episode = make("connectx", {"rows": rows, "columns": columns, "inarow": x})
        with pytest.MonkeyPatch.context() as patch:
            # Kaggle leaves the folder on the path if an agent fails to load.
            patch.syspath_prepend("")
            episode.run(seats)
        assert verdict(game) == verdict(connect.convert(episode.toJSON()))


def test_an_agent_s_own_modules_are_loaded_anew_for_each_game(tmp_path):
    (tmp_path / "state.py").write_text("calls = []")
    source = "from state import calls\ndef act():\n    calls.append(1)\n    return len(calls) % 7"
    (tmp_path / "main.py").write_text(source)
    games = connect.play(tmp_path, leftmost, openings=0, rounds=3, threads=1)
    assert [row["distinct"] for row in connect.standings(games)] == [2, 2]


def leftmost(observation):
    return observation.board.index(0)


def test_functions_play_and_their_games_are_reviewed(tmp_path, caplog):
    told = []
    players = {"left": leftmost, "broken": lambda: 1 / 0, "perfect": "solver"}
    options = {"rows": 4, "columns": 5, "openings": 2, "output": tmp_path / "games.jsonl"}
    with caplog.at_level(logging.WARNING):
        games = connect.play(players, progress=lambda *count: told.append(count), **options)
    assert "broken: fails a trial move" in caplog.text and "ZeroDivisionError" in games[0].log
    assert told == [(count, 12) for count in range(1, 13)]
    assert connect.play(players, **options) == games

    reviews = [connect.review(game) for game in games]
    rows = {row["player"]: row for row in connect.standings(reviews)}
    assert (rows["perfect"]["kept"], rows["perfect"]["losses"]) == (1, 0)
    assert rows["broken"]["forfeits_error"] == 8
    assert all(row.items() <= rows[row["player"]].items() for row in connect.standings(games))
    assert len(connect.review_table(games)) == 12
    with pytest.raises(ReadError, match="force=True"):
        connect.play(players, seed=1, **options)


def test_no_review_blames_a_given_move():
    # Any first move but the centre gives up the win.
    assert [it.move for it in connect.review({"moves": [0, 3]}).blunders][:1] == [0]
    given = connect.review({"moves": [0, 3], "given_moves": 2})
    assert (given.blunders, connect.standings([given])[0]["decided_moves"]) == ([], 0)
    with pytest.raises(ReadError, match="given_moves"):
        connect.audit({"moves": [0, 3], "given_moves": 3})


def test_grades_follow_the_published_values_of_the_first_move():
    # The centre wins, its neighbours draw, and the others lose (Allen 1990).
    grades = [connect.grade(lambda o, c, n=n: n, [[]])[0] for n in (0, 2, 3, 7)]
    assert [(it.played, it.kept, it.best, it.forfeit_cause) for it in grades] == [
        (0, False, False, None),
        (2, False, False, None),
        (3, True, True, None),
        (7, False, False, "illegal_move"),
    ]
    total = connect.grade_summary(grades)[-1]
    assert (total["positions"], total["forfeits"], total["critical"]) == (4, 1, 4)
    assert (total["kept"], total["random_kept"]) == (0.25, pytest.approx(1 / 7))


def test_a_random_player_gets_what_chance_is_said_to_give(command):
    size = {"rows": 4, "columns": 5, "count": 2000}
    *phases, total = connect.grade_summary(connect.grade("random", **size))
    assert [row["phase"] for row in phases] == ["opening", "middle", "end"]
    assert total["kept"] == pytest.approx(total["random_kept"], abs=0.03)
    assert total["critical_kept"] == pytest.approx(total["critical_random_kept"], abs=0.04)
    lines = command("connect", "grade", "solver", "--rows", 4, "--columns", 5, "--count", 200)
    assert len(lines) == 200 and all(line["kept"] and line["best"] for line in lines)


def test_a_graded_agent_is_loaded_anew_and_nothing_is_dropped(tmp_path, command):
    agent, positions = tmp_path / "agent.py", tmp_path / "positions.txt"
    agent.write_text("once = [3]\ndef act(o):\n    assert o.step < 3\n    return once.pop()")
    positions.write_text("44\n43\n445\n1212121\n")
    lines = command("connect", "grade", agent, positions, "--no-book", "--budget", 10)
    assert [line.get("played") for line in lines] == [3, 3, None, None]
    assert [line["kept"] for line in lines[:3]] == [None] * 3
    assert (lines[2]["forfeit_cause"], lines[3]["error"]["code"]) == ("error", "no_position")
    in_python = connect.grade_files(agent, positions, book=False, budget=10)
    total = connect.grade_summary(in_python)[-1]
    assert (total["positions"], total["undecided"], total["forfeits"]) == (3, 3, 1)
    table = pyarrow.table(connect.grade_table(agent, [{"moves": []}]))
    assert table["kept"].to_pylist() == [True]
