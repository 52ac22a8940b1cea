"""Many boards at once, on the batch path."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from math import prod
from numbers import Number
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, TypeVar, get_args

from .. import _native
from .._reading import at_least
from ..errors import InvalidBoard, ReadError

# NumPy is imported where it is used, since the command would otherwise start slowly.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Layout = Literal["cells", "kaggle", "pettingzoo", "open_spiel", "planes"]

# Small enough that a converted slice stays in the cache, and that Ctrl-C is soon seen.
_SLICE_BYTES = 4 << 20
_NO_CELL = 127


_P = ParamSpec("_P")
_R = TypeVar("_R")


def likely_planes(boards: Any) -> str | None:
    """The layouts that fit an array of only 0 and 1 with an axis for the players, in words."""
    shape: tuple[int, ...] = getattr(boards, "shape", ())
    if len(shape) < 3 or 0 in shape:
        return None
    if shape[-1] == 2 and min(shape[-3:-1]) > 2:
        layouts = "'pettingzoo'"
    elif shape[-3] in (2, 3) and min(shape[-2:]) > 2:
        layouts = "'planes'" if shape[-3] == 2 else "'planes' or 'open_spiel'"
    else:
        return None
    sample = _numbers(boards if len(shape) == 3 else boards[:256])
    return layouts if ((sample == 0) | (sample == 1)).all() and sample.any() else None


def doubt_of_planes(shape: Iterable[int]) -> str:
    return f"an array of shape {tuple(shape)} looks like planes, but each is taken as a board"


def warn_of_layout(boards: Any, options: Mapping[str, Any]) -> None:
    """Warns, if no layout is given, of an array that looks like planes or like flat boards."""
    if "layout" in options:
        return
    shape: tuple[int, ...] = getattr(boards, "shape", ())
    size = options.get("rows", 6), options.get("columns", 7)
    if layouts := likely_planes(boards):
        doubt = doubt_of_planes(shape)
    elif len(shape) > 2 and shape[-1] == prod(size) and shape[-2:] != size:
        doubt = (
            f"an array of shape {tuple(shape)} looks like flat boards, but each is taken as a row"
        )
        layouts = "'kaggle'"
    else:
        return
    advice = f"if they are, use layout={layouts}, and if not, layout='cells'"
    warnings.warn(f"{doubt}; {advice}", stacklevel=3)


def _warning_of_layout(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """The function itself cannot tell its default layout from one that was given."""

    @wraps(function)
    def checked(*arguments: _P.args, **options: _P.kwargs) -> _R:
        warn_of_layout(arguments[0] if arguments else options.get("boards"), options)
        return function(*arguments, **options)

    return checked


@_warning_of_layout
def outcomes(
    boards: ArrayLike,
    *,
    x: int = 4,
    layout: Layout = "cells",
    rows: int = 6,
    columns: int = 7,
    gravity: bool = True,
    invalid: Literal["raise", "mark"] = "raise",
    threads: int | None = 1,
) -> NDArray[np.uint8]:
    """One code for each board: 1 or 2 if that player alone has a line, 3 for both, 4 for neither.

    The last axes hold a board, and the result has the shape of the axes before them:

    - "cells": (..., rows, columns) from the top, of 0/1/2 or 0/1/−1. (N, rows × columns) is flat.
    - "kaggle": (..., rows × columns), as in `observation.board`.
    - "pettingzoo": (..., rows, columns, 2). Player 1 is the agent that observes.
    - "open_spiel": (..., 3, rows, columns) or that flattened, as in `observation_tensor()`.
    - "planes": (..., 2 or 3, rows, columns) from the top, player 1's first. A third is not read.

    `rows` and `columns` size flat boards. An invalid board raises `InvalidBoard`, or gets the
    code 0 with `invalid="mark"`. `threads=None` uses all cores.
    """
    import numpy as np

    if invalid not in ("raise", "mark"):
        raise ReadError("bad_field", f"invalid: expected 'raise' or 'mark', not {invalid!r}")
    workers = (os.cpu_count() or 1) if threads is None else at_least(1, "threads", threads)
    array = _numbers(boards)
    leading, stack, (rows, columns) = _stack(array, layout, rows, columns)
    settings = {"rows": rows, "columns": columns, "x": x, "gravity": gravity}
    step = max(1, _SLICE_BYTES // max(1, stack[:1].nbytes))
    codes = np.empty(len(stack), np.uint8)

    def judge(part: NDArray[Any], found: NDArray[np.uint8], settings: dict[str, Any]) -> bool:
        cells = np.ascontiguousarray(_cells(part, layout)).reshape(-1)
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
    boards: ArrayLike, layout: Layout, rows: int, columns: int, invalid: Literal["raise", "mark"]
) -> tuple[tuple[int, ...], NDArray[np.uint8]]:
    """The leading shape, and the boards as (N, rows, columns) of 0/1/2. An invalid one is all 3."""
    import numpy as np

    codes = outcomes(boards, layout=layout, rows=rows, columns=columns, invalid=invalid)
    leading, stack, _ = _stack(_numbers(boards), layout, rows, columns)
    cells = np.minimum(_cells(stack, layout).view(np.uint8), 2)
    cells[codes.reshape(-1) == 0] = 3
    return leading, cells


def one_board(
    board: ArrayLike, layout: Layout, rows: int | None, columns: int | None
) -> NDArray[np.uint8]:
    """The board as (rows, columns) of 0/1/2. A side that is None is the array's, or else 7×6's."""
    array, size = _numbers(board), (6 if rows is None else rows, 7 if columns is None else columns)
    if layout == "cells" and array.ndim == 2 and array.shape[1] != prod(size):
        array = array[None]
    if (count := len(_stack(array, layout, *size)[1])) != 1:
        why = f"an array of shape {array.shape} is {count} boards in the layout {layout!r}, not one"
        raise ReadError("many_records", why)
    cells: NDArray[np.uint8] = plain_cells(array, layout, *size, "raise")[1][0]
    if rows not in (None, len(cells)) or columns not in (None, cells.shape[1]):
        why = f"the board has {len(cells)} rows and {cells.shape[1]} columns"
        raise ReadError("bad_size", f"{why}, which are not those given")
    return cells


def _check_layout(layout: str) -> None:
    if layout not in get_args(Layout):
        known = ", ".join(map(repr, get_args(Layout)))
        raise ReadError("bad_size", f"layout: expected one of {known}, not {layout!r}")


def laid_out(cells: NDArray[np.int8], layout: Layout) -> NDArray[np.int8]:
    """A board of 0/1/2 from the top, in a layout."""
    import numpy as np

    _check_layout(layout)
    if layout in ("cells", "kaggle"):
        return cells if layout == "cells" else cells.reshape(-1)
    if layout == "open_spiel":
        return np.stack([cells[::-1] == cell for cell in (1, 2, 0)]).astype(np.int8)
    return np.stack([cells == 1, cells == 2], 0 if layout == "planes" else -1).astype(np.int8)


def _numbers(boards: ArrayLike) -> NDArray[Any]:
    """The boards as a plain array, in which a masked cell is an unknown one."""
    import numpy as np

    parts = boards if isinstance(boards, list | tuple) else [boards]
    has_mask = any(isinstance(part, np.ma.MaskedArray) for part in parts)
    try:
        array = np.ma.asarray(boards) if has_mask else np.asarray(boards)
    except ValueError as error:
        raise ReadError("ragged", "the boards, or their rows, differ in length") from error
    if array.dtype.kind not in "biufcO":
        raise ReadError("bad_symbol", f"cells must be numbers, not {array.dtype}; judge reads text")
    if isinstance(array, np.ma.MaskedArray):
        # A boolean could not hold the mark of an unknown cell.
        cells = array.astype(np.int8) if array.dtype == bool else array
        return np.asarray(np.ma.filled(cells, _NO_CELL))
    return array


def _cell(value: object) -> int:
    is_number = isinstance(value, Number) or getattr(value, "dtype", None) == "bool"
    return next((cell for cell in (0, 1, 2, -1) if is_number and value == cell), _NO_CELL)


def _stack(
    array: NDArray[Any], layout: Layout, rows: int, columns: int
) -> tuple[tuple[int, ...], NDArray[Any], tuple[int, int]]:
    """The leading shape, the boards along one axis, and their rows and columns."""
    _check_layout(layout)
    shape, cells = array.shape, rows * columns
    planes = {"open_spiel": [3], "planes": [2, 3]}.get(layout, [])
    board: tuple[int, ...]
    if shape[-1:] == (cells,) and (layout == "kaggle" or (layout == "cells" and array.ndim <= 2)):
        leading, board = shape[:-1], (rows, columns)
    elif layout == "cells" and array.ndim >= 2:
        leading, board = shape[:-2], shape[-2:]
        if not leading and board != (rows, columns):
            why = f"an array of shape {shape} may be one board or flat boards"
            raise ReadError("ambiguous", f"{why}; give their rows and columns")
        rows, columns = board
    elif layout == "pettingzoo" and array.ndim >= 3 and shape[-1] == 2:
        leading, board = shape[:-3], shape[-3:]
        rows, columns = board[:2]
    elif shape[-1:] in [(count * cells,) for count in planes]:
        leading, board = shape[:-1], (shape[-1] // cells, rows, columns)
    elif shape[-3:-2] in [(count,) for count in planes]:
        leading, board = shape[:-3], shape[-3:]
        rows, columns = board[1:]
    else:
        why = f"an array of shape {shape} holds no boards in the layout {layout!r}"
        raise ReadError("bad_size", f"{why}; flat boards are sized by rows and columns")
    return leading, array.reshape(prod(leading), *board), (rows, columns)


def _cells(boards: NDArray[Any], layout: Layout) -> NDArray[Any]:
    """The boards as one byte a cell, from the top. Contiguous bytes are not copied."""
    import numpy as np

    values = as_bytes(boards)
    if layout in ("pettingzoo", "planes"):
        first, second = np.moveaxis(values, 1 if layout == "planes" else -1, 0)[:2]
        is_known = ((first | second) >> 1 == 0) & (first & second == 0)
    elif layout == "open_spiel":
        first, second, empty = (values[:, plane, ::-1] for plane in range(3))
        is_known = ((first | second | empty) >> 1 == 0) & (first + second + empty == 1)
    else:
        return values
    return np.where(is_known, first + second + second, _NO_CELL).astype(np.uint8, copy=False)


def as_bytes(values: NDArray[Any]) -> NDArray[Any]:
    """The values as bytes, with no wrapping or rounding into a cell's."""
    import numpy as np

    if values.dtype.kind in "cO":
        return np.fromiter(map(_cell, values.flat), np.int8, values.size).reshape(values.shape)
    if values.itemsize == 1:
        return values.view(np.uint8) if values.dtype.kind == "b" else values
    with np.errstate(invalid="ignore"):
        small = values.astype(np.int8)
    small[small != values] = _NO_CELL
    return small
