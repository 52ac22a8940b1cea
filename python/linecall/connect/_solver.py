"""Who wins with best play."""

from __future__ import annotations

import pathlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from .. import _native
from .._reading import Path, Verb, at_least, check_names
from .._results import Unreadable
from .._table import Table
from ..errors import InvalidBoard
from ._arrays import plain_cells
from ._layouts import Layout
from ._results import Review, Solution
from ._verbs import SearchOptions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

    Scores = np.ma.MaskedArray[Any, np.dtype[np.int32]]

# Must equal the values that `_native.scores` gives a board that is no position, or is undecided.
_NO_POSITION = -(2**31) + 1
UNDECIDED = -(2**31) + 2


class TimedOptions(SearchOptions, total=False):
    seconds: float


class SolveOptions(TimedOptions, total=False):
    weak: bool
    all: bool


class SolverOptions(TypedDict, total=False):
    memory: int
    book: bool | Path
    threads: int | None


class ScoreOptions(TypedDict, total=False):
    x: int
    layout: Layout
    rows: int
    columns: int
    first: Literal[1, 2, "either"]
    weak: bool
    all: bool
    budget: int
    seconds: float
    invalid: Literal["raise", "mark"]


class OneSolveOptions(SolveOptions, SolverOptions): ...


class OneScoreOptions(ScoreOptions, SolverOptions): ...


class SolveFileOptions(SolveOptions, total=False):
    only: Literal["clean", "faulty"]


class OneSolveFileOptions(SolveFileOptions, SolverOptions): ...


class ReviewFileOptions(TimedOptions, total=False):
    only: Literal["clean", "faulty"]


class OneReviewOptions(TimedOptions, SolverOptions): ...


class OneReviewFileOptions(ReviewFileOptions, SolverOptions): ...


class _NativeOptions(SolveOptions):
    solver: _native.Solver
    threads: int


_SOLVE = Verb("connect solve", Solution, _NativeOptions)
_REVIEW = Verb("connect review", Review, _NativeOptions)


def as_position(position: object) -> object:
    # An empty string is the game with no moves, and not a missing record.
    return [] if isinstance(position, str) and not position else position


