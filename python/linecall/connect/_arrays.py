"""Many boards at once, on the batch path."""

from __future__ import annotations

from math import prod
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from .. import _native
from .._reading import at_least
from ..errors import InvalidBoard, ReadError
from ._layouts import Layout, axes_of, numbers

# NumPy is imported where it is used, since the command would otherwise start slowly.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

# Small enough that a converted slice stays in the cache, and that Ctrl-C is soon seen.
_SLICE_BYTES = 4 << 20


class LayoutOption(TypedDict, total=False):
    """It has no default: leaving it out is not the same as giving "cells"."""

    layout: Layout | None


def outcomes(
    boards: ArrayLike,
    *,
    x: int = 4,
    rows: int = 6,
    columns: int = 7,
    gravity: bool = True,
    invalid: Literal["raise", "mark"] = "raise",
    threads: int | None = 1,
    **options: Unpack[LayoutOption],
) -> NDArray[np.uint8]:
    """One code for each board: 1 or 2 if that player alone has a line, 3 for both, 4 for neither.

    The last axes hold a board in a `layout`, and the result has the shape of the axes before them:

    - "cells": (..., rows, columns) from the top, of 0/1/2 or 0/1/−1. (N, rows × columns) is flat.
    - "kaggle": (..., rows × columns), as in `observation.board`.
    - "pettingzoo": (..., rows, columns, 2). Player 1 is the agent that observes.
    - "open_spiel": (..., 3, rows, columns) or that flattened, as in `observation_tensor()`.
    - "planes": (..., 2 or 3, rows, columns) from the top, player 1's first. A third is not read.

    With no layout the boards are cells, and an array that could be in another is `ambiguous`.
    `rows` and `columns` size flat boards. An invalid board raises `InvalidBoard`, or gets the
    code 0 with `invalid="mark"`. `threads=None` uses all cores.
    """
    import numpy as np

    for name in options.keys() - {"layout"}:
        raise TypeError(f"outcomes() got an unexpected keyword argument {name!r}")
    if invalid not in ("raise", "mark"):
        raise ReadError("bad_field", f"invalid: expected 'raise' or 'mark', not {invalid!r}")
    workers = _native.cores() if threads is None else at_least(1, "threads", threads)
    array = numbers(boards)
    axes = axes_of(array, options.get("layout"), rows, columns)
    leading, stack = axes.leading, axes.stack(array)
    settings = {"rows": axes.rows, "columns": axes.columns, "x": x, "gravity": gravity}
    step = max(1, _SLICE_BYTES // max(1, stack[:1].nbytes))
    codes = np.empty(len(stack), np.uint8)

    def judge(part: NDArray[Any], found: NDArray[np.uint8], settings: dict[str, Any]) -> bool:
        cells = axes.cells(part)
        return _native.outcomes(cells.view(np.uint8), found, settings, cells.dtype.kind == "i")

    def judge_slice(number: int) -> None:
        start = number * step
        found = codes[start : start + step]
        if not judge(stack[start : start + step], found, settings) and invalid == "raise":
            index = start + int(found.argmin())
            floats = judge(stack[index : index + 1], found[:1], {**settings, "gravity": False})
            place = tuple(map(int, np.unravel_index(index, leading))) if len(leading) > 1 else index
            code, why = (
                ("floating", "a floating piece") if floats else ("bad_symbol", "an unknown cell")
            )
            raise InvalidBoard(code, f"the board at index {place} has {why}", place)

    # Even with no boards there is a slice, so that the settings are checked.
    slices = max(1, -(-len(stack) // step))
    _native.for_each_index(judge_slice, slices, min(workers, slices))
    return codes.reshape(leading)


def plain_cells(
    boards: ArrayLike,
    layout: Layout | None,
    rows: int,
    columns: int,
    invalid: Literal["raise", "mark"],
) -> tuple[tuple[int, ...], NDArray[np.uint8]]:
    """The leading shape, and the boards as (N, rows, columns) of 0/1/2. An invalid one is all 3."""
    import numpy as np

    array = numbers(boards)
    codes = outcomes(array, layout=layout, rows=rows, columns=columns, invalid=invalid)
    axes = axes_of(array, layout, rows, columns)
    cells = np.minimum(axes.cells(array).view(np.uint8), 2).reshape(-1, axes.rows, axes.columns)
    cells[codes.reshape(-1) == 0] = 3
    return axes.leading, cells


def one_board(
    board: ArrayLike, layout: Layout | None, rows: int | None, columns: int | None
) -> NDArray[np.uint8]:
    """The board as (rows, columns) of 0/1/2. A side that is None is the array's, or else 7×6's."""
    array, size = numbers(board), (6 if rows is None else rows, 7 if columns is None else columns)
    # A 2-D array is one board, unless each row is as long as a flat board or its planes.
    if layout is None and array.ndim == 2 and array.shape[1] % max(prod(size), 1):
        layout = "cells"
    if (count := prod(axes_of(array, layout, *size).leading)) != 1:
        why = f"an array of shape {array.shape} is {count} boards, not one"
        raise ReadError("many_records", f"{why}; if it is planes, give their layout")
    cells: NDArray[np.uint8] = plain_cells(array, layout, *size, "raise")[1][0]
    if rows not in (None, len(cells)) or columns not in (None, cells.shape[1]):
        why = f"the board has {len(cells)} rows and {cells.shape[1]} columns"
        raise ReadError("bad_size", f"{why}, which are not those given")
    return cells
