"""Judge, audit, reconstruct and convert, on one record, on files or on a table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from .._reading import FileOptions, Path, ReadOptions, Verb
from .._results import Record, Unreadable
from .._table import Table
from ._layouts import Layout
from ._results import Audit, Reconstruction, Verdict

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Options(ReadOptions, total=False):
    """The command's flags. A record's own values win over them."""

    x: int
    rows: int
    columns: int
    symbols: str | Sequence[str | int]
    bottom_first: bool
    column_major: bool
    layout: Layout
    winners: str | Sequence[str | int]
    base: Literal[0, 1]
    first: Literal[1, 2, "either"]


class JudgeOptions(Options, total=False):
    gravity: bool


class SearchOptions(Options, total=False):
    budget: int


class JudgeFileOptions(JudgeOptions, FileOptions): ...


class AuditFileOptions(Options, FileOptions): ...


class SearchFileOptions(SearchOptions, FileOptions): ...


_JUDGE = Verb("connect judge", Verdict, JudgeOptions)
_AUDIT = Verb("connect audit", Audit, Options)
_CONVERT = Verb("connect convert", Record, Options)
_RECONSTRUCT = Verb("connect reconstruct", Reconstruction, SearchOptions)


def judge(board: object, **options: Unpack[JudgeOptions]) -> Verdict:
    """Says who has X in a row.

    The board is text in any notation, a list of rows or cells, an array, or a record as a dict
    or a pandas row.
    The options are x, rows, columns, symbols, bottom_first, column_major, base, first, gravity,
    layout, winners, pad, map and format.
    """
    return _JUDGE.on_record(board, {**options})


def audit(game: object, **options: Unpack[Options]) -> Audit:
    """Replays a game, and checks whatever its record claims.

    The game is a move string (from 1), a list of columns (from 0), or a record or a Kaggle
    episode as a dict. The options are those of `judge`, less gravity.
    """
    return _AUDIT.on_record(game, {**options})


def reconstruct(board: object, **options: Unpack[SearchOptions]) -> Reconstruction:
    """Says whether fair play could reach a board, and by which moves.

    The board is as for `judge`. `first` may be "either", and `budget` limits the search's steps.
    """
    return _RECONSTRUCT.on_record(board, {**options})


def judge_files(
    *paths: Path, **options: Unpack[JudgeFileOptions]
) -> Iterator[Verdict | Unreadable]:
    """`judge` on each record of files and folders, lazily. Also takes threads."""
    return _JUDGE.on_files(paths, {**options})


def audit_files(*paths: Path, **options: Unpack[AuditFileOptions]) -> Iterator[Audit | Unreadable]:
    """`audit` on each record of files and folders, lazily. Also takes threads."""
    return _AUDIT.on_files(paths, {**options})


def reconstruct_files(
    *paths: Path, **options: Unpack[SearchFileOptions]
) -> Iterator[Reconstruction | Unreadable]:
    """`reconstruct` on each record of files and folders, lazily. Also takes threads."""
    return _RECONSTRUCT.on_files(paths, {**options})


def convert(record: object, **options: Unpack[Options]) -> Record:
    """Writes a record, as `audit` takes it, in linecall's own form."""
    return _CONVERT.on_record(record, {**options})


def convert_files(
    *paths: Path, **options: Unpack[AuditFileOptions]
) -> Iterator[Record | Unreadable]:
    """`convert` on each record of files and folders, lazily. `only="clean"` filters them."""
    return _CONVERT.on_files(paths, {**options})


def judge_table(data: object, **options: Unpack[JudgeFileOptions]) -> Table:
    """`judge` on each row of a data frame, a list of records or an array."""
    return _JUDGE.on_table(data, {**options})


def audit_table(data: object, **options: Unpack[AuditFileOptions]) -> Table:
    """`audit` on each row of a data frame, a list of records or an array."""
    return _AUDIT.on_table(data, {**options})


def reconstruct_table(data: object, **options: Unpack[SearchFileOptions]) -> Table:
    """`reconstruct` on each row of a data frame, a list of records or an array."""
    return _RECONSTRUCT.on_table(data, {**options})


def convert_table(data: object, **options: Unpack[AuditFileOptions]) -> Table:
    """`convert` on each row of a data frame, a list of records or an array."""
    return _CONVERT.on_table(data, {**options})
