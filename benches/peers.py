"""What a Python user would write or install instead of linecall."""

from typing import Any

import numba
import numpy as np
from games import Bytes
from numpy.typing import NDArray


@numba.njit
def _has_line(bits: int) -> bool:
    found = 0
    for stride in (1, 7, 8, 9):
        pairs = bits & (bits >> stride)
        found |= pairs & (pairs >> (2 * stride))
    return found != 0


@numba.njit
def numba_outcomes(boards: Bytes) -> Bytes:
    """A bitboard for each player, with the shape fixed and nothing validated."""
    codes = np.empty(len(boards), np.uint8)
    for index in range(len(boards)):
        first = second = 0
        for row in range(6):
            for column in range(7):
                cell = int(boards[index, row, column])
                first |= (cell & 1) << (8 * row + column)
                second |= (cell >> 1) << (8 * row + column)
        codes[index] = _has_line(first) + 2 * _has_line(second) or 4
    return codes


# So many boards stay in the cache.
_CHUNK = 8192


def _numpy_lines(cells: Bytes) -> Bytes:
    """A bit for each player with a line. The batch axis is the last."""
    across, down = cells[:, :-1] & cells[:, 1:], cells[:-1] & cells[1:]
    falling, rising = cells[:-1, :-1] & cells[1:, 1:], cells[1:, :-1] & cells[:-1, 1:]
    found = np.zeros(cells.shape[2], np.uint8)
    for fours in (
        across[:, :-2] & across[:, 2:],
        down[:-2] & down[2:],
        falling[:-2, :-2] & falling[2:, 2:],
        rising[2:, :-2] & rising[:-2, 2:],
    ):
        found |= np.bitwise_or.reduce(fours, axis=(0, 1))
    return found


def numpy_outcomes(boards: Bytes) -> Bytes:
    """On chunks that stay in the cache, with the batch axis last, and both players at once."""
    codes = np.empty(len(boards), np.uint8)
    for start in range(0, len(boards), _CHUNK):
        cells = np.ascontiguousarray(boards[start : start + _CHUNK].transpose(1, 2, 0))
        found = _numpy_lines(cells)
        codes[start : start + _CHUNK] = np.where(found, found, 4)
    return codes


def numpy_step(boards: Bytes, columns: NDArray[np.int64]) -> NDArray[np.int8]:
    """Tuned in the same way. It refuses the same moves as `step`, but trusts every board."""
    codes = np.empty(len(boards), np.int8)
    for start in range(0, len(boards), _CHUNK):
        part, asked = boards[start : start + _CHUNK], columns[start : start + _CHUNK]
        cells, count = np.ascontiguousarray(part.transpose(1, 2, 0)), len(part)
        column, each = asked.clip(0, 6), np.arange(count)
        heights = (cells != 0).view(np.uint8).sum(axis=0, dtype=np.uint8)
        pieces, height = heights.sum(axis=0, dtype=np.uint8), heights.take(column * count + each)
        is_over = (_numpy_lines(cells) != 0) | (pieces == 42)
        refusal = np.select([is_over, column != asked, height == 6], [-1, -2, -3], 0)
        legal = np.flatnonzero(refusal == 0)
        cell, piece = (5 - height[legal]) * 7 + column[legal], 1 + (pieces[legal] & 1)
        cells.reshape(-1)[cell * count + legal] = part.reshape(-1)[legal * 42 + cell] = piece
        found = _numpy_lines(cells)
        made = np.where(found, found, np.uint8(4) + (pieces == 41))
        codes[start : start + _CHUNK] = np.where(refusal, refusal, made)
    return codes


def plain_search(rows: list[list[int]]) -> list[int] | None:
    """Moves that give a 7×6 board: a backward search over column heights, with a memo."""
    stacks = [[row[column] for row in reversed(rows) if row[column]] for column in range(7)]
    dead_ends: set[tuple[int, ...]] = set()

    def has_line(heights: tuple[int, ...]) -> bool:
        def at(column: int, row: int) -> int:
            return stacks[column][row] if 0 <= column < 7 and 0 <= row < heights[column] else 0

        return any(
            all(at(column + step * right, row + step * up) == at(column, row) for step in (1, 2, 3))
            for column in range(7)
            for row in range(heights[column])
            for right, up in ((1, 0), (0, 1), (1, 1), (1, -1))
        )

    def search(heights: tuple[int, ...], is_last: bool) -> list[int] | None:
        if not any(heights):
            return []
        if heights not in dead_ends:
            mover = 2 - sum(heights) % 2
            for column in sorted(range(7), key=lambda column: -heights[column]):
                if heights[column] and stacks[column][heights[column] - 1] == mover:
                    lower = (*heights[:column], heights[column] - 1, *heights[column + 1 :])
                    moves = None if is_last and has_line(lower) else search(lower, False)
                    if moves is not None:
                        return [*moves, column]
            dead_ends.add(heights)
        return None

    return search(tuple(map(len, stacks)), True)


def open_spiel_code(game: Any, columns: list[int]) -> int:
    state = game.new_initial_state()
    for column in columns:
        state.apply_action(column)
    return {1: 1, -1: 2, 0: 4}[int(state.returns()[0])]


def kaggle_code(environment: Any, columns: list[int]) -> int:
    environment.reset()
    for column in columns:
        environment.step([column, column])
    return {1: 1, -1: 2, 0: 4}[environment.state[0].reward]
