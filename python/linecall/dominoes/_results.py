"""The results of the verbs."""

from typing import Any, Literal, NamedTuple, TypedDict

from .._results import Fault, Result


class Verdict(Result):
    """The last valid move, and why the next one fails."""

    last_valid: int
    train: list[list[int]]
    ends: list[list[int]]
    repeats: int | None

    _headline = ("last_valid", "fault", "ends")

    @property
    def fault(self) -> Fault | None:
        """The first invalid move, if there is one."""
        return None if self["fault"] is None else Fault(**self["fault"])


class MatchFault(NamedTuple):
    """A broken rule of a match, with the hand that it is in if it is in one."""

    code: str
    move: int | None
    round: int | None


class Award(TypedDict):
    """Some points of one side, what they are for, and the move at which they were earned."""

    kind: str
    side: int
    points: int
    move: int | None


class RoundResult(TypedDict):
    """A hand of a match, and each side's total after it."""

    ending: str
    winner: int | None
    points: int | None
    awards: list[Award]
    totals: list[int | None]


class _OfHands(Result):
    explanation: str | None
    players: list[str] | None

    @property
    def faults(self) -> list[Fault | MatchFault]:
        """A bad deal, or false scores, an illegal move and a wrong result, hand by hand."""
        return [(MatchFault if "round" in fault else Fault)(**fault) for fault in self["faults"]]


class Audit(_OfHands):
    """How a hand or a match ends, and what is wrong with its record."""

    ending: Literal["out", "blocked", "unfinished", "ambiguous", "won", "unchecked"]
    winner: int | None
    points: int | None
    right_under: list[str]
    checked: list[Literal["moves", "result"]]
    counts: list[int | None] | None
    scores: list[int | None] | None
    totals: list[int | None] | None
    unchecked: list[Literal["hands", "draws", "moves", "remaining", "winner", "points"]]
    awards: list[Award] | None
    rounds: list[RoundResult] | None

    _headline = ("ending", "winner", "points", "faults")


class Review(Audit):
    """An audit, and each move that had an alternative."""

    choices: list[dict[str, Any]]


class Solution(_OfHands):
    """Side 0's points less side 1's from here on, with open hands. A move has `tile` and `on`."""

    to_move: int | None
    value: int | None
    move: dict[str, Any] | None
    legal: list[dict[str, Any]]
    options: list[dict[str, Any]] | None
    best_play: list[dict[str, Any]] | None
    result: Literal["solved", "undecided"]
    round: int | None

    _headline = ("to_move", "value", "move")


class Deduction(_OfHands):
    """How many ways the unseen tiles can lie, and each seat's share of those for each tile."""

    deals: int | float
    lacks: list[list[int]]
    chances: dict[str, list[float]]
    seat: int | None
    tiles_held: list[int]
    round: int | None

    _headline = ("deals", "lacks")


class Reconstruction(Result):
    """A train of the tiles, or why there is none. `length` and `proven` come with `longest`."""

    possible: bool
    train: list[list[int]] | None
    reason: str | None
    reason_code: str | None
    length: int
    proven: bool

    _headline = ("possible", "length", "proven", "train", "reason")
