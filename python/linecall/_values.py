"""Turns the values of NumPy, pandas and the like into Python's own, which the readers take."""

from __future__ import annotations

import math
import numbers
import sys
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from . import _native
from .errors import ReadError

_T = TypeVar("_T")

# How Rust is told of a value that is masked or not available.
_MISSING = ...
# One more than a list may have, so that an endless iterator is refused.
_MOST_ITEMS = _native.MAX_VALUES + 1
_SUBJECTS = {"board", "moves", "tiles", "hands"}


class Recorded:
    """Something in play, which every verb takes as the record that its `to_dict` gives."""

    def to_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def _for_verbs(self) -> dict[str, Any]:
        """`to_dict`, plus fields that stop a verb's options, such as `base`, from misreading it."""
        return self.to_dict()


def _is_missing(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and (value is pandas.NA or value is pandas.NaT)


def _is_row(value: Any) -> bool:
    """Whether it is a pandas Series whose labels are names, and not just places."""
    pandas = sys.modules.get("pandas")
    if pandas is None or not isinstance(value, pandas.Series):
        return False
    return any(isinstance(label, str) and not label.isdigit() for label in value.index)


def _widened(values: object, source: object) -> object:
    """Values from `source`, with the floats marked that its narrow `dtype` may have rounded."""
    dtype: Any = getattr(source, "dtype", None)
    is_narrow = getattr(dtype, "kind", None) == "f" and dtype.itemsize < 8
    return _native.mark_rounded(values, dtype.itemsize) if is_narrow else values


def _from_array(value: Any) -> object:
    import numpy as np

    array = np.asanyarray(value)
    if math.prod(length or 1 for length in array.shape) > _native.MAX_RECORD_VALUES:
        # A stand-in that Rust refuses as too long, so that a huge array is never made a list.
        return range(_MOST_ITEMS)
    if np.ma.is_masked(array):
        cells = np.ma.getdata(array).astype(object)
        cells[np.ma.getmaskarray(array)] = _MISSING
        return cells.tolist()
    if array.dtype.kind in "mM":
        # `tolist` alone would make a date a count of nanoseconds.
        return array.astype(str).tolist()
    return _widened(array.tolist(), array)


def plain(value: Any) -> object:
    """A built-in value with the same meaning, or the value itself if there is none."""
    if _is_missing(value):
        return _MISSING
    if isinstance(value, Recorded):
        return value._for_verbs()
    if isinstance(value, numbers.Integral) and hasattr(value, "__index__"):
        return int(value)
    if isinstance(value, numbers.Number):
        exact: Any = value
        # A longdouble or a Decimal must not be rounded to a whole number.
        is_float = not isinstance(value, numbers.Complex) or isinstance(value, numbers.Real)
        is_exact = is_float and (exact != exact or float(exact) == exact)
        return _widened(float(exact), value) if is_exact else value
    if isinstance(value, Mapping):
        return dict(value.items())
    if _is_row(value):
        return {name: _widened(item, value) for name, item in value.items()}
    if hasattr(value, "__array__"):
        return _from_array(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        return list(islice(value, _MOST_ITEMS))
    return value


def listed_hands(hands: Iterable[Iterable[_T]]) -> list[list[_T]]:
    """Hands as lists, unless they and their tiles are more than a list may have."""
    found, room = [], _native.MAX_VALUES
    for hand in hands:
        found.append(list(islice(hand, room)))
        room -= 1 + len(found[-1])
        if room < 0:
            why = f"this is past the limit of {_native.MAX_VALUES} values in one list"
            raise ReadError("limit", why)
    return found


def as_record(value: tuple[Any, ...], is_mapped: bool) -> object:
    """A named tuple, such as `itertuples` gives, as its fields if one of them is the game."""
    names = getattr(value, "_fields", ())
    if names and (is_mapped or _SUBJECTS & {name.lower() for name in names}):
        return dict(zip(names, value, strict=True))
    return value
