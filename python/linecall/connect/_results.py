"""The results of the verbs."""

from collections.abc import ValuesView
from typing import Any, Literal, NamedTuple

from .._results import Fault, Result


class Line(NamedTuple):
    """A maximal run of X or more, with each cell as (row, column)."""

    player: int
    cells: list[tuple[int, int]]


class Verdict(Result):
    """Who has X in a row."""

    outcome: Literal["first", "second", "both", "neither"]
    code: int
    full: bool
    symbols: list[str]

    _headline = ("outcome", "code", "full", "lines")

    @property
    def lines(self) -> list[Line]:
        """Each maximal run, once."""
        return [Line(line["player"], list(map(tuple, line["cells"]))) for line in self["lines"]]


class Audit(Result):
    """How a game's legal moves end, and what is wrong with its record."""

    ending: Literal["line", "draw", "forfeit", "unfinished"]
    winner: int | None
    moves: int | None
    players: list[str] | None
    explanation: str | None
    checked: list[Literal["moves", "board", "result"]]
    forfeit_cause: Literal["illegal_move", "timeout", "error"] | None
    void: bool
    given_moves: int | None
    game_key: int | None
    opening_key: int | None

    _headline: tuple[str, ...] = ("ending", "winner", "moves", "faults")

    @property
    def faults(self) -> list[Fault]:
        """An illegal move, a wrong board and a wrong result, as far as there are any."""
        return [Fault(**fault) for fault in self["faults"]]


Value = Literal["first", "second", "draw"]


class Blunder(NamedTuple):
    """A move that made the result under best play worse for its player, and a better column."""

    move: int
    player: int
    before: Value
    after: Value
    better: int | None


class Review(Audit):
    """An audit, and what best play says of its legal moves."""

    missed_wins: list[int]
    missed_blocks: list[int]
    adjudication: Value | None
    first: int
    mistakes: list[dict[str, Any]]
    phases: list[int]

    _headline = ("ending", "winner", "moves", "faults", "blunders")

    @property
    def values(self) -> list[Value | None]:  # type: ignore[override]
        """The result under best play before the first move and after each."""
        return _Values(self["values"], self)

    @property
    def blunders(self) -> list[Blunder]:
        """In the order of the moves."""
        return [Blunder(**blunder) for blunder in self["blunders"]]


class _Values(list[Value | None]):
    """Data frames call `values()` of any mapping, so the field can be called as that too."""

    def __init__(self, values: list[Value | None], review: Review) -> None:
        super().__init__(values)
        self._review = review

    def __call__(self) -> ValuesView[Any]:
        return ValuesView(self._review)


class Reconstruction(Result):
    """Whether fair play reaches a board: the moves if so, and the reason if not."""

    reachable: Literal["yes", "no", "undecided"]
    first: int | None
    moves: list[int] | None
    reason: str | None
    reason_code: str | None

    _headline = ("reachable", "first", "moves", "reason")


class Grade(Result):
    """A player's move in a position, and whether it keeps the result."""

    played: int | None
    kept: bool | None
    best: bool | None
    forfeit_cause: Literal["illegal_move", "timeout", "error"] | None
    phase: Literal["opening", "middle", "end"]
    legal: list[int]
    keeping: list[int] | None
    scores: list[int | None] | None
    log: str | None
    _headline = ("played", "kept", "best", "forfeit_cause")


class Solution(Result):
    """A position under best play."""

    to_move: int | None
    result: Literal["first", "second", "draw", "undecided"]
    score: int | None
    plies: int | None
    move: int | None
    scores: list[int | None] | None
    best_play: list[int] | None
    explanation: str | None
    checked: list[Literal["moves", "board", "result"]]
    legal: list[int]
    bounds: list[int] | None
    suggestion: int | None

    _headline = ("result", "score", "plies", "move")

    @property
    def faults(self) -> list[Fault]:
        """Those of an audit, and then a wrong score."""
        return [Fault(**fault) for fault in self["faults"]]
