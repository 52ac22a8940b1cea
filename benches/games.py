"""The seeded games that the Rust benchmarks wrote, with the result that playing them gave."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]


@dataclass(frozen=True)
class Games:
    moves: list[str]
    boards: Bytes
    codes: Bytes

    @staticmethod
    def load(folder: Path) -> "Games":
        return Games(
            (folder / "moves.txt").read_text().split(),
            np.fromfile(folder / "boards.bin", np.uint8).reshape(-1, 6, 7),
            np.fromfile(folder / "codes.bin", np.uint8),
        )

    def columns(self, count: int) -> list[list[int]]:
        return [[int(digit) - 1 for digit in moves] for moves in self.moves[:count]]
