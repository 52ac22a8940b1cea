"""The frames and series of pandas, which may hold objects that Arrow would change."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from . import _native

_BATCH_ROWS = 4096


@dataclass(frozen=True)
class Rows:
    """A table that the native half takes a batch of rows at a time."""

    names: list[str]
    batches: Iterator[Iterable[tuple[object, ...]]]
    is_lone_column: bool = False


def is_of_pandas(data: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(data, pandas.DataFrame | pandas.Series)


def pandas_data(data: Any) -> object:
    """An Arrow stream if that keeps every value as it is, and else the values themselves."""
    if data.ndim == 2:
        data = _with_index_as_columns(data)
    if all(map(_is_of_one_type, _columns(data) if data.ndim == 2 else [data])):
        # pandas needs PyArrow for this, and types that it knows.
        with suppress(AttributeError, ImportError, NotImplementedError, TypeError, ValueError):
            return data.__arrow_c_stream__()
    if data.ndim == 1:
        values = _values(data)
        # Keep the column's name: without it, a flat board could be read as a list of moves.
        if data.name == "board" and not any(isinstance(value, Mapping) for value in values):
            return Rows(["board"], iter([zip(values)]), is_lone_column=True)
        return values
    parts = (data.iloc[start : start + _BATCH_ROWS] for start in range(0, len(data), _BATCH_ROWS))
    batches = (zip(*map(_values, _columns(part)), strict=True) for part in parts)
    return Rows([str(name) for name in data.columns], batches)


def _columns(frame: Any) -> list[Any]:
    return [column for _, column in frame.items()]


def _with_index_as_columns(frame: Any) -> Any:
    """Each named level of the index becomes a last column, unless a column has that name."""
    index, frame = frame.index, frame.copy(deep=False)
    frame.index = range(len(frame))
    for level, name in enumerate(index.names):
        if name is not None and name not in frame.columns:
            frame[name] = index.get_level_values(level)
    return frame


def _is_of_one_type(column: Any) -> bool:
    """Arrow would give all dicts the same keys in one order, and mixed values one type."""
    import numpy as np

    if column.dtype != object:
        return True
    values = column.dropna().tolist()
    kinds = set(map(type, values))
    if kinds == {np.ndarray}:
        dtype, *others = {value.dtype for value in values}
        is_short = max(value.size for value in values) <= _native.MAX_VALUES
        return not others and dtype.kind in "iuf" and is_short
    return kinds <= {str}


def _values(column: Any) -> list[object]:
    # `tolist` would widen a narrow float, and so hide that it has lost digits.
    is_narrow = column.dtype.kind == "f" and getattr(column.dtype, "itemsize", 8) < 8
    return list(column.to_numpy()) if is_narrow else list(column.tolist())
