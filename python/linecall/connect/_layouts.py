"""Arrays as stacks of boards. Which axes hold a board is for the native half to say."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from math import prod
from numbers import Number
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from .. import _native
from ..errors import ReadError

# NumPy is imported where it is used, since the command would otherwise start slowly.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Layout = Literal["cells", "kaggle", "pettingzoo", "open_spiel", "planes"]

_NO_CELL = 127


class Axes(NamedTuple):
    """The axes of an array that come before a board's, and the size of a board."""

    leading: tuple[int, ...]
    rows: int
    columns: int
    native: _native.Axes

    def stack(self, array: NDArray[Any]) -> NDArray[Any]:
        """The array's boards along one axis."""
        return array.reshape(prod(self.leading), *array.shape[len(self.leading) :])

    def cells(self, boards: NDArray[Any]) -> NDArray[Any]:
        """Some of the boards as one byte a cell, from the top. Contiguous bytes are not copied."""
        import numpy as np

        values = np.ascontiguousarray(as_bytes(boards)).reshape(-1)
        cells = self.native.cells_of_planes(values.view(np.uint8))
        return values if cells is None else cells


def axes_of(array: NDArray[Any], layout: Layout | None, rows: int, columns: int) -> Axes:
    """`rows` and `columns` size flat boards. With no layout, what could have two is refused."""
    if layout is None:
        return _axes(array.shape, layout, rows, columns, _runs(array))
    return _axes_in_layout(array.shape, layout, rows, columns)


# Cached, since a self-play loop asks about the same shape at every move.
@lru_cache(maxsize=64, typed=True)
def _axes_in_layout(shape: tuple[int, ...], layout: Layout, rows: int, columns: int) -> Axes:
    return _axes(shape, layout, rows, columns, iter(()))


def _axes(
    shape: tuple[int, ...], layout: Layout | None, rows: int, columns: int, values: Iterator[bytes]
) -> Axes:
    native = _native.Axes(shape, layout, max(rows, 0), max(columns, 0), values)
    count, rows, columns = native.sizes()
    return Axes(shape[:-count], rows, columns, native)


def _runs(array: NDArray[Any]) -> Iterator[bytes]:
    import numpy as np

    runs: Any = np.nditer(array, ["external_loop", "buffered", "refs_ok", "zerosize_ok"], order="C")
    for run in runs:
        yield as_bytes(run).tobytes()


def laid_out(cells: NDArray[np.int8], layout: Layout) -> NDArray[np.int8]:
    """A board of 0/1/2 from the top, in a layout."""
    import numpy as np

    if layout not in get_args(Layout):
        known = ", ".join(get_args(Layout))
        raise ReadError("bad_size", f"layout: expected one of {known}")
    if layout in ("cells", "kaggle"):
        return cells if layout == "cells" else cells.reshape(-1)
    if layout == "open_spiel":
        return np.stack([cells[::-1] == cell for cell in (1, 2, 0)]).astype(np.int8)
    return np.stack([cells == 1, cells == 2], 0 if layout == "planes" else -1).astype(np.int8)


def numbers(boards: ArrayLike) -> NDArray[Any]:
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
