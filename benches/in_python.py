"""Rates per second of the Python package and its peers."""

import contextlib
import sys
from collections.abc import Callable
from functools import partial

import numpy as np
import peers
from games import Bytes, Games
from linecall import connect
from timing import race


def arrays(games: Games) -> dict[str, float]:
    boards, expected = np.tile(games.boards, (50, 1, 1)), np.tile(games.codes, 50)
    judges: dict[str, Callable[[Bytes], Bytes]] = {
        "outcomes": connect.outcomes,
        "numba": peers.numba_outcomes,
        "numpy": peers.numpy_outcomes,
    }
    assert all(np.array_equal(judge(boards), expected) for judge in judges.values())
    times = race(7, {name: partial(judge, boards) for name, judge in judges.items()})
    return {name: len(boards) / time for name, time in times.items()}


def searches(games: Games) -> dict[str, float]:
    """On the same boards as the Rust benchmark."""
    boards = games.boards[:20_000].tolist()

    def search() -> None:
        for board, moves in zip(boards, games.moves, strict=False):
            assert len(peers.plain_search(board) or []) == len(moves)

    return {"reconstruct peer": len(boards) / race(3, {"peer": search})["peer"]}


def replays(games: Games) -> dict[str, float]:
    with contextlib.redirect_stdout(sys.stderr):
        import kaggle_environments
        import pyspiel

    referees: dict[str, tuple[Callable[[list[int]], int], int]] = {
        "audit": (lambda columns: connect.audit(columns).winner or 4, 5000),
        "open_spiel": (partial(peers.open_spiel_code, pyspiel.load_game("connect_four")), 5000),
        "kaggle": (partial(peers.kaggle_code, kaggle_environments.make("connectx")), 50),
    }

    def check(referee: Callable[[list[int]], int], played: list[list[int]]) -> None:
        assert list(map(referee, played)) == games.codes[: len(played)].tolist()

    entrants = {
        name: partial(check, referee, games.columns(count))
        for name, (referee, count) in referees.items()
    }
    return {name: referees[name][1] / time for name, time in race(3, entrants).items()}
