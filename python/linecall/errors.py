"""Every error is a `ValueError` with a stable code and a place."""

from __future__ import annotations

from typing import Any

__all__ = ["ConstraintError", "IllegalMove", "InvalidBoard", "LinecallError", "ReadError"]


class LinecallError(ValueError):
    """The base of linecall's errors. A part of the place that does not apply is None.

    `index` counts moves, rows or boards from 0; `record`, `line` and `column` count from 1.
    """

    def __init__(
        self,
        code: str,
        message: str,
        index: int | tuple[int, ...] | None = None,
        *,
        source: str | None = None,
        record: int | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.index = index
        self.source = source
        self.record = record
        self.line = line
        self.column = column

    def __str__(self) -> str:
        if self.source is None:
            return self.message
        place = ":".join(str(part) for part in (self.source, self.line, self.column) if part)
        return f"{place} (record {self.record}): {self.message}"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, self.message), self.__dict__


class ReadError(LinecallError):
    """A record or a setting cannot be read."""


class InvalidBoard(ReadError):
    """The board at `index` of an array has an unknown cell or a floating piece."""


class IllegalMove(LinecallError):
    """The rules refuse a deal, or the move that would have had this `index`."""


class ConstraintError(LinecallError):
    """The input is outside a problem statement's ranges."""
