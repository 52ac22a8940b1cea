"""The two rulings under the names, and within the ranges, of their problem statements."""

from collections.abc import Iterable, Sequence
from itertools import islice

from . import _native
from .errors import ConstraintError


class GameCheck:
    """The dominoes ruling for one double-nine set."""

    def lastValid(self, moves: Iterable[int]) -> int:
        """The index of the last move before the first that repeats a tile or fits neither end."""
        listed = list(islice(moves, _native.MAX_VALUES + 1))
        if len(listed) > _native.MAX_VALUES:
            why = f"there must be 1 to 50 moves, not over {_native.MAX_VALUES}"
            raise ConstraintError("move_count", why)
        try:
            return _native.last_valid(listed)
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
