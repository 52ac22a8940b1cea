"""One move on each board of an array, for self-play."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Any, Literal

from .. import _native
from ..errors import ReadError
from ._layouts import Axes, as_bytes, axes_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_Layout = Literal["cells", "kaggle"]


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
    shape: tuple[int, int] | None = None,
    layout: _Layout | None = None,
) -> NDArray[np.int8]:
    """Plays one column on each board, in place, and returns a `Stepped` code for each.

    `boards` is a NumPy array (..., rows, columns) from the top, or (..., cells) of flat boards.
    `shape` is (rows, columns); flat boards need it unless it is (6, 7). The cells are 0, 1 and
    `second`. Pass the array or a slice of it, since `boards[mask]` is a copy.

    It takes no planes. With one column for all, an array that could be planes, or flat boards
    under several axes, is `ambiguous` until `layout` is given.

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
    if layout not in (None, "cells", "kaggle"):
        why = f"step takes no planes, so expected 'cells' or 'kaggle', not {layout!r}"
        raise ReadError("bad_field", f"layout: {why}")
    columns = _integers("columns", columns)
    leading, rows, width, _ = _axes(boards, columns.ndim, layout, shape)
    played = _for_each("columns", columns, leading).astype(np.int64, copy=False)
    movers = None
    if to_move is not None:
        movers = _for_each("to_move", _integers("to_move", to_move), leading)
        if not ((movers == 1) | (movers == 2)).all():
            raise ReadError("bad_field", "to_move: expected 1 or 2 for each board")
        movers = movers.astype(np.uint8, copy=False)
    cells = np.ascontiguousarray(as_bytes(boards))
    settings = {"rows": rows, "columns": width, "x": x}
    found = _native.step(cells.ravel().view(np.uint8), played, movers, settings, second == -1)
    codes = found.reshape(leading)
    if cells is not boards and not np.may_share_memory(cells, boards):
        # Copy back only the boards that moved: a refused one may have values that became other
        # bytes.
        is_made = (codes > 0).reshape(leading + (1,) * (boards.ndim - len(leading)))
        np.copyto(boards, cells.reshape(boards.shape), casting="unsafe", where=is_made)
    return codes


def _axes(
    boards: NDArray[Any], column_axes: int, layout: _Layout | None, shape: tuple[int, int] | None
) -> Axes:
    match shape:
        case None:
            rows, columns = 6, 7
        case [rows, columns] if min(rows, columns) > 0:
            pass
        case _:
            raise ReadError("bad_field", f"shape: expected (rows, columns), not {shape!r}")
    # `columns` has one value for each board, so the axes after its own are a board's. Two such axes
    # stay ambiguous if the last is as long as a whole flat board.
    if layout is None and column_axes:
        own = boards.shape[column_axes:]
        if len(own) == 1:
            layout = "kaggle"
        elif own == (rows, columns) or (len(own) == 2 and own[1] % (rows * columns)):
            layout = "cells"
    try:
        axes = axes_of(boards, layout, rows, columns)
    except ReadError as error:
        hint = "step takes no planes, and takes a size as shape=(rows, columns)"
        raise ReadError(error.code, f"{error}; {hint}") from None
    if shape is not None and (axes.rows, axes.columns) != (rows, columns):
        why = f"an array of shape {boards.shape} holds no boards of {rows} rows"
        raise ReadError("bad_size", f"{why} and {columns} columns")
    return axes


def _integers(name: str, values: ArrayLike) -> NDArray[Any]:
    import numpy as np

    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ReadError("ragged", f"{name}: its rows differ in length") from error
    is_masked = array is not values and np.ma.is_masked(values)
    if is_masked or (array.dtype.kind not in "iu" and array.size):
        found = "masked values" if is_masked else array.dtype
        raise ReadError("bad_field", f"{name}: expected integers, not {found}")
    return array


def _for_each(name: str, array: NDArray[Any], leading: tuple[int, ...]) -> NDArray[Any]:
    """One value for each board. Bytes are copied, as they may be among the cells."""
    import numpy as np

    if array.ndim and array.shape != leading:
        why = f"{name} has the shape {array.shape}, and the boards are {leading}"
        raise ReadError("bad_size", f"{why}; give one for each board, or one for all")
    if not array.ndim:
        return np.full(leading, array).reshape(-1)
    is_usable = array.itemsize > 1 and array.flags.aligned
    return array.ravel() if is_usable else array.flatten()
