"""The two rulings under the names, and within the ranges, of their problem statements."""

from collections.abc import Iterable, Sequence

from . import _native
from .errors import ConstraintError


class GameCheck:
    """The dominoes ruling for one double-nine set."""

    def lastValid(self, moves: Iterable[int]) -> int:
        """The index of the last move before the first that repeats a tile or fits neither end."""
        try:
            return _native.last_valid(list(moves))
        except OverflowError:
            raise ConstraintError("move_value", "a move must be from 0 to 99") from None


class ConnectX:
    """The Connect X ruling for boards up to 10×10."""

    def outcome(self, board: Sequence[str], x: int) -> int:
        """Who has `x` in a row: 1 or 2 for that player alone, 3 for both, 4 for neither."""
        try:
            return _native.outcome(board, x)
        except OverflowError:
            raise ConstraintError("run_length", f"x must be from 2 to 10, not {x}") from None
