"""Judge, audit, reconstruct and convert, on one record, on files or on a table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, TypedDict

from .._reading import FileOptions, Path, ReadOptions, Verb
from .._results import Record, Unreadable
from .._table import Table
from ._results import Audit, Reconstruction, Verdict

if TYPE_CHECKING:
    from typing_extensions import Unpack


NextLead = Literal["any", "winner", "rotate", "winning-side"]


class SetOptions(TypedDict, total=False):
    """The command's flags. A record's own values win over them."""

    set: int


class Options(SetOptions, ReadOptions): ...


class RuleOptions(SetOptions, total=False):
    rules: Literal[
        "block",
        "draw",
        "partnership",
        "cuban",
        "dominican",
        "puerto-rican",
        "all-fives",
        "muggins",
        "five-up",
    ]
    teams: bool
    capicua: int
    points: Literal["opponents", "all", "difference"]
    capicua_kind: Literal["no-double", "different-ends", "any"]
    chuchazo: int
    all_pass: int
    opening_pass: int
    hand_bonuses: Sequence[int] | str
    fives_unit: Literal[1, 5]
    block_winner: Literal["team", "individual", "rival"]
    block_tie: Literal["none", "leader", "blocker"]
    opener: Literal["any", "highest-double"]
    hand_size: int
    reserve: int


class AuditOptions(RuleOptions, ReadOptions, total=False):
    target: int
    next_lead: NextLead


class TrainOptions(Options, total=False):
    ring: bool
    start: int
    allow_repeats: bool
    longest: bool
    budget: int


class JudgeFileOptions(Options, FileOptions): ...


class AuditFileOptions(AuditOptions, FileOptions): ...


class TrainFileOptions(TrainOptions, FileOptions): ...


_JUDGE = Verb("dominoes judge", Verdict, Options)
_AUDIT = Verb("dominoes audit", Audit, AuditOptions)
_CONVERT = Verb("dominoes convert", Record, AuditOptions)
_RECONSTRUCT = Verb("dominoes reconstruct", Reconstruction, TrainOptions)


def judge(tiles: object, **options: Unpack[Options]) -> Verdict:
    """Finds the last valid move.

    The tiles are text in any notation, a list, or a record as a dict. `set=12` is double-12.
    """
    return _JUDGE.on_record(tiles, {**options})


def audit(hand: object, **options: Unpack[AuditOptions]) -> Audit:
    """Replays a hand or a match, and checks whatever its record claims.

    The hand is a record as a dict, or a score sheet, a score pad or OpenSpiel's action strings as
    text. The options are the command's rules, such as rules, points, capicua and target.
    """
    return _AUDIT.on_record(hand, {**options})


def reconstruct(tiles: object, **options: Unpack[TrainOptions]) -> Reconstruction:
    """Lays tiles that are in no order as one train, or says why they form none.

    The options are ring, start, allow_repeats, longest, budget and set.
    """
    return _RECONSTRUCT.on_record(tiles, {**options})


def judge_files(
    *paths: Path, **options: Unpack[JudgeFileOptions]
) -> Iterator[Verdict | Unreadable]:
    """`judge` on each record of files and folders, lazily. Also takes threads."""
    return _JUDGE.on_files(paths, {**options})


def audit_files(*paths: Path, **options: Unpack[AuditFileOptions]) -> Iterator[Audit | Unreadable]:
    """`audit` on each record of files and folders, lazily. Also takes threads."""
    return _AUDIT.on_files(paths, {**options})


def reconstruct_files(
    *paths: Path, **options: Unpack[TrainFileOptions]
) -> Iterator[Reconstruction | Unreadable]:
    """`reconstruct` on each record of files and folders, lazily. Also takes threads."""
    return _RECONSTRUCT.on_files(paths, {**options})


def convert(record: object, **options: Unpack[AuditOptions]) -> Record:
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


def reconstruct_table(data: object, **options: Unpack[TrainFileOptions]) -> Table:
    """`reconstruct` on each row of a data frame, a list of records or an array."""
    return _RECONSTRUCT.on_table(data, {**options})


def convert_table(data: object, **options: Unpack[AuditFileOptions]) -> Table:
    """`convert` on each row of a data frame, a list of records or an array."""
    return _CONVERT.on_table(data, {**options})
