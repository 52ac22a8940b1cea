"""Games move by move, and how their players did."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .. import _native
from .._reading import Path
from .._results import Record, Unreadable
from .._table import Table
from ._results import Review
from ._solver import OneReviewFileOptions, OneReviewOptions, new_solver
from ._verbs import audit

if TYPE_CHECKING:
    from typing_extensions import Unpack


def review(game: object, **options: Unpack[OneReviewOptions]) -> Review:
    """Audits a game, and finds its blunders, missed wins and missed blocks.

    The game is as for `audit`. `budget` limits the search's steps, and the other options are those
    of `audit` and of `Solver`.
    """
    solver, others = new_solver({**options})
    return solver.review(game, **others)


def review_files(
    *paths: Path, **options: Unpack[OneReviewFileOptions]
) -> Iterator[Review | Unreadable]:
    """`review` on each record of files and folders, lazily."""
    solver, others = new_solver({**options})
    return solver.review_files(*paths, **others)


def review_table(data: object, **options: Unpack[OneReviewFileOptions]) -> Table:
    """`review` on each row of a data frame, a list of records or an array."""
    solver, others = new_solver({**options})
    return solver.review_table(data, **others)


def _games(reports: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
    for report in reports:
        if not report.get("error"):
            if isinstance(report, Record):
                report = audit(report)
            if report.get("ending") not in ("line", "draw", "forfeit", "unfinished"):
                raise TypeError("expected the results of connect's play, audit or review")
            yield dict(report)


def standings(reports: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A row for each player of some played games, audits or reviews, by points.

    Unreadable ones do not count. `share_low` and `share_high` are a 95% interval for the share of
    the points, which counts a repeated game once and the two games of an opening as one sample.
    """
    return _native.tournament(_games(reports))[0]


def cross_table(reports: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A row for each player and each opponent, with the player's results against that one."""
    return _native.tournament(_games(reports))[1]
