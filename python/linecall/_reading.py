"""Hands records and files to the same readers that the command uses."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypedDict, TypeVar

from . import _native
from ._results import Result, Unreadable
from ._table import Table, table_data
from ._values import as_record
from .errors import ReadError

R = TypeVar("R", bound=Result)
Path = str | os.PathLike[str]


class ReadOptions(TypedDict, total=False):
    """How records are read. `map` gives a role to a field, or with None to no field."""

    format: str
    encoding: str
    map: Mapping[str, str | None]
    pad: float


class FileOptions(TypedDict, total=False):
    """How files and tables are read. Results come in input order for any number of threads."""

    threads: int
    only: Literal["clean", "faulty"]


def check_names(options: Mapping[str, object], known: Iterable[str]) -> None:
    for name in options.keys() - set(known):
        raise TypeError(f"there is no option {name!r}; there are {', '.join(sorted(known))}")


def at_least(least: int, name: str, value: int) -> int:
    if value < least:
        raise ReadError("bad_field", f"{name}: expected a number from {least}, not {value}")
    return value


class Results(Generator[R | Unreadable, None, None]):
    """The results of files, one at a time. Polars and PyArrow take them as a typed table."""

    def __init__(
        self, each: Generator[R | Unreadable, None, None], table: Callable[[], Table]
    ) -> None:
        self._each = each
        self._table = table

    def __iter__(self) -> Generator[R | Unreadable, None, None]:
        return self._each

    def send(self, value: None) -> R | Unreadable:
        return next(self._each)

    def throw(self, *exception: Any) -> R | Unreadable:
        return self._each.throw(*exception)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Reads the files from their start, however many results were taken."""
        return self._table().__arrow_c_stream__(requested_schema)


@dataclass(frozen=True)
class Verb(Generic[R]):
    """A task, its result, and the type of its options."""

    task: str
    result: type[R]
    options: type

    def on_record(self, record: object, options: dict[str, Any]) -> R:
        if options:
            check_names(options, self.options.__annotations__)
        if isinstance(record, str):
            # A game of plain digits has only one reading, so nothing need be detected.
            is_plain = self.task == "connect audit" and record.isdigit() and "0" not in record
            if options or not is_plain or not record.isascii():
                return self._on_text(record, options)
        elif isinstance(record, tuple):
            record = as_record(record, "map" in options)
        return self.result._of(*_native.rule(self.task, record, options))

    def _on_text(self, text: str, options: dict[str, Any]) -> R:
        first, *others = self._results(_native.Reader(self.task, text, options))
        if isinstance(first, Unreadable):
            error = first.error
            raise ReadError(error.code, error.message, line=error.line, column=error.column)
        if others:
            raise ReadError("many_records", f"expected one record, not {len(others) + 1}")
        return first

    def on_files(self, paths: Sequence[Path], options: dict[str, Any]) -> Results[R]:
        check_names(options, [*self.options.__annotations__, *FileOptions.__annotations__])
        if not paths:
            raise ReadError("no_records", "no file or folder was given")
        names = [os.fspath(path) for path in paths]
        if isinstance(options.get("map"), Mapping):
            options = {**options, "map": dict(options["map"])}
        # Bad options are refused at once. The reader that is used is made by the process that takes
        # the first result, which may be a forked child.
        _native.Reader(self.task, names, options)

        def each() -> Generator[R | Unreadable, None, None]:
            yield from self._results(_native.Reader(self.task, names, options))

        def table() -> Table:
            return Table(_native.rule_on_table(self.task, tuple(names), options))

        return Results(each(), table)

    def on_table(self, data: object, options: dict[str, Any]) -> Table:
        check_names(options, [*self.options.__annotations__, *FileOptions.__annotations__])
        return Table(_native.rule_on_table(self.task, table_data(data, "map" in options), options))

    def _results(self, reader: _native.Reader) -> Generator[R | Unreadable, None, None]:
        while (records := reader.next_records()) is not None:
            for fields, evidence in records:
                yield Unreadable(fields) if evidence is None else self.result._of(fields, evidence)
