"""How time and memory grow when one record is ten times as large."""

import json
from collections.abc import Callable, Iterator
from math import isqrt
from pathlib import Path

from command import Job

# Enough that starting the command does not count.
COPIES = 20


def _rows(cells: int) -> list[str]:
    """A full board with runs of at most two."""
    side = isqrt(cells) // 4 * 4
    return [("1122" if row % 2 else "2211") * (side // 4) for row in range(side)]


def _game(moves: int) -> str:
    """The moves that fill that board, row by row."""
    side = len(_rows(moves))
    steps = [(0, 2, 1, 3), (2, 0, 3, 1)] * (side // 2)
    columns = [start + step for row in steps for start in range(0, side, 4) for step in row]
    return json.dumps({"moves": columns, "rows": side, "columns": side})


def _drawing(cells: int) -> str:
    return "\n".join(_rows(cells)) + "\n"


def _json_board(cells: int) -> str:
    return json.dumps({"board": [list(map(int, row)) for row in _rows(cells)]})


def _tiles(count: int) -> str:
    return " ".join(f"{index % 10}-{(index + 1) % 10}" for index in range(count))


CASES: list[tuple[str, str, str, Callable[[int], str], int]] = [
    ("cells of a drawn board", "connect judge", "neither", _drawing, 100_000),
    ("cells of a JSON board", "connect judge", "neither", _json_board, 100_000),
    ("moves of a game", "connect audit", "draw", _game, 100_000),
    ("loose tiles", "dominoes reconstruct --allow-repeats", "possible", _tiles, 10_000),
]


def measure(folder: Path) -> Iterator[tuple[str, tuple[float, float], tuple[float, float]]]:
    """A name, and the seconds and megabytes at the smaller and at the larger size."""
    path = folder / "record"
    for name, arguments, verdict, write, size in CASES:
        found = []
        for scaled in (size, 10 * size):
            path.write_text(write(scaled) + "\n")
            found.append(Job(f"{arguments} --threads 1", verdict, COPIES).on_pipe([path] * COPIES))
        yield f"{size:,} {name}", found[0], found[1]
