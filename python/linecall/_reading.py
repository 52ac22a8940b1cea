"""Hands records and files to the same readers that the command uses."""

from __future__ import annotations

import json
import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypedDict, TypeVar

from . import _native
from ._results import Result, Unreadable
from .errors import ReadError

R = TypeVar("R", bound=Result)
Path = str | os.PathLike[str]

_log = logging.getLogger("linecall")


class FileOptions(TypedDict, total=False):
    """How files are read. Results come in input order for any number of threads."""

    format: str
    threads: int


def _plain(value: object) -> object:
    if hasattr(value, "__array__"):
        import numpy

        return numpy.asanyarray(value).tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        return list(value)
    hint = "; for a file, use the function that ends in _files" if hasattr(value, "open") else ""
    raise TypeError(f"a record cannot hold a {type(value).__name__}{hint}")


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain)


def check_names(options: Mapping[str, object], known: Iterable[str]) -> None:
    for name in options.keys() - set(known):
        raise TypeError(f"there is no option {name!r}; there are {', '.join(sorted(known))}")


def at_least(least: int, name: str, value: int) -> int:
    if value < least:
        raise ReadError("bad_field", f"{name}: expected a number from {least}, not {value}")
    return value


@dataclass(frozen=True)
class Verb(Generic[R]):
    """A task, its result, the key that a bare list stands under, and its options' type."""

    task: str
    result: type[R]
    key: str
    options: type

    def on_record(self, record: object, options: Mapping[str, Any]) -> R:
        check_names(options, self.options.__annotations__)
        if not isinstance(record, str):
            record = to_json(record if isinstance(record, Mapping) else {self.key: record})
        first, *others = self._results(self._start(record, options), logging.INFO)
        if isinstance(first, Unreadable):
            error = first.error
            raise ReadError(error.code, error.message, line=error.line, column=error.column)
        if others:
            raise ReadError("many_records", f"expected one record, not {len(others) + 1}")
        return first

    def on_files(
        self, paths: Sequence[Path], options: Mapping[str, Any]
    ) -> Iterator[R | Unreadable]:
        check_names(options, [*self.options.__annotations__, *FileOptions.__annotations__])
        if not paths:
            raise ReadError("no_records", "no file or folder was given")
        return self._results(
            self._start([os.fspath(path) for path in paths], options), logging.WARNING
        )

    def _start(self, sources: str | list[str], options: Mapping[str, Any]) -> _native.Reader:
        settings = dict(options)
        format_name, threads, budget = (
            settings.pop(name, None) for name in ("format", "threads", "budget")
        )
        if settings.get("first") == "either" and self.task != "connect reconstruct":
            raise ReadError("bad_field", "first: 'either' is only for reconstruct")
        task = "dominoes longest" if settings.pop("longest", False) else self.task
        threads = 1 if threads is None else min(at_least(1, "threads", threads), 1024)
        budget = None if budget is None else min(at_least(0, "budget", budget), 2**63)
        return _native.Reader(task, sources, to_json(settings), format_name, threads, budget)

    def _results(self, reader: _native.Reader, note_level: int) -> Iterator[R | Unreadable]:
        while (events := reader.next_events()) is not None:
            for fields in map(json.loads, events):
                if "note" in fields:
                    _log.log(note_level, "%s: %s", fields["source"], fields["note"])
                else:
                    yield Unreadable(fields) if "error" in fields else self.result(fields)
