"""The results of the verbs."""

from typing import Literal, NamedTuple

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

    _headline = ("ending", "winner", "moves", "faults")

    @property
    def faults(self) -> list[Fault]:
        """An illegal move, a wrong board and a wrong result, as far as there are any."""
        return [Fault(**fault) for fault in self["faults"]]


class Reconstruction(Result):
    """Whether fair play reaches a board: the moves if so, and the reason if not."""

    reachable: Literal["yes", "no", "undecided"]
    first: int | None
    moves: list[int] | None
    reason: str | None
    reason_code: str | None

    _headline = ("reachable", "first", "moves", "reason")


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

    _headline = ("result", "score", "plies", "move")

    @property
    def faults(self) -> list[Fault]:
        """Those of an audit, and then a wrong score."""
        return [Fault(**fault) for fault in self["faults"]]
