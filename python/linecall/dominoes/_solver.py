"""What a hand is worth with open hands, what its passes gave away, and what each choice cost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from .._reading import FileOptions, Path, Verb
from .._results import Unreadable
from .._table import Table
from ._play import DealtHand, Tile
from ._results import Deduction, Review, Solution
from ._verbs import AuditOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class SearchOptions(AuditOptions, total=False):
    budget: int
    seconds: float
    memory: int


class DeduceOptions(AuditOptions, total=False):
    seat: int | str


class SolveOptions(SearchOptions, DeduceOptions, total=False):
    all: bool


class ReviewOptions(SearchOptions, total=False):
    samples: int
    seed: int


class SolveFileOptions(SolveOptions, FileOptions): ...


class DeduceFileOptions(DeduceOptions, FileOptions): ...


class ReviewFileOptions(ReviewOptions, FileOptions): ...


_SOLVE = Verb("dominoes solve", Solution, SolveOptions)
_DEDUCE = Verb("dominoes deduce", Deduction, DeduceOptions)
_REVIEW = Verb("dominoes review", Review, ReviewOptions)


def _with_boneyard(hand: object, boneyard: Sequence[Tile] | None) -> Any:
    if boneyard is None:
        return hand
    if not isinstance(hand, DealtHand):
        raise TypeError("boneyard is for a Round or a Hand; a record has a field of that name")
    return {**hand.to_dict(), "boneyard": boneyard}


def solve(
    hand: object, *, boneyard: Sequence[Tile] | None = None, **options: Unpack[SolveOptions]
) -> Solution:
    """The value of a hand when both sides see every tile, and a best move.

    The hand is as for `audit`, or a `Round` or a `Match` in play. `boneyard` is the order in which
    a round's tiles are drawn. A hand with no value raises `ReadError`, with the code `no_position`.
    """
    return _SOLVE.on_record(_with_boneyard(hand, boneyard), {**options})


def deduce(hand: object, **options: Unpack[DeduceOptions]) -> Deduction:
    """What each seat lacks, and where each unseen tile may be, for a `seat` or else an onlooker."""
    return _DEDUCE.on_record(hand, {**options})


def review(
    hand: object, *, boneyard: Sequence[Tile] | None = None, **options: Unpack[ReviewOptions]
) -> Review:
    """An audit, and what each choice cost: in hindsight, and from what its seat knew."""
    return _REVIEW.on_record(_with_boneyard(hand, boneyard), {**options})


def solve_files(
    *paths: Path, **options: Unpack[SolveFileOptions]
) -> Iterator[Solution | Unreadable]:
    """`solve` on each record of files and folders, lazily. Also takes threads."""
    return _SOLVE.on_files(paths, {**options})


def deduce_files(
    *paths: Path, **options: Unpack[DeduceFileOptions]
) -> Iterator[Deduction | Unreadable]:
    """`deduce` on each record of files and folders, lazily. Also takes threads."""
    return _DEDUCE.on_files(paths, {**options})


def review_files(
    *paths: Path, **options: Unpack[ReviewFileOptions]
) -> Iterator[Review | Unreadable]:
    """`review` on each record of files and folders, lazily. Also takes threads."""
    return _REVIEW.on_files(paths, {**options})


def solve_table(data: object, **options: Unpack[SolveFileOptions]) -> Table:
    """`solve` on each row of a data frame or a list of records."""
    return _SOLVE.on_table(data, {**options})


def deduce_table(data: object, **options: Unpack[DeduceFileOptions]) -> Table:
    """`deduce` on each row of a data frame or a list of records."""
    return _DEDUCE.on_table(data, {**options})


def review_table(data: object, **options: Unpack[ReviewFileOptions]) -> Table:
    """`review` on each row of a data frame or a list of records."""
    return _REVIEW.on_table(data, {**options})
