"""Tables in and out, through Arrow's C interface, so that no data frame library is needed."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterable, Mapping
from math import prod
from typing import Any

from . import _native
from ._frames import is_of_pandas, pandas_data
from ._values import as_record


class Table:
    """A report with typed columns, for `polars.DataFrame`, `pyarrow.table` or DuckDB to take."""

    def __init__(self, table: _native.Table) -> None:
        self._table = table

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._table.stream()

    def __len__(self) -> int:
        return len(self._table)

    @property
    def column_names(self) -> list[str]:
        """The report's fields, then `error` and `ok`."""
        return self._table.names()

    def to_pandas(self) -> Any:
        """A pandas frame, in which whole numbers stay whole beside nulls. It needs PyArrow."""
        import pandas
        import pyarrow

        return pyarrow.table(self).to_pandas(
            types_mapper={pyarrow.int64(): pandas.Int64Dtype()}.get
        )

    def __getstate__(self) -> dict[str, bytes]:
        return {"arrow": self._table.to_bytes()}

    def __setstate__(self, state: dict[str, bytes]) -> None:
        self._table = _native.Table(state["arrow"])

    def __repr__(self) -> str:
        return f"Table({len(self)} rows: {', '.join(self.column_names)})"


def table_data(data: Any, is_mapped: bool) -> object:
    """What the native half reads: an Arrow stream, an `.npy` file's bytes, rows or a list."""
    if isinstance(data, str | bytes | os.PathLike):
        raise TypeError("this is no table; for a file, use the function that ends in _files")
    if isinstance(data, Mapping):
        return _rows_of_columns(data)
    if is_of_pandas(data):
        return pandas_data(data)
    if hasattr(data, "__arrow_c_stream__"):
        return _stream(data)
    if hasattr(data, "to_pylist"):
        return data.to_pylist()
    if hasattr(data, "__array__"):
        return _array(data)
    if not isinstance(data, Iterable):
        hint = "; collect it first" if hasattr(data, "collect") else ""
        raise TypeError(f"a table cannot be a {type(data).__name__}{hint}")
    return [as_record(row, is_mapped) if isinstance(row, tuple) else row for row in data]


def _rows_of_columns(columns: Mapping[str, Iterable[object]]) -> list[object]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _without_null_type(polars: Any, kind: Any) -> Any:
    if isinstance(kind, polars.Struct):
        return polars.Struct({f.name: _without_null_type(polars, f.dtype) for f in kind.fields})
    if isinstance(kind, polars.Array):
        return polars.Array(_without_null_type(polars, kind.inner), kind.size)
    if isinstance(kind, polars.List):
        return polars.List(_without_null_type(polars, kind.inner))
    return polars.Int8 if kind == polars.Null else kind


def _stream(data: Any) -> object:
    # Polars exports a column of nothing but nulls with a buffer, which Arrow refuses.
    polars = sys.modules.get("polars")
    if polars is not None and isinstance(data, polars.Series):
        data = data.cast(_without_null_type(polars, data.dtype))
    elif polars is not None and isinstance(data, polars.DataFrame):
        data = data.cast({name: _without_null_type(polars, k) for name, k in data.schema.items()})
    return data.__arrow_c_stream__()


def _array(data: Any) -> object:
    import numpy as np

    array = np.asanyarray(data)
    if array.dtype.names:
        return _rows_of_columns({name: array[name] for name in array.dtype.names})
    if array.dtype.kind not in "biufSU" or array.dtype == np.longdouble or np.ma.is_masked(array):
        return list(array)
    # Rows that may exceed the size limit go one by one, so that they are refused before being
    # copied.
    if array.shape[:1] == (0,) or prod(array.shape[1:]) > _native.MAX_RECORD_VALUES:
        return list(array)
    stored = io.BytesIO()
    np.save(stored, np.ascontiguousarray(array))
    return stored.getvalue()
