"""Data sets: Parquet files, and frames in memory."""

import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import polars
from command import BINARY, Job, watch
from games import Games
from linecall import connect
from timing import race

ROWS = 1_000_000
# The loop is timed on so many, and its time is scaled up.
LOOP_ROWS = 20_000


def _frame(games: Games) -> polars.DataFrame:
    """Ids, moves as lists, and true winners."""
    moves = polars.Series(games.columns(len(games.moves)), dtype=polars.List(polars.Int64))
    frame = polars.DataFrame({"moves": moves, "winner": np.where(games.codes < 3, games.codes, 0)})
    return polars.concat([frame] * -(-ROWS // len(frame))).head(ROWS).with_row_index("id").rechunk()


def _is_clean(moves: Sequence[int], claim: int) -> bool:
    """What a person would write: legal moves, none after the end, and the right winner."""
    board, heights, winner = [[0] * 7 for _ in range(6)], [0] * 7, 0
    for ply, column in enumerate(moves):
        if winner or not 0 <= column < 7 or heights[column] == 6:
            return False
        row, player = heights[column], 1 + ply % 2
        board[row][column] = player
        heights[column] += 1
        for up, across in (0, 1), (1, 0), (1, 1), (1, -1):
            run = 1
            for sign in 1, -1:
                r, c = row + sign * up, column + sign * across
                while 0 <= r < 6 and 0 <= c < 7 and board[r][c] == player:
                    run, r, c = run + 1, r + sign * up, c + sign * across
            if run >= 4:
                winner = player
    return claim == winner and (winner > 0 or len(moves) == 42)


def measure(games: Games, folder: Path) -> Iterator[tuple[str, float, str, float]]:
    """The work, its time, the peer, and the peer's time."""
    frame, path = _frame(games), folder / "games.parquet"
    frame.write_parquet(path)
    job = Job("connect audit --threads 1", "results checked", ROWS)

    def in_table() -> None:
        assert polars.DataFrame(connect.audit_table(frame, threads=1))["ok"].sum() == ROWS

    def in_loop() -> None:
        assert all(_is_clean(moves, won) for _, moves, won in frame.head(LOOP_ROWS).iter_rows())

    entrants = {"file": lambda: job.on_file(path), "polars": lambda: polars.read_parquet(path)}
    times = race(7, {**entrants, "table": in_table, "loop": in_loop})
    yield "`audit` of Parquet", times["file"], "Polars loads it", times["polars"]
    yield "`audit_table`", times["table"], "a Python loop", times["loop"] * ROWS / LOOP_ROWS


def growth(games: Games, folder: Path) -> Iterator[tuple[int, tuple[float, float]]]:
    """The rows, and the seconds and megabytes that a report of them takes."""
    frame, source, report = _frame(games), folder / "games.parquet", folder / "report.parquet"
    for copies in 1, 10:
        polars.concat([frame] * copies).write_parquet(source)
        call = [str(BINARY), "connect", "audit", "--threads=1", str(source), f"--output={report}"]
        found = min(watch(subprocess.Popen(call, stderr=subprocess.DEVNULL)) for _ in range(2))
        assert polars.read_parquet(report, columns=["ok"])["ok"].sum() == copies * ROWS
        yield copies * ROWS, found
