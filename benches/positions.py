"""Positions to solve, and timers that take turns on them."""

import random
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from linecall import connect

SOLVED = Path(__file__).parents[2] / "shared/data/solved"
IN_RUST = Path(__file__).parent / "target/release/linecall-benches"

# A game as digits from 0, and its score if that is published.
Position = tuple[str, int | None]

# The scores that it finds for a game, and the seconds that they took.
Timer = Callable[[str], tuple[list[int], float]]


def published(file: str, count: int) -> list[Position]:
    base = 1 if file.startswith("pons") else 0
    lines = map(str.split, (SOLVED / f"{file}.txt").read_text().splitlines()[:count])
    return [("".join(str(int(move) - base) for move in game), int(score)) for game, score in lines]


def quiet(count: int, plies: int, rows: int = 6, columns: int = 7, x: int = 4) -> list[Position]:
    """Seeded games in which no move lets the other player win at once."""
    rng, found = random.Random(plies), list[Position]()
    while len(found) < count:
        game = connect.Game(rows=rows, columns=columns, x=x)
        for _ in range(plies):
            for column in rng.sample(game.legal_columns(), len(game.legal_columns())):
                game.play(column)
                if not game.winning_columns():
                    break
                game.undo()
            else:
                break
        else:
            found.append(("".join(map(str, game.moves)), None))
    return found


def mean_seconds(positions: Sequence[Position], timers: Mapping[str, Timer]) -> dict[str, float]:
    """The timers take turns on each position and must agree. The best of three times counts."""
    totals = dict.fromkeys(timers, 0.0)
    for moves, score in positions:
        rounds = [{name: timer(moves) for name, timer in timers.items()} for _ in range(3)]
        scores = {tuple(found[0]) for timed in rounds for found in timed.values()}
        assert len(scores) == 1 and (score is None or scores == {(score,)}), (moves, scores)
        for name in timers:
            totals[name] += min(timed[name][1] for timed in rounds) / len(positions)
    return totals


@contextmanager
def server(*call: str | Path) -> Iterator[Callable[[str], Timer]]:
    """A program that speaks as `src/solver.rs` does. It gives a timer for each setup."""
    pipe = subprocess.PIPE
    with subprocess.Popen(call, stdin=pipe, stdout=pipe, text=True) as program:

        def time(setup: str, moves: str) -> tuple[list[int], float]:
            assert program.stdin and program.stdout
            print(setup, moves, file=program.stdin, flush=True)
            *scores, seconds = program.stdout.readline().split()
            return list(map(int, scores)), float(seconds)

        yield lambda setup: lambda moves: time(setup, moves)
