"""What a bot or a self-play loop asks of a rules engine, as rates per second."""

import contextlib
import random
import sys
from time import perf_counter

import numpy as np
import peers
from games import Games
from linecall import connect
from timing import race

COPIES, PLAYOUTS, BOARDS = 20_000, 2000, 32_768


def one_game(games: Games) -> dict[str, float]:
    """Copies of a game at its tenth move, and random playouts from the empty board."""
    with contextlib.redirect_stdout(sys.stderr):
        import pyspiel

    opening = next(moves[:10] for moves in games.columns(100) if len(moves) > 10)
    empty, peer_empty = connect.Game(), pyspiel.load_game("connect_four").new_initial_state()
    game, state = connect.Game(moves=opening), peer_empty.clone()
    for column in opening:
        state.apply_action(column)
    winners = {}

    def copies() -> None:
        for _ in range(COPIES):
            game.copy()

    def peer_copies() -> None:
        for _ in range(COPIES):
            state.clone()

    def playouts() -> None:
        choice, wins = random.Random(1).choice, 0
        for _ in range(PLAYOUTS):
            played = empty.copy()
            while columns := played.legal_columns():
                played.play(choice(columns))
            wins += played.winner == 1
        winners["ours"] = wins

    def peer_playouts() -> None:
        choice, wins = random.Random(1).choice, 0
        for _ in range(PLAYOUTS):
            played = peer_empty.clone()
            while columns := played.legal_actions():
                played.apply_action(choice(columns))
            wins += played.returns()[0] == 1
        winners["peer"] = wins

    copying = race(9, {"copy": copies, "copy peer": peer_copies})
    playing = race(9, {"playout": playouts, "playout peer": peer_playouts})
    assert winners["ours"] == winners["peer"]
    rates = {name: COPIES / time for name, time in copying.items()}
    return rates | {name: PLAYOUTS / time for name, time in playing.items()}


def steps() -> dict[str, float]:
    """Random moves on many boards, each of which is cleared, untimed, when its game ends."""
    rng, moves = np.random.default_rng(1), 60
    entrants = {"step": connect.step, "step peer": peers.numpy_step}
    best = dict.fromkeys(entrants, float("inf"))
    for _ in range(5):
        boards = {name: np.zeros((BOARDS, 6, 7), np.uint8) for name in entrants}
        times, codes = dict.fromkeys(entrants, 0.0), {}
        for columns in rng.integers(0, 7, (moves, BOARDS)):
            for name, step in entrants.items():
                start = perf_counter()
                codes[name] = step(boards[name], columns)
                times[name] += perf_counter() - start
                boards[name][np.isin(codes[name], (1, 2, 5))] = 0
            assert np.array_equal(codes["step"], codes["step peer"])
        assert np.array_equal(boards["step"], boards["step peer"])
        best = {name: min(time, times[name]) for name, time in best.items()}
    return {name: moves * BOARDS / time for name, time in best.items()}
