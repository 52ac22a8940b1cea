"""One move on each board of an array, for self-play."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Any, Literal

from .. import _native
from ..errors import ReadError
from ._arrays import as_bytes, stack_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Stepped(IntEnum):
    """What came of a move in `step`. Any below 1 is a refusal, which leaves its board as it was."""

    FIRST_WON = 1
    SECOND_WON = 2
    OPEN = 4
    DRAW = 5
    INVALID_BOARD = 0
    GAME_OVER = -1
    NO_SUCH_COLUMN = -2
    COLUMN_FULL = -3


def step(
    boards: NDArray[Any],
    columns: ArrayLike,
    *,
    x: int = 4,
    to_move: ArrayLike | None = None,
    second: Literal[2, -1] = 2,
    shape: tuple[int, int] = (6, 7),
) -> NDArray[np.int8]:
    """Plays one column on each board, in place, and returns a `Stepped` code for each.

    `boards` is a NumPy array (..., rows, columns) from the top, or (N, cells) of flat boards of
    this `shape`. Its cells are 0, 1 and `second`. Contiguous bytes are by far the fastest.

    `columns`, and `to_move` of 1 or 2, have a value for each board or one for all. By default
    player 1 moves if both have as many pieces, and player 2 if player 1 has one more; any other
    board is `INVALID_BOARD`, as is one with an unknown cell or a floating piece.
    """
    import numpy as np

    if not isinstance(boards, np.ndarray) or isinstance(boards, np.ma.MaskedArray):
        raise TypeError("step changes its boards, so they must be a plain NumPy array")
    if not boards.flags.writeable:
        raise ReadError("bad_field", "step changes its boards, and these are read-only; copy them")
    if second not in (2, -1):
        raise ReadError("bad_field", f"second: expected 2 or -1, not {second!r}")
    if boards.dtype.kind not in ("iuf" if second == 2 else "if"):
        raise ReadError("bad_symbol", f"cells of {boards.dtype} cannot hold {second}; use int8")
    leading, stack, (rows, width) = stack_of(boards, "cells", *shape)
    played = _for_each("columns", columns, leading).astype(np.int64, copy=False)
    movers = None
    if to_move is not None:
        movers = _for_each("to_move", to_move, leading)
        if not ((movers == 1) | (movers == 2)).all():
            raise ReadError("bad_field", "to_move: expected 1 or 2 for each board")
        movers = movers.astype(np.uint8, copy=False)
    cells = np.ascontiguousarray(as_bytes(stack))
    settings = {"rows": rows, "columns": width, "x": x}
    found = _native.step(cells.reshape(-1).view(np.uint8), played, movers, settings, second == -1)
    codes = found.reshape(leading)
    if not np.may_share_memory(cells, boards):
        # A refused board keeps even the cells that no byte can hold.
        is_made = (codes > 0).reshape(leading + (1,) * (boards.ndim - len(leading)))
        np.copyto(boards, cells.reshape(boards.shape), casting="unsafe", where=is_made)
    return codes


def _for_each(name: str, values: ArrayLike, leading: tuple[int, ...]) -> NDArray[Any]:
    """Whole numbers, one for each board. Bytes are copied, as they may be among the cells."""
    import numpy as np

    array = np.asarray(values)
    if np.ma.is_masked(values) or (array.dtype.kind not in "iu" and array.size):
        raise ReadError("bad_field", f"{name}: expected whole numbers with no gap")
    if array.ndim and array.shape != leading:
        why = f"{name} has the shape {array.shape}, and the boards are {leading}"
        raise ReadError("bad_size", f"{why}; give one for each board, or one for all")
    if not array.ndim:
        return np.full(leading, array).reshape(-1)
    return (
        array.flatten() if array.itemsize == 1 else np.require(array, requirements="CA").reshape(-1)
    )