class Solver:
    """Keeps its table between calls, so that related positions are solved sooner.

    `memory` is the most MiB for that table. `book` is whether to use the opening book for 7×6, or
    the path of one that `linecall connect book` made. `threads=None` uses all cores.
    """

    def __init__(
        self, *, memory: int | None = None, book: bool | Path = True, threads: int | None = None
    ) -> None:
        self._settings: dict[str, Any] = {"memory": memory, "book": book, "threads": threads}
        cores = _native.cores() if threads is None else at_least(1, "threads", threads)
        self._threads = min(cores, 1024)
        mebibytes = None if memory is None else min(at_least(1, "memory", memory), 2**31)
        stored = book if isinstance(book, bool) else pathlib.Path(book).read_bytes()
        self._solver = _native.Solver(mebibytes, stored, self._threads)

    def _keywords(self, options: dict[str, Any], known: type) -> dict[str, Any]:
        check_names(options, known.__annotations__)
        return {**options, "solver": self._solver, "threads": self._threads}

    def solve(self, position: object, **options: Unpack[SolveOptions]) -> Solution:
        """As `connect.solve`."""
        return _SOLVE.on_record(as_position(position), self._keywords({**options}, SolveOptions))

    def solve_files(
        self, *paths: Path, **options: Unpack[SolveFileOptions]
    ) -> Iterator[Solution | Unreadable]:
        """As `connect.solve_files`."""
        return _SOLVE.on_files(paths, self._keywords({**options}, SolveFileOptions))

    def solve_table(self, data: object, **options: Unpack[SolveFileOptions]) -> Table:
        """As `connect.solve_table`."""
        return _SOLVE.on_table(data, self._keywords({**options}, SolveFileOptions))

    def review(self, game: object, **options: Unpack[TimedOptions]) -> Review:
        """As `connect.review`."""
        return _REVIEW.on_record(as_position(game), self._keywords({**options}, TimedOptions))

    def review_files(
        self, *paths: Path, **options: Unpack[ReviewFileOptions]
    ) -> Iterator[Review | Unreadable]:
        """As `connect.review_files`."""
        return _REVIEW.on_files(paths, self._keywords({**options}, ReviewFileOptions))

    def review_table(self, data: object, **options: Unpack[ReviewFileOptions]) -> Table:
        """As `connect.review_table`."""
        return _REVIEW.on_table(data, self._keywords({**options}, ReviewFileOptions))

    def scores(self, boards: ArrayLike, **options: Unpack[ScoreOptions]) -> Scores:
        """As `connect.scores`."""
        import numpy as np

        keywords = self._keywords({**options}, ScoreOptions)
        layout, invalid = keywords.pop("layout", None), keywords.pop("invalid", "raise")
        size = keywords.get("rows", 6), keywords.get("columns", 7)
        leading, cells = plain_cells(boards, layout, *size, invalid)
        keywords["rows"], keywords["columns"] = cells.shape[1:]
        # PettingZoo shows the observer as player 1, so either player may have started.
        keywords.setdefault("first", "either" if layout == "pettingzoo" else 1)
        shape = (*leading, cells.shape[2]) if keywords.get("all") else leading
        found = np.array(_native.scores(cells.tobytes(), keywords), np.int32).reshape(shape)
        if invalid == "raise" and (found == _NO_POSITION).any():
            place = tuple(map(int, np.argwhere(found == _NO_POSITION)[0][: len(leading)]))
            index = place if len(place) > 1 else sum(place)
            why = "its counts of pieces give nobody the turn, or both players have a line"
            raise InvalidBoard("no_position", f"the board at index {index}: {why}", index)
        return np.ma.MaskedArray(found, found <= UNDECIDED)

    def clear(self) -> None:
        """Forgets what it has learnt."""
        self._solver.clear()

    def __getstate__(self) -> dict[str, Any]:
        return self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Solver.__init__(self, **settings)

    def __repr__(self) -> str:
        return f"Solver({', '.join(f'{k}={v!r}' for k, v in self._settings.items())})"


def new_solver(options: dict[str, Any]) -> tuple[Solver, dict[str, Any]]:
    """A new solver with its own options, and the others."""
    own = {name: options.pop(name) for name in SolverOptions.__annotations__ if name in options}
    return Solver(**own), options


def solve(position: object, **options: Unpack[OneSolveOptions]) -> Solution:
    """Says who wins a position with best play, how soon, and by which move.

    The position is a game as for `audit`, a board as for `judge`, or a `Game`. `all=True` adds
    each column's score and best moves to the end, and `weak=True` finds only who wins. `budget`
    limits the steps, and `seconds` the time. The other options are those of `audit` and `Solver`.
    """
    solver, others = new_solver({**options})
    return solver.solve(position, **others)


def solve_files(
    *paths: Path, **options: Unpack[OneSolveFileOptions]
) -> Iterator[Solution | Unreadable]:
    """`solve` on each record of files and folders, lazily."""
    solver, others = new_solver({**options})
    return solver.solve_files(*paths, **others)


def solve_table(data: object, **options: Unpack[OneSolveFileOptions]) -> Table:
    """`solve` on each row of a data frame, a list of records or an array."""
    solver, others = new_solver({**options})
    return solver.solve_table(data, **others)


def scores(boards: ArrayLike, **options: Unpack[OneScoreOptions]) -> Scores:
    """The score of each board for its side to move, or with `all=True` of each of its columns.

    The boards are as for `outcomes`. The result is a masked array: a finished game, a full column
    and an undecided board are masked, and so is an invalid one with `invalid="mark"`.
    Beneath the mask, `data == connect.UNDECIDED` tells the undecided from the others. `weak=True`
    gives only the signs, which is quicker.
    """
    solver, others = new_solver({**options})
    return solver.scores(boards, **others)
